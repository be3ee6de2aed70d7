"""Stores what is kept outside the tables: people's and servers' settings, a review, and tournaments."""

from bot.tables.manager import Tables
from bot.tables.model import Home
from bot.tables.reviews.store import ReviewStore
from bot.tables.storage.table_store import TOURNAMENT_JOB
from bot.tournaments.manager import Tournaments
from bot.tournaments.model import Format
from bot.tournaments.terms import Choices, terms_of
from engine.ai.review import making
from scripts.freezing.cast import ABROAD, ADA, BJORN, CHIARA, DEV, EVENT_CHANNEL, GUILD, PEOPLE, STRICT_GUILD
from scripts.freezing.driver import Game
from scripts.freezing.games import options_for


async def save_settings(tables: Tables) -> None:
    await tables.people.update(
        ADA, zone="Asia/Tokyo", quiet=(23 * 60, 8 * 60), tips_seen=frozenset({"ferry"})
    )
    await tables.people.update(BJORN, prefers_mention=True)
    await tables.people.update(ABROAD, language="de", discord_locale="es-ES")
    await tables.servers.set_rules(
        STRICT_GUILD,
        channels=(4001, 4002),
        opener_role=4003,
        ping_role=4004,
        tables_each=2,
        always_threads=True,
        lock_lobbies=True,
        language="fr",
    )
    await tables.servers.bar(STRICT_GUILD, ABROAD)


async def keep_review(tables: Tables, table_id: int) -> None:
    seat = (await tables.look(table_id, ADA)).seat
    assert seat is not None
    review = making.review(await tables.game_file(table_id), seat)
    if not review.moments:
        raise ValueError("the review found no mistake, so it would not show how one is stored")
    await ReviewStore(tables.database).keep(table_id, ADA, review)


async def open_events(tables: Tables) -> dict[str, int]:
    """A league in sign-up, and a Swiss round with one game over and one under way. Gives their tables."""
    tournaments = Tournaments(tables)
    await _sign_up(tournaments, "League", Choices(Format.LEAGUE))
    cup = await _sign_up(tournaments, "Cup", Choices(table_size=2, rounds=2, automatic=False))
    for match in (await tournaments.start(cup)).matches:
        home = Home(GUILD, EVENT_CHANNEL + match.number, f"#cup-{match.number}")
        await tournaments.seat(cup, match.round, match.number, home)
    over, under_way = (
        Game(tables, each.table_id or 0) for each in (await tournaments.store.load(cup)).matches
    )
    await over.finish()
    await under_way.play_until(lambda state: state.public.turns_played >= 4)
    await tables.clock.jobs[TOURNAMENT_JOB](cup)
    return {"event result": over.id, "event game": under_way.id}


async def _sign_up(tournaments: Tournaments, name: str, choices: Choices) -> int:
    tournament = await tournaments.create(
        GUILD, EVENT_CHANNEL, name, terms_of(options_for("new_york"), choices)
    )
    for user in (ADA, BJORN, CHIARA, DEV):
        await tournaments.sign_up(tournament.id, user, PEOPLE[user])
    return tournament.id

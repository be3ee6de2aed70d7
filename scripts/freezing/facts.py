"""What a frozen database must read back as, in plain values that no change of format can alter.

A later version may add keys here. A release is compared on those that it has.
"""

from typing import Any

import msgspec
from msgspec import Struct

from bot.tables.draft import Draft
from bot.tables.manager import Tables
from bot.tables.reviews.store import ReviewStore
from bot.tables.servers.ladders import ALL_GAMES, Ladder
from bot.tournaments.model import Tournament
from bot.tournaments.store import TournamentStore
from engine.ai.review.model import Review
from scripts.freezing.cast import ABROAD, ADA, GUILD, STRICT_GUILD


class Facts(Struct):
    id: int
    channel: int
    setup: str
    status: str
    paused: bool
    seats: list[str]
    phase: str = ""
    turns_played: int = 0
    scores: list[int] = []
    hands: list[list[int]] = []
    tickets: list[list[str]] = []
    queued: int = 0
    details: dict[str, Any] = {}


async def facts_of(tables: Tables, table_id: int) -> Facts:
    draft, _ = await tables.store.load(table_id)
    table, options = draft.table, draft.table.options
    setup = " ".join([options.board, options.deck, options.pace, *options.house_rules])
    seats = [f"{seat.name} {seat.color} {seat.user_id or seat.level}" for seat in table.seats]
    facts = Facts(table.id, table.channel_id, setup, table.status.value, table.paused, seats)
    if state := draft.state:
        facts.phase, facts.turns_played = type(state.public.phase).__name__, state.public.turns_played
        facts.scores = [player.score for player in state.public.players]
        facts.hands = [list(own.hand) for own in state.secrets]
        facts.tickets = [[ticket.name for ticket in (*own.tickets, *own.offer)] for own in state.secrets]
        facts.queued = sum(len(queue.orders) for queue in draft.queues.values())
    facts.details = _plain(_details(draft))
    return facts


async def records_of(tables: Tables, reviewed_table: int) -> dict[str, Any]:
    """Everything that is kept outside the tables."""
    rules, abroad = await tables.servers.rules(STRICT_GUILD), await tables.people.get(ABROAD)
    stats = await tables.records.stats(ADA, GUILD)
    review = await ReviewStore(tables.database).get(reviewed_table, ADA)
    events = TournamentStore(tables.database, tables.clock)
    tournaments = [await events.load(each.id) for each in await events.latest(GUILD)]
    return _plain(
        {
            "ratings": await _ratings(tables, ALL_GAMES),
            "ratings on one board": await _ratings(tables, Ladder("london")),
            "boards": stats and [(each.board, each.games, each.wins, each.best) for each in stats.boards],
            "rivals": stats and [(each.name, each.ahead, each.behind) for each in stats.rivals],
            "server's places": (rules.channels, rules.always_threads, rules.tables_each),
            "server's rights": (rules.opener_role, rules.ping_role, rules.lock_lobbies),
            "server's language": rules.language,
            "barred": await tables.servers.is_barred(STRICT_GUILD, ABROAD),
            "person's language": (abroad.language, abroad.discord_locale),
            "review": review and _review(review),
            **{f"event {each.name}": _tournament(each) for each in tournaments},
        }
    )


def _details(draft: Draft) -> dict[str, object]:
    table, options, seating = draft.table, draft.table.options, draft.table.seating
    players = draft.state.public.players if draft.state else ()
    return {
        "variants": options.variants,
        "language": options.language,
        "rated": options.rated,
        "timing": (options.clock, options.deadline, options.cover),
        "guided": table.guided,
        "event": table.fixture and table.fixture.tournament_id,
        "seating": (seating.size, seating.opener_only, seating.invited),
        "proposals": [(each.matter, each.agreed) for each in table.proposals],
        "forfeits": [each.forfeit and (each.forfeit.how, each.forfeit.name) for each in table.seats],
        "trains": [(each.trains, each.set_aside) for each in players],
        "depots": [(each.depots, each.depots_left) for each in players],
        "warehouses": draft.state and draft.state.warehouses,
        "chosen warehouses": draft.warehouses,
        "wishes": {
            seat: (plan.wishes.aim, plan.wishes.pinned, plan.wishes.avoided)
            for seat, plan in draft.plans.items()
        },
    }


async def _ratings(tables: Tables, ladder: Ladder) -> list[object]:
    standings = await tables.records.leaderboard(GUILD, ladder=ladder)
    return [(each.name, round(each.rating, 4), each.games, each.wins) for each in standings]


def _review(review: Review) -> object:
    moments = [(each.turn, each.played.deed, each.better.deed, each.reason.why) for each in review.moments]
    return review.chances, moments, review.facts and review.facts.trains_left


def _tournament(tournament: Tournament) -> object:
    terms = tournament.terms
    return (
        (tournament.stage, tournament.round, terms.format, terms.table_size, terms.options.board),
        [(each.name, each.user_id, each.presence) for each in tournament.entrants],
        [
            (each.entrants, each.table_id, [(placed.rank, placed.score) for placed in each.placings or ()])
            for each in tournament.matches
        ],
    )


def _plain(values: dict[str, object]) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(values), type=dict[str, Any])

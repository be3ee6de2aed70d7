"""What each release left behind still works: its saved games, its buttons and its commands.

The folders beside this file are made by `scripts/freeze.py`, and are never edited.
"""

import copy

import msgspec
import pytest

from bot.chat.input import router
from bot.chat.wording.reasons.troubles import BROKEN, UNKNOWN
from bot.tables.manager import Tables
from bot.tables.model import Status
from engine.gamefile.reader import read_game_file
from engine.gamefile.writer import write_game_file
from engine.replay import frames
from scripts.freezing.buttons import Sample
from scripts.freezing.cast import EVENT_CHANNEL, GUILD, MANAGER, PEOPLE
from scripts.freezing.facts import facts_of
from scripts.freezing.interface import interface
from tests.compatibility.releases import RELEASES, copy_of, play_to_the_end, tables_of
from tests.support import simulator
from tests.support.habits import by_buttons, by_slash, move

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


async def upgrade(club, release, tmp_path):
    """Give the simulator the release's server, channels and people, and start the bot on its database."""
    club.guild = club.env.create_guild("Old", id=GUILD)
    channels, people = {}, {}
    for name, facts in tables_of(release).items():
        if facts.channel:
            with simulator.next_id(club.env, facts.channel):
                channels[name] = club.add_channel(name.replace(" ", "-"))
    with simulator.next_id(club.env, EVENT_CHANNEL):
        club.add_channel("events")
    for user, name in PEOPLE.items():
        with simulator.next_id(club.env, user):
            people[user] = club.person(name, manager=user == MANAGER)
    club.data_dir = copy_of(release, tmp_path)
    await club.restart()
    club.unthrottle()
    return channels, people


async def test_every_saved_game_reads_back_the_same_and_plays_to_its_end(release, tmp_path):
    tables = Tables(copy_of(release, tmp_path))
    await tables.open()
    try:
        for name, facts in tables_of(release).items():
            read = await facts_of(tables, facts.id)
            read.details = {key: read.details[key] for key in facts.details}
            assert read == facts
            await play_to_the_end(tables, facts.id)
            table_view, game = await tables.look(facts.id), await tables.game_file(facts.id)
            assert table_view.table.status is Status.FINISHED, name
            if not any(seat.forfeit for seat in table_view.table.seats):
                assert read_game_file(write_game_file(game)).result().winners == table_view.result.winners
            assert frames(game.public.setup, len(game.names), game.events)
        assert (await tables.people.get(min(PEOPLE))).zone == "Asia/Tokyo"
    finally:
        await tables.close()


async def test_owed_messages_are_sent_and_each_game_goes_on_in_discord(open_club, release, tmp_path):
    async with open_club() as club:
        channels, _ = await upgrade(club, release, tmp_path)
        saved = tables_of(release)
        for name, channel in channels.items():
            await club.follow(channel)
            if saved[name].status != "playing" or saved[name].paused:
                assert {"Start", "Resume", "Rematch", "Standings"} & set(club.board.labels), name
                continue
            player = await club.to_move()
            assert player, name
            await player.command("board")
            await move(player, by_slash if saved[name].details.get("language") else by_buttons)


async def test_every_old_button_is_still_understood(open_club, release, tmp_path, monkeypatch):
    refusals, refuse = [], router.refuse

    async def noting(request, refusal):
        refusals.append(refusal)
        return await refuse(request, refusal)

    monkeypatch.setattr(router, "refuse", noting)
    async with open_club() as club:
        channels, people = await upgrade(club, release, tmp_path)
        tables, facts, saved, wrongly_refused = club.bot.tables, tables_of(release), {}, []
        for sample in msgspec.json.Decoder(Sample).decode_lines((release / "buttons.jsonl").read_bytes()):
            club.channel = channels.get(sample.table, channels["lobby"])
            club.table_id = facts[sample.table].id
            player = people[sample.user]
            if (sample.table, sample.user) not in saved:
                draft, _ = await tables.store.load(club.table_id)
                saved[sample.table, sample.user] = draft, await player.command("rules")
            before, message = saved[sample.table, sample.user]
            refusals.clear()
            seen = (await club.table_view()).table.revision
            answer = await player.send(message, sample.custom_id)
            for refusal in (UNKNOWN, BROKEN, "out of date"):
                assert refusal not in answer.text, sample
            if sample.granted and refusals:
                wrongly_refused.append(f"{sample.custom_id} {refusals}")
            assert await club.state() != before.state or not sample.moves, sample
            if (await club.table_view()).table.revision > seen and not before.table.is_over:
                async with tables.editing(before.table.id) as draft:
                    revision = draft.table.revision
                    draft.table, draft.state = copy.deepcopy(before.table), before.state
                    draft.table.revision, draft.queues = revision, dict(before.queues)
                    draft.plans, draft.warehouses = dict(before.plans), dict(before.warehouses)
        assert not wrongly_refused, "\n".join(wrongly_refused)


def test_no_command_option_or_flag_has_gone(release):
    assert set((release / "interface.txt").read_text("utf-8").splitlines()) - set(interface()) == set()

"""What each release left behind still works: its saved games, its buttons and its commands.

The folders beside this file are made by `scripts/freeze.py`, and are never edited.
"""

import copy
import shutil
from pathlib import Path

import msgspec
import pytest

from bot.chat.wording.reasons.troubles import BROKEN, UNKNOWN
from bot.tables.changes import administration
from bot.tables.manager import Tables
from bot.tables.model import Status
from bot.tables.storage.backups.backup import DATABASE_FILE
from bot.tables.storage.table_store import TABLE_JOB
from bot.tables.timing.schedule import automatic_seat
from engine.ai import choose
from engine.gamefile.reader import read_game_file
from engine.gamefile.writer import write_game_file
from engine.replay import frames
from scripts.freezing.buttons import Sample
from scripts.freezing.games import GUILD, PEOPLE, Facts, facts_of
from scripts.freezing.interface import interface
from tests.support import simulator
from tests.support.habits import by_buttons, move

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob(f"*/{DATABASE_FILE}"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def tables_of(release):
    return dict(msgspec.json.Decoder(tuple[str, Facts]).decode_lines((release / "tables.jsonl").read_bytes()))


def copy_of(release, tmp_path):
    (tmp_path / "old").mkdir()
    return Path(shutil.copy(release / DATABASE_FILE, tmp_path / "old")).parent


async def upgrade(club, release, tmp_path):
    """Give the simulator the release's server, channels and people, and start the bot on its database."""
    club.guild = club.env.create_guild("Old", id=GUILD)
    channels, people = {}, {}
    for name, facts in tables_of(release).items():
        with simulator.next_id(club.env, facts.channel):
            channels[name] = club.add_channel(name.replace(" ", "-"))
    for user, name in PEOPLE.items():
        with simulator.next_id(club.env, user):
            people[user] = club.person(name)
    club.data_dir = copy_of(release, tmp_path)
    await club.restart()
    club.unthrottle()
    return channels, people


async def play_to_the_end(tables, table_id):
    table_view = await tables.look(table_id)
    if table_view.public is None:
        await tables.begin(table_id, table_view.table.people[0])
    if table_view.table.paused:
        await tables.change(table_id, table_view.table.people[0], administration.resume)
    while (draft := (await tables.store.load(table_id))[0]).table.status is Status.PLAYING:
        if automatic_seat(draft) is None:
            place = draft.game.public.waiting_on[0]
            action = choose("easy", draft.game.view(place), (), draft.table.version)
            await tables.act(table_id, draft.table.seats[place].user_id, action)
        else:
            await tables.clock.jobs[TABLE_JOB](table_id)


async def test_every_saved_game_reads_back_the_same_and_plays_to_its_end(release, tmp_path):
    tables = Tables(copy_of(release, tmp_path))
    await tables.open()
    try:
        for name, facts in tables_of(release).items():
            assert await facts_of(tables, facts.id) == facts
            await play_to_the_end(tables, facts.id)
            table_view, game = await tables.look(facts.id), await tables.game_file(facts.id)
            assert table_view.table.status is Status.FINISHED, name
            assert read_game_file(write_game_file(game)).result().winners == table_view.result.winners
            assert frames(game.public.setup, len(game.names), game.events)
        assert (await tables.people.get(min(PEOPLE))).zone == "Asia/Tokyo"
    finally:
        await tables.close()


async def test_owed_messages_are_sent_and_each_game_goes_on_in_discord(open_club, release, tmp_path):
    async with open_club() as club:
        channels, _ = await upgrade(club, release, tmp_path)
        for name, channel in channels.items():
            await club.follow(channel)
            if name in ("lobby", "paused", "finished"):
                assert {"Start", "Resume", "Rematch"} & set(club.board.labels), name
                continue
            player = await club.to_move()
            await player.command("board")
            await move(player, by_buttons)


async def test_every_old_button_is_still_understood(open_club, release, tmp_path):
    async with open_club() as club:
        channels, people = await upgrade(club, release, tmp_path)
        tables, saved = club.bot.tables, {}
        for sample in msgspec.json.Decoder(Sample).decode_lines((release / "buttons.jsonl").read_bytes()):
            await club.follow(channels[sample.table])
            player = people[sample.user]
            if sample.table not in saved:
                draft, _ = await tables.store.load(club.table_id)
                saved[sample.table] = draft, await player.command("rules")
            before, message = saved[sample.table]
            seen = (await club.table_view()).table.revision
            answer = await player.send(message, sample.custom_id)
            for refusal in (UNKNOWN, BROKEN, "out of date"):
                assert refusal not in answer.text, sample
            assert await club.state() != before.state or not sample.moves, sample
            if (await club.table_view()).table.revision > seen and not before.table.is_over:
                async with tables.editing(before.table.id) as draft:
                    revision = draft.table.revision
                    draft.table, draft.state = copy.deepcopy(before.table), before.state
                    draft.table.revision, draft.queues = revision, dict(before.queues)


def test_no_command_option_or_flag_has_gone(release):
    assert set((release / "interface.txt").read_text("utf-8").splitlines()) - set(interface()) == set()

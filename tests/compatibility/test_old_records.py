"""What a release kept beside its tables still reads: ratings, settings, reviews, events and own boards."""

from typing import Any

import msgspec
import pytest

from bot.tables.manager import Tables
from bot.tables.storage.table_store import TOURNAMENT_JOB
from bot.tournaments.manager import Tournaments
from engine.boards.catalog import board_names
from render import preview_picture
from scripts.freezing.facts import records_of
from tests.compatibility.releases import RELEASES, copy_of, play_to_the_end, tables_of

WITH_RECORDS = [release for release in RELEASES if (release / "records.jsonl").exists()]
pytestmark = pytest.mark.parametrize("release", WITH_RECORDS, ids=lambda path: path.name)


@pytest.fixture
async def tables(release, tmp_path):
    tables = Tables(copy_of(release, tmp_path))
    await tables.open()
    yield tables
    await tables.close()


async def test_every_record_reads_back_the_same(release, tables):
    frozen = dict(
        msgspec.json.Decoder(tuple[str, Any]).decode_lines((release / "records.jsonl").read_bytes())
    )
    read = await records_of(tables, tables_of(release)["finished"].id)
    assert {key: read.get(key) for key in frozen} == frozen


async def test_a_running_event_takes_its_next_result_and_pairs_its_next_round(release, tables):
    tournaments, game = Tournaments(tables), tables_of(release)["event game"]
    event = game.details["event"]
    await play_to_the_end(tables, game.id)
    await tables.clock.jobs[TOURNAMENT_JOB](event)
    await tournaments.start_round(event, 2)
    matches = (await tournaments.store.load(event)).matches
    assert [(each.round, bool(each.placings)) for each in matches] == [(1, True)] * 2 + [(2, False)] * 2
    assert len({frozenset(each.entrants) for each in matches}) == 4


async def test_a_hosts_own_board_is_still_offered_and_drawn(release, tables):
    board = (await tables.look(tables_of(release)["own board"].id)).public.board
    assert board.name in board_names()
    assert preview_picture(board).data

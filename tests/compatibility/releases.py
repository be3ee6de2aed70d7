"""Finding what each release left behind, and taking up its games."""

import shutil
from pathlib import Path

import msgspec

from bot.tables.changes import administration
from bot.tables.model import Status
from bot.tables.storage.backups.backup import DATABASE_FILE
from bot.tables.storage.table_store import TABLE_JOB
from bot.tables.timing.schedule import automatic_seat
from engine.ai import choose
from scripts.freezing.facts import Facts

HERE = Path(__file__).parent
RELEASES = sorted(path.parent for path in HERE.glob(f"*/{DATABASE_FILE}"))


def tables_of(release):
    return dict(msgspec.json.Decoder(tuple[str, Facts]).decode_lines((release / "tables.jsonl").read_bytes()))


def copy_of(release, tmp_path):
    """A data folder, with the release's database and its host's own boards."""
    return shutil.copytree(release, tmp_path / "old")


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

"""Fills a data folder with games, far faster than playing them through Discord."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import groupby
from pathlib import Path
from random import Random

from bot.tables.changes import lobby, moves
from bot.tables.draft import Draft
from bot.tables.mail import CHANNEL, Post
from bot.tables.manager import Tables
from bot.tables.model import Pace, Table
from bot.tables.storage.backup import DATABASE_FILE
from bot.tables.storage.outbox import Lane, Receipt
from bot.tables.storage.table_store import Stored
from bot.tables.timing.schedule import settle
from engine.ai import choose
from engine.views import PublicView
from scripts.standin.gateway import Gateway
from scripts.standin.payloads import SILENT, dm_channel_of, name_of
from scripts.standin.players import Seating
from scripts.standin.world import World

GUILDS = range(1, 251)
Until = Callable[[PublicView], bool]

_SHELF = 1 << 50
"""Above every id in play."""
_COPY = {
    "tables": """
        SELECT :shelf + n, 1 + n % :guilds, :shelf + n, is_open, placed_at,
            CAST(json_set(CAST(document AS TEXT), '$.table.id', :shelf + n) AS BLOB), snapshot, undo
        FROM copies CROSS JOIN tables ON id = original""",
    "events": """
        SELECT :shelf + n, turn, revision, events FROM copies CROSS JOIN events ON table_id = original""",
    "members": """
        SELECT :shelf + n, user_id + 64 * n + :shelf, active, placed_at
        FROM copies CROSS JOIN members ON table_id = original""",
    "timers": """
        SELECT job, :shelf + n, name, elastic, due
        FROM copies CROSS JOIN timers ON job = 'table' AND subject = original""",
}


def seating(number: int, people: int, board: str = "usa", pace: str = "async", computers: int = 0) -> Seating:
    """The nth table, with a channel and people of its own."""
    users = [100_000 + 10 * number + place for place in range(people)]
    return Seating(GUILDS[number % len(GUILDS)], 10_000 + number, users, board, pace, computers)


async def set_up(
    data_dir: Path, world: World, games: Sequence[tuple[Seating, Until]], chance: Random
) -> list[Table]:
    """Store games played up to a point. Each still owes its new board and the notice of its turn."""
    tables, made = Tables(data_dir), []
    await tables.open()
    try:
        for where, until in games:
            draft = _played(where, until, chance)
            await tables.store.save(draft, Stored())
            made.append(draft.table)
            if draft.table.is_open:
                await _post_earlier(tables, world, draft)
    finally:
        await tables.close()
    return made


async def fill_shelves(data_dir: Path, total: int) -> int:
    """Add games that nobody is playing now, half finished and half waiting on a turn, up to `total`."""
    games = [(seating(9000 + n, 2 + n // 2), after_turns(10_000 if n % 2 else 40)) for n in range(4)]
    originals = await set_up(data_dir, World(Gateway("", ())), games, Random(0))
    return await asyncio.to_thread(_copy, data_dir, originals, total)


def _copy(data_dir: Path, originals: Sequence[Table], total: int) -> int:
    """Each copy has its whole history and its timers. Gives the number of games stored."""
    with closing(sqlite3.connect(data_dir / DATABASE_FILE)) as database:
        database.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
            "CREATE TEMP TABLE copies (n INTEGER PRIMARY KEY, original INTEGER)"
        )
        (stored,) = database.execute("SELECT count(*) FROM tables").fetchone()
        copies = ((n, originals[n % len(originals)].id) for n in range(total - stored))
        database.executemany("INSERT INTO copies VALUES (?, ?)", copies)
        for table, rows in _COPY.items():
            database.execute(f"INSERT INTO {table} {rows}", {"shelf": _SHELF, "guilds": len(GUILDS)})
        database.executemany("DELETE FROM outbox WHERE table_id = ?", [(each.id,) for each in originals])
        database.execute("INSERT OR IGNORE INTO guilds SELECT DISTINCT guild_id FROM tables")
        database.commit()
        (stored,) = database.execute("SELECT count(*) FROM tables").fetchone()
    return int(stored)


def after_turns(turns: int) -> Until:
    return lambda public: public.turns_played >= turns


def in_last_round(public: PublicView) -> bool:
    return public.turns_left is not None


def _played(where: Seating, until: Until, chance: Random) -> Draft:
    now = time.time()
    options = lobby.revised(lobby.default_options(), board=where.board, pace=Pace(where.pace))
    draft = Draft(
        Table(chance.getrandbits(48), where.guild_id, where.channel_id, "#trains", now, options), now
    )
    for user in where.users:
        lobby.join(draft, user, name_of(user))
    for _ in range(where.computers):
        lobby.add_computer(draft, where.users[0])
    lobby.start(draft, where.users[0], chance)
    while not (public := draft.game.public).finished:
        place = public.waiting_on[0]
        between_turns = draft.events[-1][0] == public.turns_played > 0
        if between_turns and draft.table.seats[place].attended and until(public):
            break
        action = choose("easy", draft.game.view(place), (), chance.getrandbits(32))
        moves.play(draft, place, [action], by_computer=False)
    for seat in draft.table.seats:
        seat.seen = max(0, public.turns_played - len(draft.table.seats))
    draft.owed.clear()
    settle(draft, by_person=True)
    by_turn = groupby(draft.events, key=lambda entry: entry[0])
    draft.events = [(turn, [event for _, events in run for event in events]) for turn, run in by_turn]
    return draft


async def _post_earlier(tables: Tables, world: World, draft: Draft) -> None:
    """The board and the DM panels of the turn before, which the bot will edit."""
    table, played = draft.table, draft.game.public.turns_played
    for recipient in (CHANNEL, *table.people):
        channel_id = dm_channel_of(recipient) if recipient else table.channel_id
        message_id = int(world.post(channel_id, {"flags": SILENT}).message["id"])
        turns = None if recipient else (max(0, played - 2), played - 1)
        await tables.outbox.sent(
            Lane(table.id, recipient), [], Receipt(Post(channel_id, message_id, draft.now, turns))
        )
        if recipient:
            await tables.people.update(recipient, dm_channel=channel_id)

"""Fills a data folder with games, far faster than playing them through Discord."""

import time
from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path
from random import Random

from bot.tables.changes import lobby, moves
from bot.tables.draft import Draft
from bot.tables.mail import CHANNEL, Post
from bot.tables.manager import Tables
from bot.tables.model import Pace, Status, Table
from bot.tables.storage.outbox import Lane, Receipt
from bot.tables.storage.table_store import Stored
from bot.tables.timing.schedule import settle
from engine.ai import choose
from engine.views import PublicView
from scripts.standin.audit import ledger
from scripts.standin.payloads import SILENT, dm_channel_of, name_of
from scripts.standin.players import Seating
from scripts.standin.world import World

GUILDS = range(1, 251)
Until = Callable[[PublicView], bool]


def seating(number: int, people: int, board: str = "usa", pace: str = "async", computers: int = 0) -> Seating:
    """The nth table, with a channel and people of its own."""
    users = [100_000 + 10 * number + person for person in range(people)]
    return Seating(GUILDS[number % len(GUILDS)], 10_000 + number, users, board, pace, computers)


async def set_up(
    data_dir: Path, world: World, games: Sequence[tuple[Seating, Until]], chance: Random
) -> list[Table]:
    """Store games played up to a point. Each still owes its new board and the notice of its turn.

    From here on the database keeps a ledger for the audit.
    """
    tables, made = Tables(data_dir), []
    await tables.open()
    try:
        ledger.keep(data_dir)
        for where, until in games:
            draft = _played(where, until, chance)
            # A game's results are written as it leaves play.
            await tables.store.save(draft, Stored(Status.PLAYING if draft.table.is_over else None))
            made.append(draft.table)
            if draft.table.is_open:
                await _post_earlier(tables, world, draft)
    finally:
        await tables.close()
    return made


def after_turns(turns: int) -> Until:
    return lambda public: public.turns_played >= turns


def to_the_end(_: PublicView) -> bool:
    return False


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
        seat = public.waiting_on[0]
        between_turns = draft.events[-1][0] == public.turns_played > 0
        if between_turns and draft.table.seats[seat].attended and until(public):
            break
        action = choose("easy", draft.game.view(seat), (), chance.getrandbits(32))
        moves.play(draft, seat, [action], by_computer=False)
    for occupant in draft.table.seats:
        occupant.seen = max(0, public.turns_played - len(draft.table.seats))
    draft.owed.clear()
    settle(draft, by_person=True)
    by_turn = groupby(draft.events, key=lambda entry: entry[0])
    draft.events = [(turn, [event for _, events in run for event in events]) for turn, run in by_turn]
    return draft


async def _post_earlier(tables: Tables, world: World, draft: Draft) -> None:
    """The board and the DM panels of the turn before, which the bot will edit."""
    table, played = draft.table, draft.game.public.turns_played
    for recipient in (CHANNEL, *table.people):
        channel_id = table.channel_id if recipient == CHANNEL else dm_channel_of(recipient)
        message_id = int(world.post(channel_id, {"flags": SILENT}).message["id"])
        turns = (max(0, played - 2), played - 1) if recipient == CHANNEL else None
        await tables.outbox.sent(
            Lane(table.id, recipient), [], Receipt(Post(channel_id, message_id, draft.now, turns))
        )
        if recipient != CHANNEL:
            await tables.people.update(recipient, dm_channel=channel_id)

"""Pairs a large round in a process. A thread would hold the interpreter's lock, and slow every tap."""

import asyncio
from collections.abc import Callable
from functools import partial

from bot.tournaments.model import Tournament
from bot.workers.faults import WorkerError
from bot.workers.pool import Workers

LARGE = 32
"""Entrants."""
_NICENESS = 10

Change = Callable[[Tournament], None]


async def pair(tournament: Tournament, change: Change) -> None:
    """Make a change that pairs a round. It is a `partial` of a module's function."""
    large = not tournament.is_league and len(tournament.entrants) >= LARGE
    changed = await _in_a_process(tournament, change) if large else None
    if changed is None:
        await asyncio.to_thread(change, tournament)
        return
    for name in tournament.__struct_fields__:
        setattr(tournament, name, getattr(changed, name))


async def _in_a_process(tournament: Tournament, change: Change) -> Tournament | None:
    """None if it failed or was declined, which doing it again here will show."""
    worker = Workers(1, _NICENESS)
    try:
        return await worker.run(partial(_changed, tournament, change))
    except WorkerError:
        return None
    finally:
        await asyncio.to_thread(worker.close)


def _changed(tournament: Tournament, change: Change) -> Tournament:
    change(tournament)
    return tournament

"""Plays one automatic move: it thinks without the table's lock, then moves if nothing has changed."""

import logging
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from functools import partial

from bot.tables.automatic.queued_turn import play_turn
from bot.tables.automatic.thinker import QUEUE, Thinker
from bot.tables.changes import moves, queueing
from bot.tables.draft import Draft
from bot.tables.model import Holder
from bot.tables.orders import Queue, Stop
from bot.tables.storage.table_store import Store
from bot.tables.timing.schedule import automatic_seat
from bot.workers.faults import outline
from engine import legal
from engine.actions import Action, DrawCard
from engine.ai import LEVELS, PLAYERS
from engine.events import seen_by
from engine.game import apply
from engine.phases import SecondCard
from engine.state import State

log = logging.getLogger(__name__)

Editing = Callable[[int], AbstractAsyncContextManager[Draft]]


class AutomaticTurns:
    def __init__(self, store: Store, editing: Editing, thinker: Thinker) -> None:
        self._store = store
        self._editing = editing
        self._thinker = thinker
        self._logged: set[tuple[str, str]] = set()

    async def play(self, seen: Draft, seat: int) -> None:
        occupant = seen.table.seats[seat]
        if occupant.attended and not occupant.covered:
            await self._play_queue(seen, seat)
        else:
            await self._play_computer(seen, seat)

    async def _play_queue(self, seen: Draft, seat: int) -> None:
        queue, plan = seen.queues[seat], seen.plans.get(seat)
        question = partial(play_turn, seen.game, seat, queue, plan, planner=seen.table.options.planner)
        try:
            actions, rest = await self._thinker.think(QUEUE, question)
            _check_legal(seen.game, seat, actions)
        except Exception as fault:
            self._log_once(QUEUE, seen, fault)
            # A computer would spend cards that the person never offered.
            actions, rest = _plain_draws(seen.game, seat), Queue(stop=Stop.FAULT)
        async with self._editing(seen.table.id) as draft:
            if _unchanged(seen, draft, seat):
                queueing.set_queue(draft, seat, rest)
                if actions:
                    moves.play(draft, seat, actions, by_computer=False)

    async def _play_computer(self, seen: Draft, seat: int) -> None:
        action = await self._some_move(seen, seat)
        async with self._editing(seen.table.id) as draft:
            if _unchanged(seen, draft, seat):
                moves.play(draft, seat, [action], by_computer=True)

    async def _some_move(self, seen: Draft, seat: int) -> Action:
        """The move of the seat's level, else of each simpler one in turn, else the first that is legal."""
        own = seen.table.seats[seat].level
        simpler = LEVELS[: LEVELS.index(own)] if own in LEVELS else LEVELS[:1]
        for level in (own, *reversed(simpler)):
            try:
                return await self._move_of(level, seen, seat)
            except Exception as fault:
                self._log_once(level, seen, fault)
        return next(legal.legal_actions(seen.game.view(seat)))

    async def _move_of(self, level: str, seen: Draft, seat: int) -> Action:
        table, view = seen.table, seen.game.view(seat)
        history = await self._store.events(table.id, view.public) if PLAYERS[level].reads_history else []
        action = await self._thinker.choose(
            level,
            view,
            seen_by(history, seat),
            table.id + table.version,
            new_tickets=table.seats[seat].holder is not Holder.PERSON,
        )
        _check_legal(seen.game, seat, [action])
        return action

    def _log_once(self, player: str, seen: Draft, fault: Exception) -> None:
        cause = outline(fault)
        if (player, cause) not in self._logged:
            self._logged.add((player, cause))
            log.error(
                "Player %s failed at table %x, so a simpler one moves: %s", player, seen.table.id, cause
            )


def _check_legal(state: State, seat: int, actions: Sequence[Action]) -> None:
    """Raises what `moves.play` would, which leaves out any action after the turn's end."""
    played = state.public.turns_played
    for action in actions:
        if state.public.turns_played == played:
            state, _ = apply(state, seat, action)


def _plain_draws(state: State, seat: int) -> list[Action]:
    """A turn of taking whichever cards come first. With none to take, the turn is left to its person."""
    slots = legal.drawable_slots(state.public)
    if not slots:
        return []
    after = apply(state, seat, DrawCard(slots[0]))[0].public
    if isinstance(after.phase, SecondCard):
        return [DrawCard(slots[0]), DrawCard(legal.drawable_slots(after)[0])]
    return [DrawCard(slots[0])]


def _unchanged(seen: Draft, draft: Draft, seat: int) -> bool:
    return (
        draft.table.version == seen.table.version
        and automatic_seat(draft) == seat
        and draft.queues.get(seat) == seen.queues.get(seat)
        and draft.plans.get(seat) == seen.plans.get(seat)
    )

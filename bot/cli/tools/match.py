"""Plays whole games between computer players, and adds up how each did."""

from collections.abc import Callable, Sequence
from random import Random
from time import perf_counter, process_time

from msgspec import Struct

from engine import ai
from engine.actions import Action
from engine.cards import NO_CARDS
from engine.events import Event, seen_by
from engine.game import apply, new_game
from engine.gamefile.writer import GameFile, record
from engine.legal import affordable
from engine.setup import Setup
from engine.views import SeatView


class Played(Struct, frozen=True):
    """One game. Each tuple lists the players in the order given, whatever their seats."""

    wins: tuple[float, ...]
    scores: tuple[int, ...]
    think_seconds: tuple[float, ...]
    """The longest decision."""
    moves: int
    cpu_seconds: float


Choose = Callable[[str, SeatView, Sequence[Event], int], Action]


def play(
    setup: Setup, players: Sequence[str], seed: int, number: int, choose: Choose = ai.choose
) -> tuple[Played, GameFile]:
    """Game `number` of the match `seed`. Each game has its own deal, and the next player starts."""
    # The first look at a board builds its tables, which is start-up and not play.
    affordable(setup.board, NO_CARDS)
    started = process_time()
    size = len(players)
    names = [players[(seat + number) % size] for seat in range(size)]
    chance = Random(f"{seed}/{number}")
    state, events = new_game(setup, size, chance.getrandbits(128))
    seen: dict[int, list[Event]] = {
        seat: list(seen_by(events, seat)) for seat, name in enumerate(names) if name in ai.READS_HISTORY
    }
    slowest = [0.0] * size
    moves = 0
    while waiting := state.public.waiting_on:
        seat = waiting[0]
        asked = perf_counter()
        action = choose(names[seat], state.view(seat), seen.get(seat, ()), chance.getrandbits(60))
        if (took := perf_counter() - asked) > slowest[seat]:
            slowest[seat] = took
        state, happened = apply(state, seat, action)
        events += happened
        moves += 1
        for reader in seen:
            seen[reader] += seen_by(happened, reader)
    game = record(state, [f"{name} {(seat + number) % size + 1}" for seat, name in enumerate(names)], events)
    result = game.result()
    seats = [(index - number) % size for index in range(size)]
    return Played(
        wins=tuple((seat in result.winners) / len(result.winners) for seat in seats),
        scores=tuple(result.players[seat].total for seat in seats),
        think_seconds=tuple(slowest[seat] for seat in seats),
        moves=moves,
        cpu_seconds=process_time() - started,
    ), game

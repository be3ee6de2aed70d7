"""How often a review names a planted blunder, how often it faults `hard`, and the CPU that it takes.

A blunder is chosen by the rules alone, never by the evaluator. Intervals are Wilson's, at 95%.
"""

import sys
from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean
from time import process_time

from bot.cli.tools.match import play
from engine import ai, legal
from engine.actions import Action, Claim, DrawCard, DrawTickets, KeepTickets
from engine.ai.review import making
from engine.boards.catalog import board_names
from engine.events import Event
from engine.gamefile.writer import GameFile
from engine.payments import payments
from engine.phases import LAST_ROUND_TRAINS, TicketChoice, TurnStart
from engine.scoring.progress import ticket_progress
from engine.setup import Setup, Variant, make_setup
from engine.views import SeatView
from scripts.evaluate import wilson_interval

_LATE = 10 / 45
"""The share of their trains that somebody is down to."""
_BIG_CLAIM = 10


def _greedy_tickets(view: SeatView, _usual: Action) -> Action | None:
    """Draws tickets near the end, and keeps them all."""
    late = min(player.trains for player in view.public.players) <= _LATE * view.board.rules.trains
    return DrawTickets() if late and view.public.ticket_deck_size >= view.public.setup.deck.draw else None


def _wasted_locomotives(view: SeatView, _usual: Action) -> Action | None:
    """Spends two or more locomotives on a short route far from its track and its tickets' ways."""
    wanted = [*view.me.routes, *(route for each in ticket_progress(view) for route in each.routes)]
    cities = {city for route in wanted for city in (route.a, route.b)}
    for route in view.board.routes_in(legal.claimable(view)):
        if route.length in (2, 3) and not route.tunnel and cities.isdisjoint((route.a, route.b)):
            dearest = max(payments(route.cost, view.hand), key=lambda payment: payment[-1])
            if dearest[-1] - route.locomotives >= 2 and view.me.trains - route.trains > LAST_ROUND_TRAINS:
                return Claim(route, dearest)
    return None


def _idle_last_turn(view: SeatView, usual: Action) -> Action | None:
    """Draws cards on its last turn, where it would have claimed a long route or finished a ticket."""
    if (
        view.public.turns_left is None
        or not isinstance(usual, Claim)
        or None not in legal.drawable_slots(view.public)
    ):
        return None
    finishes = any(each.routes == (usual.route,) for each in ticket_progress(view))
    return DrawCard() if finishes or usual.route.points >= _BIG_CLAIM else None


BLUNDERS: dict[str, Callable[[SeatView, Action], Action | None]] = {
    "greedy_tickets": _greedy_tickets,
    "wasted_locomotives": _wasted_locomotives,
    "idle_last_turn": _idle_last_turn,
}


def setups() -> list[Setup]:
    """Every board, and one of them again with depots."""
    return [*map(make_setup, board_names()), make_setup("europe", variants=[Variant.DEPOTS])]


def planted(setup: Setup, player: str, blunder: str, seed: int) -> tuple[GameFile, int, int] | None:
    """A game, the seat that blunders at its first chance, and the turn. None if no chance came."""
    seat, turns = seed % 2, list[int]()

    def choose(name: str, view: SeatView, history: Sequence[Event], luck: int) -> Action:
        public = view.public
        if isinstance(public.phase, TicketChoice) and turns == [public.turns_played + 1]:
            return KeepTickets(tuple(range(len(view.offer))))
        usual = ai.choose(name, view, history, luck)
        may_blunder = view.seat == seat and not turns and isinstance(public.phase, TurnStart)
        if may_blunder and (move := BLUNDERS[blunder](view, usual)):
            turns.append(public.turns_played + 1)
            return move
        return usual

    _, game = play(setup, [player, player], seed, 0, choose)
    return (game, seat, turns[0]) if turns else None


def run(
    blunders: int = 100, own: int = 100, timed: int = 5, player: str = "normal", seed: int = 2026
) -> dict[str, object]:
    """The counts are of reviews. `player` plays the games with blunders. All take the boards in turn."""
    boards, chance = setups(), Random(seed)
    named: dict[str, list[bool]] = {kind: [] for kind in BLUNDERS}
    for number in range(blunders):
        kind, found, tries = list(BLUNDERS)[number % len(BLUNDERS)], None, 0
        while found is None:
            # A board where the blunder is impossible gives way to the next.
            setup = boards[(number // len(BLUNDERS) + tries // 4) % len(boards)]
            found, tries = planted(setup, player, kind, chance.getrandbits(32)), tries + 1
        game, seat, turn = found
        named[kind].append(any(moment.turn == turn for moment in making.moments(game, seat)))
        print(f"{kind} on {setup.board.name}: {_share(named[kind])}", file=sys.stderr)
    faulted: list[bool] = []
    for number in range((own + 1) // 2):
        _, game = play(boards[number % len(boards)], ["hard", "hard"], seed, number)
        faulted += [bool(making.moments(game, seat)) for seat in range(min(2, own - len(faulted)))]
        print(f"hard faulted: {_share(faulted)}", file=sys.stderr)
    seconds = []
    for number in range(timed):
        setup = boards[number % len(boards)]
        _, game = play(
            setup, ["normal"] * (setup.board.rules.max_players if number % 2 == 0 else 2), seed, number
        )
        began = process_time()
        making.review(game, 0)
        seconds.append(process_time() - began)
    return {
        "blunder_named": _share([each for found in named.values() for each in found]),
        "by_blunder": {kind: _share(found) for kind, found in named.items()},
        "hard_faulted": _share(faulted),
        "cpu_seconds": {"mean": fmean(seconds), "most": max(seconds)} if seconds else {},
    }


def _share(outcomes: Sequence[bool]) -> str:
    if not outcomes:
        return "none tried"
    low, high = wilson_interval(sum(outcomes), len(outcomes))
    return f"{sum(outcomes)} of {len(outcomes)} ({low:.0%} to {high:.0%})"

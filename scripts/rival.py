"""Answers for a release's computer players in duel.py. It uses only the names that every release keeps."""

import pickle
import sys
from pathlib import Path
from typing import Any

from msgspec.structs import astuple

from engine import actions, ai
from engine.events import seen_by
from engine.game import apply, new_game
from engine.setup import Setup, make_setup


def describe(action: actions.Action) -> tuple[Any, ...]:
    if isinstance(action, actions.Claim):
        return "Claim", action.route.key, action.payment
    return type(action).__name__, *astuple(action)


def recognise(setup: Setup, described: tuple[Any, ...]) -> actions.Action:
    kind, *fields = described
    if kind == "Claim":
        fields[0] = setup.board.route_by_key[fields[0]]
    action: actions.Action = getattr(actions, kind)(*fields)
    return action


def serve(folder: str) -> None:
    if not Path(ai.__file__).is_relative_to(folder):
        raise SystemExit(f"The players come from {ai.__file__}, and not from the release.")
    while True:
        try:
            message = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        match message:
            case "deal", board, deck, size, seed:
                setup = make_setup(board, deck)
                state, events = new_game(setup, size, seed)
            case "apply", seat, action:
                state, happened = apply(state, seat, recognise(setup, action))
                events += happened
            case "choose", name, seat, seed:
                action = ai.choose(name, state.view(seat), seen_by(events, seat), seed)
                pickle.dump(describe(action), sys.stdout.buffer)
                sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve(sys.argv[1])

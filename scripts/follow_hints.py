"""Plays a person who does only what Hint says against `easy`, checking every piece of advice on the way."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean

from rich.console import Console
from rich.progress import track

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from bot.cli.tools.match import play
from engine import ai, legal
from engine.actions import Action, Claim, DrawCard
from engine.ai import advice
from engine.ai.advice import Hint, Plan, SavedPlan, Verdict
from engine.boards.catalog import BoardError, board_names
from engine.cards import COLORS
from engine.events import Event
from engine.setup import Setup, Variant, make_setup
from engine.views import SeatView
from scripts.evaluate import SEED, title_of, wilson_interval

PERSON = "person"


@dataclass
class Follower:
    """Keeps a plan as a table does, and accepts every change that Hint offers."""

    audit: bool = True
    saved: SavedPlan = field(default_factory=SavedPlan)
    hints: list[Hint] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    biggest_hand: int = 0

    def choose(self, name: str, view: SeatView, history: Sequence[Event], seed: int) -> Action:
        if name != PERSON:
            return ai.choose(name, view, history, seed)
        before, self.saved = self.saved, advice.updated(view, self.saved)
        plan = advice.plan(view, self.saved)
        hint = advice.hint(view, history, plan=plan)
        if self.audit:
            self.faults += [*disagreements(view, plan, hint), *false_promises(view, plan)]
            if before.tickets and before.layout != self.saved.layout and not plan.change:
                self.faults += _unexplained(view, before, plan)
        if hint.change:
            self.saved = advice.save(view, hint.change)
            if self.audit and advice.hint(view, (), plan=advice.plan(view, self.saved)).action != hint.action:
                self.faults.append(f"Accepting the change led to another hint: {hint.reason}")
        self.hints.append(hint)
        self.biggest_hand = max(self.biggest_hand, view.me.cards)
        return hint.action

    @property
    def longest_repeat(self) -> int:
        """The most times running that it was told the same thing."""
        longest = run = 1
        for earlier, later in zip(self.hints, self.hints[1:], strict=False):
            run = run + 1 if later.reason == earlier.reason else 1
            longest = max(longest, run)
        return longest


def disagreements(view: SeatView, plan: Plan, hint: Hint) -> Iterator[str]:
    """Reads the hint's own words for routes and colours that are not in the plan."""
    *announcement, move = hint.reason.split("\n")
    if bool(announcement) != bool(hint.change):
        yield f"A change went unsaid, or was said and not offered: {hint.reason}"
    plan = hint.change or plan
    # With no card to draw and no train to spare, a move outside the plan can be the only legal one.
    forced = not legal.drawable_slots(view.public) and not plan.routes
    if view.offer or forced:
        return
    allowed = {route.name for route in (*plan.routes, *plan.borrowed)} | {
        ticket.name for ticket in view.tickets
    }
    for name in sorted(allowed, key=len, reverse=True):
        move = move.replace(name, "")
    if "–" in move or (isinstance(hint.action, Claim) and hint.action.route not in plan.routes):
        yield f"A route outside the plan: {hint.reason}"
    if isinstance(hint.action, DrawCard):
        printed = {route.color for route in plan.routes}
        for color in COLORS:
            if (
                f" {color.word}" in move
                and color not in printed
                and None not in printed
                and not plan.stations
            ):
                yield f"A colour outside the plan: {hint.reason}"
        if hint.action.slot is None and any(
            plan.shortfall.colors[card] for card in view.public.row if card in COLORS
        ):
            yield f"A blind draw though a missing colour is face up: {hint.reason}"


def false_promises(view: SeatView, plan: Plan) -> Iterator[str]:
    """Holds the plan and every ticket summary against what the rules allow at the very best."""
    last_round = view.public.turns_left is not None
    if last_round and (len(plan.routes) + len(plan.stations) > 1 or plan.shortfall.cards):
        yield "The last turn's plan takes more than one turn"
    for chosen in legal.ticket_choices(view)[:12]:
        sums = advice.offer_sums(view, plan, chosen)
        if sums.verdict in (Verdict.FITS, Verdict.TIGHT):
            trains = sums.held_trains + sums.added_trains
            least_turns = -(-trains // 9) + sums.stations + max(0, trains - view.me.cards) / 2
            if (
                last_round
                or trains > view.me.trains
                or not least_turns <= sums.turns_needed <= sums.turns_left
            ):
                yield f"An impossible promise: {sums}"


def _unexplained(view: SeatView, before: SavedPlan, plan: Plan) -> list[str]:
    """A saved layout may be rewritten, but the routes to claim must not change without a reason."""
    own = {route.name for route in view.me.routes}
    keys = (*before.layout.routes, *before.layout.extras)
    was = {view.board.route_by_key[key].name for key in keys} - own
    return [] if was == {route.name for route in plan.routes} else ["The plan changed and did not say why"]


def follow(
    setup: Setup, rivals: Sequence[str], number: int, *, audit: bool = True
) -> tuple[Follower, float, tuple[int, ...]]:
    """One game: the person, their share of the win, and everyone's scores."""
    follower = Follower(audit)
    played, _ = play(setup, [PERSON, *rivals], SEED, number, follower.choose)
    return follower, played.wins[0], played.scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", choices=board_names())
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--first", type=int, default=0, help="the number of the first game")
    parser.add_argument("--rivals", nargs="+", choices=ai.PLAYER_NAMES, default=["easy"])
    parser.add_argument("--show", action="store_true", help="print every hint")
    parser.add_argument("--variant", choices=list(map(str, Variant)))
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be at least 1")
    try:
        setup = make_setup(options.board, variants=[options.variant] if options.variant else [])
    except BoardError as fault:
        parser.error(str(fault))
    numbers = range(options.first, options.first + options.games)
    games = [
        follow(setup, options.rivals, number)
        for number in track(numbers, "Playing", console=Console(stderr=True), transient=True)
    ]
    followers, wins = [game[0] for game in games], sum(game[1] for game in games)
    if options.show:
        print("\n".join(hint.reason for follower in followers for hint in follower.hints))
    low, high = wilson_interval(wins, len(games))
    cells = (
        title_of(setup),
        len(games),
        f"{wins / len(games):.1%} ({low * 100:.1f}–{high * 100:.1f})",
        " : ".join(f"{fmean(scores):.0f}" for scores in zip(*(game[2] for game in games), strict=True)),
        f"{fmean(sum(bool(hint.change) for hint in each.hints) for each in followers):.1f}",
        max(each.biggest_hand for each in followers),
        max(each.longest_repeat for each in followers),
    )
    print(f"| {' | '.join(map(str, cells))} |")
    if faults := [fault for each in followers for fault in each.faults]:
        raise SystemExit("\n".join(faults))


if __name__ == "__main__":
    main()

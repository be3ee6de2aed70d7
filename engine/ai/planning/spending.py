"""The few payments worth considering among the many that settle a cost."""

from collections.abc import Sequence

from engine.cards import KINDS, LOCOMOTIVE, Cards, minus
from engine.payments import Cost, direct_payments


def thrifty_payments(cost: Cost, hand: Cards, needed: Sequence[float]) -> list[Cards]:
    """For each colour, the payment with the fewest locomotives. Free choices spare the `needed` cards."""
    if cost.mixed:
        return [_topped_up((0,) * len(hand), cost.size, hand, needed)] if sum(hand) >= cost.size else []
    found = []
    for groups in range(cost.max_stand_ins + 1):
        colors = set()
        for direct in direct_payments(cost, hand, groups):
            color = next((kind for kind, cards in enumerate(direct) if cards), LOCOMOTIVE)
            if color not in colors and sum(direct) + groups * cost.stand_in <= sum(hand):
                colors.add(color)
                found.append(_topped_up(direct, groups * cost.stand_in, hand, needed) if groups else direct)
    return found


def harm(payment: Cards, hand: Cards, needed: Sequence[float]) -> float:
    """How many of the coloured cards paid are `needed` for something else."""
    total = 0.0
    for color in range(LOCOMOTIVE):
        if paid := payment[color]:
            total += max(0.0, min(paid, needed[color] - hand[color] + paid))
    return total


def plainest_payment(cost: Cost, hand: Cards, needed: Sequence[float] = (0,) * len(KINDS)) -> Cards | None:
    """Few cards, then few locomotives, then the least needed colour, then the smallest pile that will do."""
    return min(
        thrifty_payments(cost, hand, needed),
        key=lambda paid: (sum(paid), paid[LOCOMOTIVE], harm(paid, hand, needed), broken_into(paid, hand)),
        default=None,
    )


def broken_into(payment: Cards, hand: Cards) -> int:
    """The cards left in the piles that a payment draws on."""
    return sum([hand[color] - payment[color] for color in range(LOCOMOTIVE) if payment[color]])


def _topped_up(payment: Cards, extra: int, hand: Cards, needed: Sequence[float]) -> Cards:
    """`payment` and the `extra` cards that will be missed least."""
    left = list(minus(hand, payment))
    for _ in range(extra):
        held = (kind for kind in KINDS if left[kind])
        left[min(held, key=lambda k: (k is LOCOMOTIVE, left[k] <= needed[k], left[k] - needed[k]))] -= 1
    return minus(hand, tuple(left))

"""What a route, a station or a surcharge costs, and which cards pay it."""

from collections.abc import Iterator

from msgspec import Struct

from engine.cards import COLORS, KINDS, LOCOMOTIVE, Card, Cards, bundle, minus, plus


class Cost(Struct, frozen=True, gc=False):
    size: int
    color: Card | None = None
    """None takes any one colour."""
    locomotives: int = 0
    """How many of the cards must be locomotives."""
    wild: bool = True
    """Whether locomotives replace coloured cards."""
    stand_in: int = 0
    """This many cards of any kinds pay for one locomotive symbol, or one space where there is none."""
    mixed: bool = False
    """Whether any colours may be mixed."""

    @property
    def max_stand_ins(self) -> int:
        return (self.locomotives or self.size) if self.stand_in else 0


def pays(cost: Cost, payment: Cards) -> bool:
    """Whether `payment` settles `cost` exactly."""
    extra = sum(payment) - cost.size
    if cost.mixed:
        return extra == 0
    if extra == 0:
        return _covers(cost, payment, 0)
    if extra < 0 or not cost.stand_in:
        return False
    groups, odd = divmod(extra, cost.stand_in - 1)
    return not odd and groups <= cost.max_stand_ins and _covers(cost, payment, groups)


def can_pay(cost: Cost, hand: Cards) -> bool:
    if cost.mixed:
        return sum(hand) >= cost.size
    return _covers(cost, hand, 0) or any(
        sum(hand) >= cost.size + groups * (cost.stand_in - 1) and _covers(cost, hand, groups)
        for groups in range(1, cost.max_stand_ins + 1)
    )


def can_complete(cost: Cost, hand: Cards, chosen: Cards) -> bool:
    """Whether some payment from `hand` includes all of `chosen`: for building one card by card."""
    if min(minus(hand, chosen)) < 0:
        return False
    if cost.mixed:
        return sum(chosen) <= cost.size <= sum(hand)
    return any(
        sum(map(max, direct, chosen)) <= cost.size + groups * (cost.stand_in - 1) <= sum(hand)
        for groups in range(cost.max_stand_ins + 1)
        for direct in direct_payments(cost, hand, groups)
    )


def payments(cost: Cost, hand: Cards) -> Iterator[Cards]:
    """Every way to pay, once each: fewest cards first, then fewest locomotives. There may be thousands."""
    if cost.mixed:
        yield from _any_cards(hand, cost.size)
        return
    yield from direct_payments(cost, hand, 0)
    for groups in range(1, cost.max_stand_ins + 1):
        seen: set[Cards] = set()
        for direct in direct_payments(cost, hand, groups):
            for spare in _any_cards(minus(hand, direct), groups * cost.stand_in):
                if (payment := plus(direct, spare)) not in seen:
                    seen.add(payment)
                    yield payment


def _covers(cost: Cost, cards: Cards, groups: int) -> bool:
    """Whether `cards` hold enough for the spaces that `groups` stand-ins leave."""
    locomotives = cards[LOCOMOTIVE]
    colored = max(cards[:LOCOMOTIVE]) if cost.color is None else cards[cost.color]
    usable = locomotives if cost.wild else min(locomotives, max(0, cost.locomotives - groups))
    return locomotives >= cost.locomotives - groups and colored + usable >= cost.size - groups


def direct_payments(cost: Cost, hand: Cards, groups: int) -> Iterator[Cards]:
    """The ways to pay, card for card, for the spaces that `groups` stand-ins leave."""
    size = cost.size - groups
    least = max(0, cost.locomotives - groups)
    most = min(hand[LOCOMOTIVE], size if cost.wild else least)
    colors = COLORS if cost.color is None else (cost.color,)
    for locomotives in range(least, most + 1):
        colored = size - locomotives
        if not colored:
            yield bundle(LOCOMOTIVE, locomotives)
            return
        for color in colors:
            if hand[color] >= colored:
                yield bundle(color, colored, locomotives)


def _any_cards(hand: Cards, size: int, kinds: int = len(KINDS)) -> Iterator[Cards]:
    """Each choice of `size` cards among the first `kinds` kinds, fewest of the last kind first."""
    if not kinds:
        yield ()
        return
    last = kinds - 1
    for taken in range(max(0, size - sum(hand[:last])), min(size, hand[last]) + 1):
        for rest in _any_cards(hand, size - taken, last):
            yield (*rest, taken)

"""Which cards pay a cost, against trying every part of a hand."""

from itertools import product
from random import Random

import pytest

from engine.boards.catalog import board_names, load_board
from engine.cards import COLORS, LOCOMOTIVE, Card, count
from engine.legal import affordable
from engine.payments import Cost, can_complete, can_pay, payments, pays
from tests.support.positions import cards

COSTS = [
    Cost(1),
    Cost(3),
    Cost(3, Card.RED),
    Cost(2, wild=False),
    Cost(3, Card.RED, wild=False),
    Cost(3, locomotives=1),
    Cost(4, Card.RED, locomotives=2),
    Cost(2, locomotives=2),
    Cost(3, Card.RED, locomotives=1, wild=False),
    Cost(1, locomotives=1, stand_in=3),
    Cost(2, Card.RED, locomotives=1, stand_in=3),
    Cost(4, locomotives=2, stand_in=3),
    Cost(3, Card.RED, locomotives=2, wild=False, stand_in=2),
    Cost(3, wild=False, stand_in=4),
    Cost(3, Card.RED, stand_in=2),
    Cost(3, mixed=True),
]


def pays_space_by_space(cost, payment):
    """Try to fill each space with a card of the colour, a locomotive, or a heap of stand-ins."""
    if cost.mixed:
        return sum(payment) == cost.size

    def fill(space, color, colored, locomotives, spare):
        if space == cost.size:
            return spare == 0
        symbol = space < cost.locomotives
        options = []
        if colored and not symbol:
            options.append((colored - 1, locomotives, spare - 1))
        if locomotives and (symbol or cost.wild):
            options.append((colored, locomotives - 1, spare - 1))
        if cost.stand_in and (symbol or not cost.locomotives):
            options.append((colored, locomotives, spare - cost.stand_in))
        return any(fill(space + 1, color, *left) for left in options if left[-1] >= 0)

    colors = COLORS if cost.color is None else [cost.color]
    return any(fill(0, color, payment[color], payment[LOCOMOTIVE], sum(payment)) for color in colors)


def parts_of(hand):
    return list(product(*(range(held + 1) for held in hand)))


def small_hands():
    chance = Random(1)
    kinds = [Card.RED, Card.RED, Card.PINK, Card.GREEN, LOCOMOTIVE]
    return [count(chance.choices(kinds, k=size)) for size in (*range(13), *range(3, 10))]


@pytest.mark.parametrize("cost", COSTS, ids=str)
def test_payments_are_exactly_the_parts_of_the_hand_that_pay(cost):
    for hand in small_hands():
        parts = parts_of(hand)
        expected = [part for part in parts if pays_space_by_space(cost, part)]
        assert [part for part in parts if pays(cost, part)] == expected, hand
        assert sorted(payments(cost, hand)) == expected, hand
        assert can_pay(cost, hand) is bool(expected), hand
        for chosen in parts:
            extends = any(all(map(int.__le__, chosen, payment)) for payment in expected)
            assert can_complete(cost, hand, chosen) is extends, (hand, chosen)


def test_cards_outside_the_hand_complete_no_payment():
    assert not can_complete(Cost(2), cards("2 red"), cards("blue"))


def test_payments_come_with_the_fewest_cards_first_then_the_fewest_locomotives():
    ways = list(payments(Cost(2, Card.RED, locomotives=1, stand_in=3), cards("red, 3 blue, 2 locomotive")))
    assert ways[:3] == [cards("red, locomotive"), cards("2 locomotive"), cards("red, 3 blue")]
    assert [sum(way) for way in ways] == sorted(map(sum, ways))


def test_payments_are_listed_lazily():
    assert next(iter(payments(Cost(9, wild=False, stand_in=4), (12,) * 8 + (14,)))) == cards("9 pink")


@pytest.mark.parametrize("name", board_names())
def test_the_mask_of_affordable_routes_agrees_with_each_routes_cost(name):
    board, chance = load_board(name), Random(name)
    for size in range(70):
        hand = count(chance.choices(chance.sample(list(Card), chance.randint(1, 9)), k=size // 2))
        expected = [route for route in board.routes if can_pay(route.cost, hand)]
        assert list(board.routes_in(affordable(board, hand))) == expected, hand

"""Sets a hand against planned routes: the cards still lacking, and the turns to draw them."""

from collections.abc import Sequence
from math import sqrt

from engine.ai.weights import Weights
from engine.boards.board import Route
from engine.cards import COLORS, LOCOMOTIVE
from engine.payments import Cost


class CardBudget:
    def __init__(
        self, colors: list[float], locomotives: float, weights: Weights, in_deck: Sequence[int] = COLORS
    ) -> None:
        self.weights = weights
        self.in_deck = in_deck
        """The colours that the board's deck has."""
        self.spare = colors
        """By colour: the cards not yet set aside, below zero where some are lacking."""
        self.locomotives = locomotives
        self.short = 0.0
        """The coloured cards lacking."""
        self.wild_short = 0.0
        """Those of them that a locomotive could replace."""
        self.lopsided = 0.0
        """The sum of each colour's shortfall squared: six of one colour come slower than one of six."""
        self.claims = 0.0
        """The turns spent building."""

    def copy(self) -> "CardBudget":
        twin = CardBudget(self.spare.copy(), self.locomotives, self.weights, self.in_deck)
        twin.short, twin.wild_short = self.short, self.wild_short
        twin.lopsided, twin.claims = self.lopsided, self.claims
        return twin

    def best_half(self, options: Sequence[Route]) -> Route:
        first, last = options[0], options[-1]
        return first if first is last or self._ease(first) >= self._ease(last) else last

    def set_aside(self, cost: Cost, tunnel: bool = False) -> int:
        """Reserve the cards for one claim or station. Returns the colour chosen."""
        size = float(cost.size - cost.locomotives)
        printed = cost.color
        color = self._color_for_gray(size) if printed is None else int(printed)
        held = self.spare[color]
        self.spare[color] = held - size
        self.locomotives -= cost.locomotives
        self.claims += 1 + self.weights.turns_per_tunnel if tunnel else 1.0
        if held < size:
            before, after = -held if held < 0 else 0.0, size - held
            self.short += after - before
            if cost.wild:
                self.wild_short += after - before
            growth = after * after - before * before
            self.lopsided += growth * self.weights.gray_lopsidedness if printed is None else growth
        return color

    def trade_for(self, cost: Cost) -> None:
        """Where any few cards stand for one space, turn odd cards into the colour that `cost` will take."""
        if not cost.stand_in or cost.locomotives:
            return
        spare = self.spare
        color = self._color_for_gray(cost.size) if cost.color is None else int(cost.color)
        odd = [other for other, held in enumerate(spare) if other != color and held > 0]
        surplus = sum([spare[other] for other in odd]) + max(0.0, self.locomotives)
        spaces = min(cost.size - spare[color], surplus // cost.stand_in)
        if spaces > 0:
            spare[color] += spaces
            owed = spaces * cost.stand_in
            for other in odd:
                paid = min(owed, spare[other])
                spare[other] -= paid
                owed -= paid
            self.locomotives -= owed

    def lacking(self) -> float:
        """The cards to draw before everything can be paid for."""
        return self.short - min(self.locomotives, self.wild_short)

    def turns(self) -> float:
        weights, short, locomotives = self.weights, self.short, self.locomotives
        turns = self.claims
        if locomotives < 0:
            turns -= locomotives * weights.turns_per_locomotive
            locomotives = 0.0
        if short > 0:
            share = 1 - min(locomotives, self.wild_short) / short
            drawing = weights.turns_per_card * short + weights.turns_per_lopsided_card * sqrt(self.lopsided)
            turns += share * drawing
        return turns

    def _ease(self, route: Route) -> float:
        held = max(self.spare) if route.color is None else self.spare[route.color]
        return held - route.trains - route.locomotives

    def _color_for_gray(self, size: float) -> int:
        """The smallest pile that covers it, or else the largest."""
        spare = self.spare
        best = self.in_deck[0]
        most = spare[best]
        for color in self.in_deck:
            held = spare[color]
            if (size <= held < most) if most >= size else held > most:
                best, most = color, held
        return int(best)


def card_budget_of(hand: Sequence[float], weights: Weights, in_deck: Sequence[int] = COLORS) -> CardBudget:
    colors = [float(held) for held in hand[:LOCOMOTIVE]]
    return CardBudget(colors, float(hand[LOCOMOTIVE]), weights, in_deck)

"""The train-card deck, the discards, the face-up row and any warehouses, while one action changes them."""

from functools import reduce
from random import Random

from engine.cards import LOCOMOTIVE, NO_CARDS, Card, Cards, count, plus, spread

ROW_SIZE = 5
RESET_AT = 3


class Piles:
    __slots__ = (
        "deck",
        "discards",
        "resets",
        "resetting",
        "restocked",
        "restocking",
        "row",
        "seed",
        "shuffles",
        "warehouses",
    )

    def __init__(
        self,
        deck: tuple[Card, ...],
        discards: Cards,
        row: tuple[Card | None, ...],
        seed: int,
        shuffles: int,
        resetting: bool = True,
        warehouses: tuple[Cards, ...] = (),
    ) -> None:
        self.deck = deck
        self.discards = discards
        self.row = row
        self.seed = seed
        self.shuffles = shuffles
        self.resetting = resetting
        self.resets = 0
        self.warehouses = warehouses
        self.restocking = False
        """Whether the warehouses make a new deck when nothing else is left."""
        self.restocked = 0
        """How many cards they gave."""

    def draw(self) -> Card | None:
        """The top card. An empty deck is first replaced by the shuffled discards."""
        if not self.deck:
            if self.discards != NO_CARDS:
                self._shuffle_in(self.discards)
                self.discards = NO_CARDS
            elif not self.restock():
                return None
        deck = self.deck
        self.deck = deck[1:]
        return deck[0]

    def store(self, warehouse: int) -> Card | None:
        """Move the top card, if there is one, to a warehouse."""
        card = self.draw()
        if card is not None:
            self._fill(warehouse, plus(self.warehouses[warehouse], count([card])))
        return card

    def collect(self, warehouse: int) -> Cards:
        cards = self.warehouses[warehouse]
        self._fill(warehouse, NO_CARDS)
        return cards

    def restock(self) -> bool:
        """Shuffle the warehouses into a new deck if that is due, and say whether it was."""
        if not self.restocking or self.deck or self.discards != NO_CARDS:
            return False
        cards = reduce(plus, self.warehouses)
        if cards == NO_CARDS:
            return False
        self._shuffle_in(cards)
        self.warehouses = (NO_CARDS,) * len(self.warehouses)
        self.restocked = len(self.deck)
        return True

    def draw_up_to(self, size: int) -> tuple[Card, ...]:
        return tuple(card for _ in range(size) if (card := self.draw()) is not None)

    def take_from_row(self, slot: int) -> None:
        row = list(self.row)
        row[slot] = self.draw()
        self.row = tuple(row)
        self.settle_row()

    def discard(self, cards: Cards) -> None:
        self.discards = plus(self.discards, cards)
        self.settle_row()

    def settle_row(self) -> None:
        """Fill the gaps, and if `resetting`, deal again while three locomotives show and it can help."""
        while True:
            if None in self.row:
                filled = tuple(self.draw() if card is None else card for card in self.row)
                if filled != self.row:
                    self.row = filled
            if not self.resetting or self.row.count(LOCOMOTIVE) < RESET_AT:
                return
            with_row = plus(self.discards, count(card for card in self.row if card is not None))
            if sum(with_row[:LOCOMOTIVE]) + len(self.deck) - self.deck.count(LOCOMOTIVE) < RESET_AT:
                return
            self.discards, self.row = with_row, (None,) * ROW_SIZE
            self.resets += 1

    def _shuffle_in(self, cards: Cards) -> None:
        deck = spread(cards)
        Random(f"{self.seed}/{self.shuffles}").shuffle(deck)
        self.deck = tuple(deck)
        self.shuffles += 1

    def _fill(self, warehouse: int, cards: Cards) -> None:
        self.warehouses = (*self.warehouses[:warehouse], cards, *self.warehouses[warehouse + 1 :])

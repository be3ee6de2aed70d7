"""The train-card deck, the discards and the face-up row, while one action changes them."""

from random import Random

from engine.cards import LOCOMOTIVE, NO_CARDS, Card, Cards, count, plus, spread

ROW_SIZE = 5
RESET_AT = 3


class Piles:
    __slots__ = ("deck", "discards", "resets", "resetting", "row", "seed", "shuffles")

    def __init__(
        self,
        deck: tuple[Card, ...],
        discards: Cards,
        row: tuple[Card | None, ...],
        seed: int,
        shuffles: int,
        resetting: bool = True,
    ) -> None:
        self.deck = deck
        self.discards = discards
        self.row = row
        self.seed = seed
        self.shuffles = shuffles
        self.resetting = resetting
        self.resets = 0

    def draw(self) -> Card | None:
        """The top card. An empty deck is first replaced by the shuffled discards."""
        deck = self.deck
        if not deck:
            if self.discards == NO_CARDS:
                return None
            cards = spread(self.discards)
            Random(f"{self.seed}/{self.shuffles}").shuffle(cards)
            deck, self.discards = tuple(cards), NO_CARDS
            self.shuffles += 1
        self.deck = deck[1:]
        return deck[0]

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

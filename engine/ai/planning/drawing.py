"""Which train card to take, given what each kind is worth."""

from collections.abc import Sequence

from engine.actions import DrawCard
from engine.cards import LOCOMOTIVE, Cards
from engine.legal import drawable_slots, is_two_cards
from engine.views import SeatView


def ranked_draws(
    view: SeatView, worth: Sequence[float], unseen: Cards, blind_taste: float = 1.0
) -> list[tuple[float, DrawCard]]:
    """The legal draws, best first and one for each kind of card, with their gain over drawing blind."""
    public = view.public
    pile = unseen if public.deck_size else public.discards
    blind = blind_taste * sum([cards * value for cards, value in zip(pile, worth, strict=True)])
    blind /= max(1, sum(pile))
    slots = drawable_slots(public)
    shown = [card for card in public.row if card is not None and card is not LOCOMOTIVE]
    # A face-up locomotive also costs the second card.
    second = max([blind, *sorted([worth[card] for card in shown])[-2:-1]])
    gains: dict[int | None, tuple[float, DrawCard]] = {}
    for slot in slots:
        card = None if slot is None else public.row[slot]
        if card not in gains:
            gain = 0.0 if card is None else worth[card] - blind - second * is_two_cards(public.setup, card)
            gains[card] = gain, DrawCard(slot)
    return sorted(gains.values(), key=lambda each: -each[0])


def draw_towards(view: SeatView, wanted: Sequence[int]) -> DrawCard | None:
    """The plain way: a wanted colour from the row, a locomotive if little else will do, otherwise blind."""
    public = view.public
    slots = drawable_slots(public)
    shown = {card: slot for slot, card in enumerate(public.row) if card is not None and slot in slots}
    colors = [card for card in shown if wanted[card] and card is not LOCOMOTIVE]
    if LOCOMOTIVE in shown and wanted[LOCOMOTIVE]:
        return DrawCard(shown[LOCOMOTIVE])
    if colors:
        return DrawCard(shown[max(colors, key=lambda card: wanted[card])])
    everywhere = len(view.board.rules.locomotives_pay_for) == 3
    if LOCOMOTIVE in shown and sum(wanted) == 1 and everywhere:
        return DrawCard(shown[LOCOMOTIVE])
    return DrawCard(slots[0]) if slots else None

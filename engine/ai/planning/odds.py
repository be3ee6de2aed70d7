"""Counting cards: which a seat has not seen, and what a tunnel is likely to cost."""

from collections.abc import Sequence
from math import comb

from engine import events as ev
from engine.cards import KINDS, NO_CARDS, Cards, count, lacking, minus, plus
from engine.legal import surcharge_cards
from engine.phases import TUNNEL_REVEAL, Tunnel
from engine.views import SeatView

Odds = tuple[float, float, float, float]


def known_hands(view: SeatView, history: Sequence[ev.Event]) -> list[Cards]:
    """By seat, the cards that a rival was seen to take or take back, and has not spent since."""
    known = [[0] * len(KINDS) for _ in view.public.players]
    for event in history:
        if isinstance(event, ev.TookFromRow):
            known[event.seat][event.card] += 1
        elif isinstance(event, ev.TunnelTried):
            known[event.seat] = list(map(max, known[event.seat], event.laid))
        elif isinstance(event, ev.Claimed | ev.StationBuilt):
            known[event.seat] = list(lacking(event.paid, tuple(known[event.seat])))
    hands = [NO_CARDS if seat == view.seat else tuple(cards) for seat, cards in enumerate(known)]
    if isinstance(tunnel := view.public.phase, Tunnel):
        hands[view.public.turn] = lacking(tunnel.laid, hands[view.public.turn])
    return hands


def known_cards(view: SeatView, history: Sequence[ev.Event]) -> Cards:
    """All the cards known to be in the rivals' hands."""
    return tuple(map(sum, zip(*known_hands(view, history), strict=True)))


def unseen_cards(view: SeatView, rival_cards: Cards = NO_CARDS) -> Cards:
    """The cards that are in the deck or hidden in a hand."""
    public = view.public
    seen = plus(plus(view.hand, rival_cards), public.discards)
    seen = plus(seen, count(card for card in public.row if card is not None))
    if isinstance(public.phase, Tunnel):
        seen = plus(seen, plus(public.phase.laid, count(public.phase.revealed)))
    return lacking(seen, view.board.train_cards)


def surcharge_odds(view: SeatView, unseen: Cards, laid: Cards) -> Odds:
    """The chance of each surcharge. What the deck cannot supply comes from the discards, which are known."""
    public = view.public
    costly = surcharge_cards(public.setup, laid)
    from_deck = min(TUNNEL_REVEAL, public.deck_size, sum(unseen))
    from_discards = min(TUNNEL_REVEAL - from_deck, sum(public.discards))
    odds = [0.0] * (TUNNEL_REVEAL + 1)
    for first, chance in enumerate(_hits(unseen, costly, from_deck)):
        for second, further in enumerate(_hits(public.discards, costly, from_discards)):
            odds[first + second] += chance * further
    return odds[0], odds[1], odds[2], odds[3]


def tunnel_chance(view: SeatView, unseen: Cards, laid: Cards) -> float:
    """The chance that the rest of the hand covers the surcharge."""
    left = minus(view.hand, laid)
    color = next(card for card in KINDS if laid[card])
    cover = sum(left[card] for card in {color, KINDS[-1]})
    return 1.0 if cover >= TUNNEL_REVEAL else sum(surcharge_odds(view, unseen, laid)[: cover + 1])


def _hits(pile: Cards, kinds: Sequence[int], drawn: int) -> list[float]:
    """The hypergeometric chances of 0, 1, ... cards of `kinds` among `drawn` from `pile`."""
    size, good = sum(pile), sum(pile[kind] for kind in kinds)
    return [comb(good, k) * comb(size - good, drawn - k) / comb(size, drawn) for k in range(drawn + 1)]

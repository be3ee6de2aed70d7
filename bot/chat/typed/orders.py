"""Makes sense of the words that `/ttr queue take:` accepts in place of colours."""

from bot.chat.typed.cards import CARD_WORDS
from bot.chat.typed.spelling import meanings
from bot.chat.typed.unclear import Offer, could_be
from engine.boards.names import fold

NOTHING = "nothing"
FOLLOW = "follow"
PLAN = "plan"
BLIND = "blind"

_ORDERS = {
    **dict.fromkeys((NOTHING, "cancel", "none", "stop", "clear", "off"), NOTHING),
    **dict.fromkeys((FOLLOW, "followplan", "followmyplan"), FOLLOW),
    **dict.fromkeys((PLAN, "myplan", "collect"), PLAN),
    **dict.fromkeys((BLIND, "deck", "2blind", "2blinds"), BLIND),
}


def find_order(text: str) -> str | None:
    """One of the four words above, or None if the text must be read as cards."""
    found = meanings(fold(text), {**{name: card.word for name, card in CARD_WORDS.items()}, **_ORDERS})
    if len(found) > 1:
        raise could_be(text, [Offer(word, word) for word in found])
    return found[0] if found and found[0] in _ORDERS else None

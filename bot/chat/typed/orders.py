"""Makes sense of the words that `/ttr queue take:` accepts in place of colours."""

from bot.chat.typed import keywords
from bot.chat.typed.cards import card_names
from bot.chat.typed.unclear import Offer, could_be
from bot.chat.typed.vocabulary import Vocabulary, first_of, listed
from engine.boards.names import fold
from engine.cards import Card
from engine.words import terms
from engine.words.language import ENGLISH, Language

NOTHING = "nothing"
FOLLOW = "follow"
PLAN = "plan"
BLIND = "blind"

_ORDERS = {NOTHING: keywords.NO_ORDERS, FOLLOW: keywords.FOLLOW, PLAN: keywords.PLAN, BLIND: keywords.BLIND}


def find_order(text: str, language: Language = ENGLISH) -> str | None:
    """One of the four words above, or None if the text must be read as cards."""
    orders = listed((synonyms, order) for order, synonyms in _ORDERS.items())
    vocabulary = Vocabulary[Card | str](language, lambda each: [*card_names(each), *orders(each)])
    typed = fold(text)
    if typed.startswith("2") and vocabulary.meanings(typed[1:]) == [BLIND]:
        return BLIND
    found = vocabulary.meanings(typed)
    if len(found) > 1:
        raise could_be(text, list(map(_offer, found)))
    return found[0] if found and isinstance(found[0], str) else None


def _offer(meant: Card | str) -> Offer:
    if isinstance(meant, Card):
        return Offer(lambda language: terms.card_name(language, meant), meant.word)
    return Offer(lambda language: first_of(language.say(_ORDERS[meant])), meant)

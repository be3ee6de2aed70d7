"""Makes sense of whose warehouse is meant: by its player's colour or name, or as the typist's own."""

from collections.abc import Iterator

from bot.chat.context import ScreenContext
from bot.chat.typed import keywords
from bot.chat.typed.spelling import near
from bot.chat.typed.unclear import Offer, Unclear, could_be, quoted
from bot.chat.typed.vocabulary import Vocabulary, first_of, synonyms
from engine.boards.names import fold
from engine.cards import CARD_BY_WORD
from engine.words import terms
from engine.words.language import ENGLISH, Language, mark

MINE, ALL, NONE = "mine", "all", "none"

_WORDS = {MINE: keywords.MINE, ALL: keywords.ALL_WAREHOUSES, NONE: keywords.NO_WAREHOUSE}


def find_owner(context: ScreenContext, text: str) -> int:
    """The seat that `text` names."""
    meant = _read(context, text, [MINE])
    if meant is None:
        raise Unclear(
            mark("{text} is nobody at this table. Name a player or their colour, or `mine`."),
            text=quoted(text),
        )
    return meant if isinstance(meant, int) else context.view.seat


def find_owners(context: ScreenContext, text: str, within_reach: tuple[int, ...]) -> tuple[int, ...]:
    """The warehouses that a claim is to take."""
    meant = _read(context, text, [MINE, ALL, NONE])
    if meant is None:
        raise Unclear(
            mark(
                "{text} is nobody at this table. Name a player or their colour, or `mine`, `all` or `none`."
            ),
            text=quoted(text),
        )
    if isinstance(meant, int):
        return (meant,)
    return {MINE: (context.view.seat,), ALL: within_reach, NONE: ()}[meant]


def color_of(context: ScreenContext, seat: int) -> str:
    """Text that names exactly this seat when typed, whatever anyone is called."""
    return terms.player_color(context.language, context.table.seats[seat].color)


def word_for(language: Language, meant: str) -> str:
    """What to type for `MINE`, `ALL` or `NONE`."""
    return first_of(language.say(_WORDS[meant]))


def _read(context: ScreenContext, text: str, words: list[str]) -> int | str | None:
    """The typist's own colours and words come before names, which players choose."""

    def known(language: Language) -> Iterator[tuple[str, int | str]]:
        for meant in words:
            yield language.say(_WORDS[meant]), meant
        for seat, occupant in enumerate(context.table.seats):
            yield terms.player_color(language, occupant.color), seat
            yield language.say(keywords.CARDS[CARD_BY_WORD[occupant.color]]), seat

    vocabulary, typed = Vocabulary(context.language, known), fold(text)
    names = [fold(label) for label in context.labels]
    found = vocabulary.familiar(typed) or [seat for seat, name in enumerate(names) if typed and name == typed]
    if not found:
        found = [seat for seat, name in enumerate(names) if typed and name.startswith(typed)]
        if found:
            familiar = [*known(context.language), *known(ENGLISH)]
            found += [m for each, m in familiar if any("".join(p).startswith(typed) for p in synonyms(each))]
        found += [seat for seat, name in enumerate(names) if name and near(typed, [name])]
        # A slip for a name is not also taken for a slip in a language that the typist may not know.
        found += vocabulary.meanings(typed, foreign_slips=not found)
    found = list(dict.fromkeys(found))
    if len(found) > 1:
        raise could_be(text, [_offer(context, each) for each in found])
    return found[0] if found else None


def _offer(context: ScreenContext, meant: int | str) -> Offer:
    # A name would be read as markup here.
    text = color_of(context, meant) if isinstance(meant, int) else word_for(context.language, meant)
    return Offer(text, text)

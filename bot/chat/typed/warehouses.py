"""Makes sense of whose warehouse is meant: by its player's colour or name, or as the typist's own."""

from bot.chat.context import ScreenContext
from bot.chat.typed.spelling import meanings
from bot.chat.typed.unclear import Offer, Unclear, could_be, quoted
from engine.boards.names import fold
from engine.words import terms
from engine.words.language import mark

MINE, ALL, NONE = "mine", "all", "none"

_WORDS = {
    **dict.fromkeys((MINE, "me", "my", "own", "myown", "myself"), MINE),
    **dict.fromkeys((ALL, "both", "yes"), ALL),
    **dict.fromkeys((NONE, "no", "nothing", "neither"), NONE),
}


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


def _read(context: ScreenContext, text: str, words: list[str]) -> int | str | None:
    """Colours and words come before names, which players choose."""
    seats = context.table.seats
    known: dict[str, int | str] = {word: meant for word, meant in _WORDS.items() if meant in words}
    for seat, occupant in enumerate(seats):
        known[occupant.color] = known[fold(color_of(context, seat))] = seat
    typed = fold(text)
    if typed in known:
        return known[typed]
    names = [fold(label) for label in context.labels]
    found: list[int | str] = [seat for seat, name in enumerate(names) if typed and name == typed]
    if not found:
        found = [seat for seat, name in enumerate(names) if typed and name.startswith(typed)]
        found += [meant for word, meant in known.items() if found and word.startswith(typed)]
        found += meanings(text, known | {name: seat for seat, name in enumerate(names) if name})
    found = list(dict.fromkeys(found))
    if len(found) > 1:
        raise could_be(text, [_offer(context, each) for each in found])
    return found[0] if found else None


def _offer(context: ScreenContext, meant: int | str) -> Offer:
    # A name would be read as markup here.
    text = color_of(context, meant) if isinstance(meant, int) else meant
    return Offer(text, text)

"""What each seat is called, so that nobody is taken for a computer or for someone who has gone."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from bot.chat.user_text import plain
from bot.tables.model import Holder, Occupant
from engine.boards.names import fold
from engine.words.language import Language

_BRACKETS = re.compile(r"\s*[(\[（][^(\[（]*$")
_LOOKALIKE_LETTERS = 2


def seat_labels(language: Language, seats: Sequence[Occupant]) -> tuple[str, ...]:
    labels = [_label(language, occupant) for occupant in seats]
    others = [label for label, each in zip(labels, seats, strict=True) if each.holder is not Holder.PERSON]
    for seat, occupant in enumerate(seats):
        if occupant.holder is Holder.PERSON and _passes_for_another(language, labels[seat], others):
            bare = _BRACKETS.sub("", labels[seat])
            labels[seat] = language.say("{name} (person)", name=plain(bare))
    return tuple(labels)


def _label(language: Language, occupant: Occupant) -> str:
    match occupant.holder:
        case Holder.PERSON:
            return plain(occupant.name)
        case Holder.COMPUTER | Holder.DEPARTED:
            # Translators: A computer player. Keep the brackets.
            return language.say("{name} (bot)", name=plain(occupant.name))
        case Holder.FORGOTTEN:
            return language.say("Former player")


def _passes_for_another(language: Language, name: str, others: Sequence[str]) -> bool:
    bracketed = _BRACKETS.search(name)
    if bracketed and fold(bracketed[0]) == fold(language.say("{name} (bot)", name="")):
        return True
    return any(Levenshtein.distance(fold(name), fold(other)) <= _LOOKALIKE_LETTERS for other in others)

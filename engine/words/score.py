"""The words for a final score: its lines, and ranks."""

from typing import assert_never

from engine.scoring.lines import ScoreKind, ScoreLine
from engine.words import terms
from engine.words.language import Language, mark

_RANKS = mark("1st"), mark("2nd"), mark("3rd"), mark("4th"), mark("5th")


def score_line_text(language: Language, line: ScoreLine) -> str:
    """`Longest path (30 trains): 10`."""
    return language.say(
        "{label}: {points}", label=score_line_label(language, line), points=signed(line.points)
    )


def score_line_label(language: Language, line: ScoreLine) -> str:
    """The line without its points, for a table that has a column of them."""
    n = line.count
    match line.kind:
        case ScoreKind.ROUTES:
            return language.say("Routes ({n})", n=n)
        case ScoreKind.TICKETS:
            return language.say("Tickets ({n} of {held})", n=n, held=line.out_of)
        case ScoreKind.STATIONS:
            return language.say_plural("Stations ({n} unbuilt)", "Stations ({n} unbuilt)", n)
        case ScoreKind.LONGEST_PATH:
            return language.say("Longest path ({trains})", trains=terms.trains(language, n, line.piece))
        case ScoreKind.MOST_TICKETS:
            return language.say("Most tickets ({n})", n=n)
        case ScoreKind.MANDALAS:
            return language.say("Mandalas ({n})", n=n)
        case ScoreKind.ATTRACTIONS:
            return language.say("Attractions ({n})", n=n)
        case ScoreKind.DISTRICTS:
            return language.say("Districts ({n})", n=n)
        case ScoreKind.MOST_CITIES:
            return language.say("Most cities ({n})", n=n)
        case ScoreKind.MOST_DEPOTS:
            return language.say_plural("Most depots ({n} unused)", "Most depots ({n} unused)", n)
    assert_never(line.kind)


def rank_text(language: Language, rank: int) -> str:
    return language.say(_RANKS[rank - 1])


def signed(points: int) -> str:
    """With a true minus sign."""
    return str(points).replace("-", "−")

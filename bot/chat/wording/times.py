"""Lengths of time, paces and deadlines in words."""

from bot.chat.wording.markup import relative
from bot.tables.model import DAY, HOUR, MINUTE, Pace
from engine.boards.board import Board
from engine.boards.length import typical_rounds
from engine.words.language import Language, mark

# Translators: The two paces, as in “Switch to live” and “Pace: async”.
PACE_NAMES = {Pace.LIVE: mark("live"), Pace.ASYNC: mark("async")}
PACE_MEANINGS = {
    Pace.LIVE: mark("everyone plays in one sitting"),
    Pace.ASYNC: mark("a turn when you can, over days"),
}
TURN_SECONDS = {Pace.LIVE: 20, Pace.ASYNC: 2.5 * HOUR}
"""What a person's turn is taken to add to a game. A computer's adds nothing."""


def duration(language: Language, seconds: float) -> str:
    if seconds >= 2 * DAY or seconds == DAY:
        return language.span(round(seconds / DAY), "day")
    if seconds >= 2 * HOUR or seconds == HOUR:
        return language.span(round(seconds / HOUR), "hour")
    if seconds >= 2 * MINUTE or seconds == MINUTE:
        return language.span(round(seconds / MINUTE), "minute")
    return language.span(round(seconds), "second")


def game_length(language: Language, board: Board, pace: Pace, people: int) -> str:
    """`25 minutes`, `6 days`: rounded, since it is only an estimate."""
    seconds = typical_rounds(board) * people * TURN_SECONDS[pace]
    step = 5 * MINUTE if pace is Pace.LIVE else DAY
    return duration(language, max(1, round(seconds / step)) * step)


def deadline_length(language: Language, seconds: int | None) -> str:
    # Translators: No turn deadline: “Turn deadline: none”.
    return duration(language, seconds) if seconds else language.say("none")


def due(language: Language, moment: float | None) -> str | None:
    # Translators: {when} is written by Discord in the reader's language: “in 3 hours”.
    return language.say("due {when}", when=relative(moment)) if moment else None

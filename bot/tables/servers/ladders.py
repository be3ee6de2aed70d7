"""Which of a server's games a leaderboard counts."""

from datetime import UTC, date, datetime
from typing import NamedTuple


class Ladder(NamedTuple):
    board: str | None = None
    month: date | None = None
    """Its first day. A game belongs to the month, in UTC, in which it finished."""

    @property
    def key(self) -> str:
        """As stored. That of all games is empty."""
        if self == ALL_GAMES:
            return ""
        return f"{self.board or ''}@{self.month or ''}"


ALL_GAMES = Ladder()


def month_of(moment: float) -> date:
    return datetime.fromtimestamp(moment, UTC).date().replace(day=1)


def ladders_of(board: str, finished_at: float) -> list[Ladder]:
    month = month_of(finished_at)
    return [ALL_GAMES, Ladder(board), Ladder(month=month), Ladder(board, month)]

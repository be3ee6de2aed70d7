"""What finished games add up to, for a person and for a server."""

from collections.abc import Sequence
from typing import NamedTuple


class BoardRecord(NamedTuple):
    board: str
    games: int
    wins: int
    best: int | None
    mean: float | None
    """Like `best`, of the games that they played to the end."""
    abandoned: int = 0


class ComputerRecord(NamedTuple):
    """Games by the level of the strongest computer at the table."""

    level: str
    games: int
    wins: int


class Rivalry(NamedTuple):
    user: int
    name: str
    ahead: int
    behind: int
    level: int


class Stats(NamedTuple):
    boards: list[BoardRecord]
    completed: int
    tickets: int
    longest_path: int
    turn_seconds: float | None
    """The median over their latest games."""
    rivals: list[Rivalry]
    """Those they have met most often."""
    computers: Sequence[ComputerRecord] = ()


class Standing(NamedTuple):
    user: int
    name: str
    rating: float
    """OpenSkill's cautious estimate: the mean less three deviations."""
    games: int
    wins: int
    rank: int = 0
    """From 1, among everyone rated in the server."""

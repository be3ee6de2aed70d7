"""Limits how many threads one member can have the bot open."""

from typing import NamedTuple

from bot.tables.limits import THREADS_AN_HOUR
from bot.tables.model import HOUR


class Opening(NamedTuple):
    guild_id: int
    user: int
    at: float
    offer: int | None
    """The message whose button asked for it."""


class ThreadAllowance:
    """A thread outlasts its lobby, so no limit on tables bounds them. Only the last hour is remembered."""

    def __init__(self) -> None:
        self._recent: list[Opening] = []

    def next_at(self, guild_id: int, user: int, now: float) -> float | None:
        """When they may open another, if not now."""
        times = [each.at for each in self._of(guild_id, user) if 0 <= now - each.at < HOUR]
        return times[-THREADS_AN_HOUR] + HOUR if len(times) >= THREADS_AN_HOUR else None

    def is_repeat(self, opening: Opening) -> bool:
        offers = [each.offer for each in self._of(opening.guild_id, opening.user)]
        return opening.offer is not None and opening.offer in offers

    def take(self, opening: Opening) -> None:
        self._recent = [each for each in self._recent if 0 <= opening.at - each.at < HOUR]
        self._recent.append(opening)

    def give_back(self, opening: Opening) -> None:
        self._recent = [each for each in self._recent if each is not opening]

    def _of(self, guild_id: int, user: int) -> list[Opening]:
        return [each for each in self._recent if (each.guild_id, each.user) == (guild_id, user)]

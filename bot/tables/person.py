"""A person's own settings, and the arithmetic of their quiet hours."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta, timezone, tzinfo
from itertools import count
from zoneinfo import ZoneInfo

from msgspec import Struct


class Person(Struct, frozen=True, omit_defaults=True):
    zone: str = "UTC"
    """An IANA name, or a fixed offset such as `UTC+05:30`."""
    quiet: tuple[int, int] | None = None
    """When quiet hours start and end, in minutes after local midnight."""
    prefers_mention: bool = False
    dms: bool = True
    dms_closed: bool = False
    """Discord refused the last DM, so none is tried until the person next joins a table or uses the DM."""
    dm_channel: int | None = None
    tips_seen: frozenset[str] = frozenset()
    language: str = ""
    """The code of the one they chose, if any."""
    discord_locale: str = ""
    """As Discord last gave it. It comes only with a tap or a command, and a DM has neither."""

    @property
    def reachable_by_dm(self) -> bool:
        return self.dms and not self.dms_closed

    @property
    def tz(self) -> tzinfo:
        if self.zone[:4] in ("UTC+", "UTC-"):
            offset = timedelta(hours=int(self.zone[4:6]), minutes=int(self.zone[7:9]))
            return timezone(offset if self.zone[3] == "+" else -offset)
        return ZoneInfo(self.zone)

    def is_quiet(self, moment: float) -> bool:
        return self.awake_from(moment) > moment

    def awake_from(self, moment: float) -> float:
        """`moment`, or the end of the quiet hours that it falls in."""
        return self.after_waking(moment, 0)

    def after_waking(self, moment: float, seconds: float) -> float:
        """The instant by which `seconds` outside quiet hours have passed since `moment`."""
        for start, end in self._quiet_spells(moment):
            if moment + seconds < start:
                break
            if end > moment:
                seconds -= max(0, start - moment)
                moment = end
        return moment + seconds

    def _quiet_spells(self, moment: float) -> Iterator[tuple[float, float]]:
        """Each day's quiet hours from yesterday on. They follow the wall clock through daylight saving."""
        if self.quiet is None:
            return
        start, end = self.quiet
        today = datetime.combine(datetime.fromtimestamp(moment, self.tz).date(), time(), self.tz)
        for day in count(-1):
            begins = today + timedelta(days=day, minutes=start)
            ends = today + timedelta(days=day + (end < start), minutes=end)
            # Where a time happens twice or not at all, take the reading that keeps quiet longer.
            yield (
                min(begins.timestamp(), begins.replace(fold=1).timestamp()),
                max(ends.timestamp(), ends.replace(fold=1).timestamp()),
            )

"""The arithmetic of waking time, across midnight and daylight saving."""

import pytest

from bot.tables.model import HOUR
from bot.tables.person import Person
from tests.support.waiting import at

NIGHT = (23 * 60, 8 * 60)
BERLIN = Person("Europe/Berlin", NIGHT)


@pytest.mark.parametrize(
    ("person", "moment", "awake"),
    [
        (Person(), "2026-01-01T03:00Z", "2026-01-01T03:00Z"),
        (BERLIN, "2026-01-01T22:59+01:00", "2026-01-01T22:59+01:00"),
        (BERLIN, "2026-01-01T23:00+01:00", "2026-01-02T08:00+01:00"),
        (BERLIN, "2026-01-02T08:00+01:00", "2026-01-02T08:00+01:00"),
        (BERLIN, "2026-03-28T23:30+01:00", "2026-03-29T08:00+02:00"),
        (BERLIN, "2026-10-24T23:30+02:00", "2026-10-25T08:00+01:00"),
        (Person("UTC-03:30", NIGHT), "2026-01-01T02:00-03:30", "2026-01-01T08:00-03:30"),
        (Person("UTC", (9 * 60, 17 * 60)), "2026-01-01T12:00Z", "2026-01-01T17:00Z"),
        # 02:30 does not happen on the first of these nights, and happens twice on the second.
        (Person("Europe/Berlin", (0, 150)), "2026-03-29T01:00+01:00", "2026-03-29T03:30+02:00"),
        (Person("Europe/Berlin", (0, 150)), "2026-10-25T01:00+02:00", "2026-10-25T02:30+01:00"),
    ],
)
def test_quiet_hours_end_by_the_wall_clock(person, moment, awake):
    assert person.awake_from(at(moment)) == at(awake)
    assert person.is_quiet(at(moment)) == (moment != awake)


@pytest.mark.parametrize(
    ("moment", "hours", "then"),
    [
        ("2026-01-01T09:00+01:00", 8, "2026-01-01T17:00+01:00"),
        ("2026-01-01T20:00+01:00", 8, "2026-01-02T13:00+01:00"),
        ("2026-01-01T03:00+01:00", 31, "2026-01-03T09:00+01:00"),
        ("2026-03-28T20:00+01:00", 8, "2026-03-29T13:00+02:00"),
    ],
)
def test_only_waking_hours_are_counted(moment, hours, then):
    assert BERLIN.after_waking(at(moment), hours * HOUR) == at(then)

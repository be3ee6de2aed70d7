"""The records of a table. They are stored as JSON, so a new field needs a default."""

from bot.tables.model.occupant import (
    FORGOTTEN_NAME,
    Departure,
    Exit,
    Forfeit,
    HeldWait,
    Holder,
    Occupant,
    Remedy,
    Wait,
)
from bot.tables.model.options import CLOCKS, DAY, DEADLINES, HOUR, MINUTE, Options, Pace
from bot.tables.model.table import NOWHERE, Fixture, Home, Matter, Proposal, Seating, Status, Table

__all__ = [
    "CLOCKS",
    "DAY",
    "DEADLINES",
    "FORGOTTEN_NAME",
    "HOUR",
    "MINUTE",
    "NOWHERE",
    "Departure",
    "Exit",
    "Fixture",
    "Forfeit",
    "HeldWait",
    "Holder",
    "Home",
    "Matter",
    "Occupant",
    "Options",
    "Pace",
    "Proposal",
    "Remedy",
    "Seating",
    "Status",
    "Table",
    "Wait",
]

"""A plan as it is kept between turns: route keys and the player's wishes. It is secret, like the tickets."""

from enum import StrEnum

from msgspec import Struct


class Aim(StrEnum):
    FEWEST_TRAINS = "fewest_trains"
    MOST_POINTS = "most_points"


class Wishes(Struct, frozen=True, omit_defaults=True):
    """What the player has asked of the plan."""

    aim: Aim | None = None
    """None is fewest trains, until the player chooses or accepts a hint's longer way."""
    pinned: tuple[str, ...] = ()
    avoided: tuple[str, ...] = ()
    given_up: tuple[str, ...] = ()
    """The names of tickets that an accepted hint left out."""


class Cause(StrEnum):
    CUT = "cut"
    """A rival took one of its routes, or the city for one of its stations."""
    TAKEN_BACK = "taken_back"
    TICKETS = "tickets"
    OWN_MOVE = "own_move"
    """The player built something that was not in it."""
    ASKED = "asked"
    """The player chose an aim, or pinned or avoided a route."""
    HINT = "hint"
    LAST_TURN = "last_turn"


class Change(Struct, frozen=True, omit_defaults=True):
    """Why a plan changed, and how. Routes are keys."""

    cause: Cause
    until: int = 0
    """It is news while fewer turns than this have been played: to the end of the player's next turn."""
    lost: tuple[str, ...] = ()
    lost_cities: tuple[str, ...] = ()
    added: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    trains_before: int = 0


class Layout(Struct, frozen=True, omit_defaults=True):
    """What a plan builds. Routes are keys, and either half of a double route will do for the other."""

    routes: tuple[str, ...] = ()
    """For the tickets, and the pinned ones."""
    extras: tuple[str, ...] = ()
    """For their own points."""
    borrowed: tuple[str, ...] = ()
    stations: tuple[tuple[str, str], ...] = ()
    """Each city to build in, and the route that it borrows."""


class SavedPlan(Struct, frozen=True, omit_defaults=True):
    layout: Layout = Layout()
    wishes: Wishes = Wishes()
    tickets: tuple[str, ...] = ()
    """The names of those that it was made for."""
    built: tuple[str, ...] = ()
    """The seat's routes and stations when it was made."""
    change: Change | None = None
    asked: bool = False
    """The wishes are newer than the layout."""
    afresh: bool = False
    """And the next layout is to owe nothing to this one."""

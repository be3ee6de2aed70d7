"""What a button, a menu or a command asks for, and its form as a `custom_id`.

An id is `ttr:table:version:verb:argument…`, then `#n` if the message repeats it. Buttons stay in channels for
good, so verbs and their arguments are only ever added to.
"""

import re
from enum import StrEnum, auto
from typing import NamedTuple, TypeVar

from engine.cards import KINDS, Cards
from engine.words.language import languages

MAX_ID = 100

# Arguments that are words.
BLIND = "blind"
TWO_BLIND = "two"
KEEP_PLAN = "keep"
AND_MOVE = "move"
AUTOPILOT = "autopilot"
WAIT = "wait"
REMOVE = "remove"
AGAIN = "again"
QUIT = "quit"
AUTOMATIC = "auto"

_NO_OWNERS = "-"
_ID = re.compile(r"ttr:([0-9a-f]{1,15}):([0-9]{1,9}):([a-z_]+)((?::[^:#]*)*)(?:#[0-9]+)?")
# A city's name may hold the id's own punctuation, but never these private-use characters.
_HIDDEN, _SHOWN = str.maketrans(":#", "\ue000\ue001"), str.maketrans("\ue000\ue001", ":#")
_E = TypeVar("_E", bound=StrEnum)


class BadTap(ValueError):
    """An id or a value that this version of the bot never sent."""


class Verb(StrEnum):
    # The lobby.
    JOIN = auto()
    START = auto()
    ADD_COMPUTER = auto()
    COMPUTERS = auto()
    SET_COMPUTER = auto()
    COLORS = auto()
    SET_COLOR = auto()
    SET_BOARD = auto()
    SET_DECK = auto()
    SET_RULES = auto()
    SET_PLANNER = auto()
    SET_RATED = auto()
    SET_CLOCK = auto()
    SET_COVER = auto()
    LOBBY_PACE = auto()
    LOBBY_LEAVE = auto()
    DEADLINES = auto()
    DMS_OFF = auto()
    OPTIONS = auto()
    SEATS = auto()
    SET_SEATS = auto()
    SET_LOCK = auto()
    SET_AUTO_START = auto()
    INVITE = auto()
    SHOW_OUT = auto()
    # A server's tables, and its managers.
    NEW_THREAD = auto()
    SIT = auto()
    ADMIN_SETTINGS = auto()
    ADMIN_SET = auto()
    ADMIN_TABLES = auto()
    ADMIN_TABLE = auto()
    ADMIN_PAUSE = auto()
    ADMIN_RESUME = auto()
    ADMIN_ASK_END = auto()
    ADMIN_END = auto()
    ADMIN_MOVE = auto()
    ADMIN_ASK_REPLACE = auto()
    ADMIN_REPLACE = auto()
    ADMIN_BAR = auto()
    ADMIN_UNBAR = auto()
    ADMIN_RESULTS = auto()
    ADMIN_ASK_VOID = auto()
    ADMIN_VOID = auto()
    # The panel.
    PLAY = auto()
    HOME = auto()
    DRAW = auto()
    BUILD = auto()
    CITIES = auto()
    CITY = auto()
    STATIONS = auto()
    PRICE = auto()
    PICK = auto()
    PAY = auto()
    WITHDRAW = auto()
    TICKETS = auto()
    DRAW_TICKETS = auto()
    CHOOSE = auto()
    KEEP = auto()
    PASS = auto()
    UNDO = auto()
    PLAN = auto()
    HINT = auto()
    OFFER = auto()
    OFFER_RULES = auto()
    # Warehouses & Depots.
    SET_WAREHOUSE = auto()
    DEPOTS = auto()
    DEPOT = auto()
    PLACE_DEPOT = auto()
    # Changing the plan.
    AIM = auto()
    PINS = auto()
    PIN = auto()
    AVOID = auto()
    RELEASE = auto()
    ACCEPT = auto()
    # Queued moves.
    QUEUE = auto()
    QUEUE_PLAN = auto()
    QUEUE_FOLLOW = auto()
    QUEUE_ROUTE = auto()
    QUEUE_COLORS = auto()
    QUEUE_TAKE = auto()
    QUEUE_CANCEL = auto()
    # The table.
    MENU = auto()
    SET_PACE = auto()
    SET_DEADLINE = auto()
    SET_LANGUAGE = auto()
    PAUSE = auto()
    RESUME = auto()
    CARRY_ON = auto()
    NUDGE = auto()
    SNOOZE = auto()
    AWAY = auto()
    SET_AWAY = auto()
    BACK = auto()
    REMEDY = auto()
    SUBSTITUTE = auto()
    ASK_LEAVE = auto()
    LEAVE = auto()
    ASK_RESIGN = auto()
    RESIGN = auto()
    AGREE = auto()
    ASK_END = auto()
    VOTE = auto()
    END = auto()
    MOVE_HERE = auto()
    # Looking things up.
    BOARD = auto()
    BOARD_TEXT = auto()
    HISTORY = auto()
    RULES = auto()
    REMATCH = auto()
    REPLAY = auto()
    EXPORT = auto()
    REVIEW = auto()
    # A person's own.
    SETTINGS = auto()
    SET = auto()
    FORGET = auto()
    WHICH = auto()
    # Games with no channel.
    GUIDE = auto()
    SOLO_SET = auto()
    SOLO_START = auto()
    # Tournaments. The first argument is the tournament's id.
    EVENT_SIGN_UP = auto()
    EVENT_ASK_WITHDRAW = auto()
    EVENT_WITHDRAW = auto()
    EVENT_MINE = auto()
    EVENT_STANDINGS = auto()
    EVENT_START = auto()
    EVENT_ROUND = auto()
    EVENT_DROP = auto()
    EVENT_CANCEL = auto()
    # Commands with typed text, which become ids when the player is asked which game they mean.
    TYPED_JOIN = auto()
    TYPED_DRAW = auto()
    TYPED_CLAIM = auto()
    TYPED_STATION = auto()
    TYPED_DEPOT = auto()
    TYPED_TUNNEL = auto()
    TYPED_TICKETS = auto()
    TYPED_QUEUE = auto()
    TYPED_AWAY = auto()


class Tap(NamedTuple):
    verb: Verb
    args: tuple[str, ...] = ()
    table: int = 0
    """0 for none, or for the one that the channel or the person implies."""
    version: int = 0

    @property
    def custom_id(self) -> str:
        args = (arg.translate(_HIDDEN) for arg in self.args)
        return ":".join(("ttr", f"{self.table:x}", str(self.version), self.verb, *args))

    @classmethod
    def parse(cls, custom_id: str) -> "Tap":
        match = _ID.fullmatch(custom_id)
        if match is None:
            raise BadTap
        args = tuple(arg.translate(_SHOWN) for arg in match[4].split(":")[1:])
        return cls(one_of(Verb, match[3]), args, int(match[1], 16), int(match[2]))


def as_argument(text: str) -> str:
    """Typed text, without the characters that would end it in an id."""
    return text.replace(":", " ").replace("#", " ").strip()


def language_code(text: str) -> str:
    """Empty for `AUTOMATIC`."""
    if text == AUTOMATIC:
        return ""
    if text not in (each.code for each in languages()):
        raise BadTap
    return text


def one_of(kind: type[_E], text: str) -> _E:
    try:
        return kind(text)
    except ValueError:
        raise BadTap from None


def number(text: str, most: int) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text) or int(text) > most:
        raise BadTap
    return int(text)


def snowflake(text: str) -> int:
    """The id of a person, a role or a channel."""
    if not re.fullmatch(r"[1-9][0-9]{0,18}", text) or int(text) >= 2**63:
        raise BadTap
    return int(text)


def table_id(text: str) -> int:
    if not re.fullmatch(r"[0-9a-f]{1,15}", text):
        raise BadTap
    return int(text, 16)


def event_tap(verb: Verb, tournament_id: int, *args: object) -> Tap:
    """A tournament's id has the form of a table's."""
    return Tap(verb, (f"{tournament_id:x}", *map(str, args)))


def pack_cards(cards: Cards) -> str:
    return "".join(f"{held:x}" for held in cards)


def unpack_cards(text: str) -> Cards:
    if not re.fullmatch(f"[0-9a-f]{{{len(KINDS)}}}", text):
        raise BadTap
    return tuple(int(digit, 16) for digit in text)


def pack_indices(indices: tuple[int, ...]) -> str:
    return "".join(map(str, indices))


def unpack_indices(text: str, size: int) -> tuple[int, ...]:
    return tuple(sorted({number(digit, size - 1) for digit in text}))


def pack_owners(seats: tuple[int, ...]) -> str:
    """The warehouses that a claim takes. Never empty, which would leave the player still to be asked."""
    return pack_indices(seats) or _NO_OWNERS


def unpack_owners(text: str, seats: int) -> tuple[int, ...]:
    return () if text == _NO_OWNERS else unpack_indices(text, seats)

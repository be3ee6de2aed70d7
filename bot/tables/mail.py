"""Messages that a table owes. They say what to tell, and are worded from the table as it is when sent."""

from enum import StrEnum

from msgspec import Struct

CHANNEL = 0
"""The recipient that stands for the table's channel."""
PARENT = -1
"""The recipient that stands for the channel above a table's thread, or else for its own."""


class Occasion(StrEnum):
    TURN = "turn"
    REMINDER = "reminder"
    NUDGE = "nudge"
    LAST_ROUND = "last_round"
    RESULT = "result"
    QUEUE_STOPPED = "queue_stopped"
    AUTOPILOT = "autopilot"
    AUTOPILOT_ENDED = "autopilot_ended"
    REPLACED = "replaced"
    HOMELESS = "homeless"
    IDLE = "idle"
    OVERDUE = "overdue"
    MOVED = "moved"
    VACANCY = "vacancy"
    REMOVED = "removed"
    UNSEATED = "unseated"
    VOTE = "vote"


class Topic(StrEnum):
    OVERDUE = "overdue"
    WAITING_LONGER = "waiting_longer"
    COVERED = "covered"
    AUTOPILOT = "autopilot"
    AWAY = "away"
    BACK = "back"
    LEFT = "left"
    VACANCY = "vacancy"
    SUBSTITUTE = "substitute"
    UNDO = "undo"
    PAUSED = "paused"
    RESUMED = "resumed"
    PACE = "pace"
    DEADLINE = "deadline"
    VOTE = "vote"
    SOUGHT = "sought"
    TIMED_OUT = "timed_out"
    OUT_OF_TIME = "out_of_time"
    TERMS_ASKED = "terms_asked"
    PAUSE_ASKED = "pause_asked"
    PAUSE_AGREED = "pause_agreed"
    PAUSE_OVER = "pause_over"
    EXCUSED = "excused"
    DECLINED = "declined"
    IDLE = "idle"
    SHELVED = "shelved"
    RESTORED = "restored"
    FIXTURE = "fixture"
    INVITED = "invited"
    RULING = "ruling"


class Act(StrEnum):
    """What a moderator can do to a table."""

    PAUSE = "pause"
    RESUME = "resume"
    END = "end"
    MOVE = "move"
    REPLACE = "replace"
    VOID = "void"


class Ruling(Struct, frozen=True):
    act: Act
    moderator: int | None = None
    """None once they have asked to be forgotten."""


class Call(Struct, frozen=True):
    """One notification for one person."""

    user: int
    occasion: Occasion
    wait: int | None = None
    """The wait it is about. Once that is over, the call is dropped."""
    about: int | None = None
    """Someone else's seat, where it is about that."""


class BoardUpdate(Struct, frozen=True, tag="board"):
    """Bring the channel's lobby, board or result up to date."""

    new: bool = False
    """As a new message, not an edit."""
    calls: tuple[Call, ...] = ()


class BoardCheck(Struct, frozen=True, tag="board_check"):
    """Post the board again if it has been deleted."""


class PanelUpdate(Struct, frozen=True, tag="panel"):
    """Bring a person's DM panel up to date."""

    new: bool = False
    call: Call | None = None


class Notice(Struct, frozen=True, tag="notice"):
    """A line or two that notifies someone, by DM or by mention."""

    call: Call
    silent: bool = False


class News(Struct, frozen=True, tag="news"):
    """A silent announcement: in the channel, or by DM once that is lost."""

    topic: Topic
    seat: int | None = None
    by: int | None = None
    """The seat that brought it about."""
    ruling: Ruling | None = None


class CardUpdate(Struct, frozen=True, tag="card"):
    """Bring the table's card in the parent channel up to date."""


class SeatCall(Struct, frozen=True, tag="seat_call"):
    """Ping the server's role for open seats, if the lobby still has some."""


Mail = BoardUpdate | BoardCheck | PanelUpdate | Notice | News | CardUpdate | SeatCall


class Post(Struct, frozen=True):
    """A message that was sent and will be edited."""

    channel_id: int
    message_id: int
    sent_at: float
    turns: tuple[int, int] | None = None
    """A board tells the turns after the first of these, up to the second. None is a lobby or a panel."""
    picture: str = ""
    """The board that a lobby shows, or the name of a panel's map, so that an edit need not send it again."""
    notices: tuple[int, ...] = ()
    """Mentions posted under a live board, to be cleared away."""
    looked_at: float = 0
    """When the messages under a live board were last counted."""

"""Bounds what one player can make a table post in one turn."""

from bot.tables.denials import Denial, Denied
from bot.tables.draft import Draft
from bot.tables.limits import MOST_ANNOUNCEMENTS


def may_announce(draft: Draft, seat: int) -> bool:
    """Count one more announcement by this seat, unless it has made its last for this turn."""
    occupant = draft.table.seats[seat]
    if draft.table.has_rivals and occupant.announcements >= MOST_ANNOUNCEMENTS:
        return False
    occupant.announcements += 1
    return True


def count_announcement(draft: Draft, seat: int) -> None:
    if not may_announce(draft, seat):
        raise Denied(Denial.TOO_MANY_CHANGES, MOST_ANNOUNCEMENTS)


def reset_on_new_turn(draft: Draft) -> None:
    """A turn that is taken back and played again is not a new one."""
    table, played = draft.table, draft.game.public.turns_played
    if played > table.furthest_turn:
        table.furthest_turn = played
        for occupant in table.seats:
            occupant.announcements = occupant.undos = 0

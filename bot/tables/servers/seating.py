"""Who may sit down at a table, and who may change it."""

from bot.tables.denials import Denial, Denied
from bot.tables.model import Status, Table


def check_welcome(table: Table, user: int, hashed: str = "") -> None:
    """An invitation is to a lobby: a game under way may take a substitute from its channel."""
    seating = table.seating
    if user in seating.shut_out or (hashed in seating.shut_out_hashes and user not in seating.invited):
        raise Denied(Denial.SHUT_OUT)
    invitation_needed = seating.by_invitation and table.status is Status.LOBBY
    if invitation_needed and user not in seating.invited:
        raise Denied(Denial.NOT_INVITED)


def check_unlocked(table: Table, user: int) -> None:
    if table.locked:
        raise Denied(Denial.OPTIONS_LOCKED)
    if table.status is Status.LOBBY and table.seating.opener_only and user != table.opener:
        raise Denied(Denial.LOBBY_LOCKED)


def is_advertised(table: Table) -> bool:
    """Whether it has a seat to offer to the whole server."""
    return table.listed and not table.homeless and not table.seating.by_invitation and table.free_seats > 0


def drop_spent_guests(table: Table) -> None:
    """An id is kept no longer than it has a use."""
    if table.status is not Status.LOBBY:
        table.seating.invited = []
    if table.is_over:
        table.seating.shut_out, table.seating.shut_out_hashes = [], []

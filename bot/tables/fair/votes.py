"""Counts the votes to end a game."""

from bot.tables.draft import Draft
from bot.tables.fair import seats
from bot.tables.fair.rules import left_out_of_vote
from bot.tables.limits import VOTE_ROUNDS
from bot.tables.mail import Occasion
from bot.tables.model import Exit, Status


def count(draft: Draft) -> None:
    """End the game if the vote has passed. If it lacks only the absent, warn them."""
    table = draft.table
    if not table.end_votes:
        return
    if len(table.end_votes) >= table.votes_to_end:
        for seat, occupant in enumerate(table.seats):
            if occupant.user_id is not None and seat not in table.voters:
                seats.lose_place(draft, seat, Exit.ABSENT)
        seats.stop_early(draft)
        return
    if table.status is Status.SHELVED:
        # No timer runs, so a warning would have no end.
        return
    for seat in left_out_of_vote(table, table.end_votes):
        if not table.seats[seat].told_of_vote:
            table.seats[seat].told_of_vote = True
            seats.warn(draft, seat, Occasion.VOTE)


def lapse_if_old(draft: Draft) -> None:
    """Or whoever fell behind could take up a vote that was cast in a different game."""
    table = draft.table
    if draft.game.public.turns_played > table.vote_turn + VOTE_ROUNDS * len(table.seats):
        table.end_votes = []

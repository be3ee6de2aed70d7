"""Changes to a table as a whole: its pace, its deadline, pausing, ending, and where it lives."""

from msgspec.structs import replace

from bot.tables.changes import lobby
from bot.tables.denials import Denial, Denied
from bot.tables.draft import Draft
from bot.tables.mail import BoardUpdate, Call, News, Notice, Occasion, Topic
from bot.tables.model import Home, Options, Pace, Status
from bot.tables.servers.seating import check_unlocked
from bot.tables.timing.schedule import start_deadline


def set_pace(draft: Draft, user: int, pace: Pace) -> None:
    _set_options(draft, user, lobby.revised(draft.table.options, pace=pace))


def set_deadline(draft: Draft, user: int, seconds: int | None) -> None:
    _set_options(draft, user, replace(draft.table.options, deadline=seconds))


def pause(draft: Draft, user: int) -> None:
    seat = draft.playing_seat(user)
    if draft.table.paused:
        raise Denied(Denial.HELD if draft.table.held else Denial.PAUSED)
    draft.table.paused = True
    draft.announce(Topic.PAUSED, by=seat)


def resume(draft: Draft, user: int) -> None:
    """Carry on with a paused or a shelved game."""
    table, seat = draft.table, draft.seat_of(user)
    if not table.paused and table.status is not Status.SHELVED:
        raise Denied(Denial.NOT_PAUSED)
    # Once it is shelved, no moderator's list shows it.
    if table.held and table.status is Status.PLAYING:
        raise Denied(Denial.HELD)
    table.held = False
    table.status, table.paused, draft.present = Status.PLAYING, False, seat
    draft.announce(Topic.RESUMED, by=seat)


def carry_on(draft: Draft, user: int) -> None:
    """Show that someone still cares, which starts the idle count again."""
    if draft.table.status is Status.SHELVED:
        resume(draft, user)
    draft.seat_of(user)


def vote_to_end(draft: Draft, user: int, *, agree: bool = True) -> None:
    table, seat = draft.table, draft.seat_of(user)
    if not agree:
        table.end_votes = [voter for voter in table.end_votes if voter != seat]
    elif table.status is Status.LOBBY:
        check_unlocked(table, user)
        lobby.close(draft)
    else:
        fresh = seat not in table.end_votes
        table.end_votes = sorted({*table.end_votes, seat})
        if len(table.end_votes) >= table.votes_to_end or table.status is Status.SHELVED:
            end(draft, user)
        elif fresh:
            draft.post(News(Topic.VOTE, by=seat))


def end(draft: Draft, _user: int) -> None:
    """End it now. The caller has checked that a moderator is asking."""
    table = draft.table
    if table.is_over:
        raise Denied(Denial.OVER)
    if table.status is Status.LOBBY:
        lobby.close(draft)
    else:
        table.status, table.untold = Status.ENDED, True


def bring_board_down(draft: Draft, user: int) -> None:
    draft.seat_of(user)
    draft.table.homeless = False
    draft.post(BoardUpdate(new=True))


def move(draft: Draft, user: int, home: Home) -> None:
    draft.seat_of(user)
    if draft.table.status is Status.LOBBY:
        check_unlocked(draft.table, user)
    relocate(draft, user, home)
    bring_board_down(draft, user)
    carry_on(draft, user)


def relocate(draft: Draft, user: int, home: Home) -> None:
    table = draft.table
    if not table.has_channel:
        raise Denied(Denial.NO_CHANNEL)
    if home.guild_id != table.guild_id:
        raise Denied(Denial.OTHER_SERVER)
    if home.channel_id != table.channel_id:
        table.channel_id, table.channel_label, table.parent_id = home.channel_id, home.name, home.parent_id
        table.placed_at = draft.now
        for other in table.people:
            if other != user:
                draft.dm(other, Notice(Call(other, Occasion.MOVED), silent=True))
    table.homeless = False


def lose_home(draft: Draft, channel_id: int) -> None:
    """The bot can no longer post in `channel_id`. The game goes on by DM until someone moves it."""
    table = draft.table
    if table.homeless or table.channel_id != channel_id:
        return
    table.homeless = True
    if table.is_open:
        for occupant in table.seats:
            if occupant.user_id is not None:
                # The loss often comes to light as a turn is announced, and that notice is sounding too.
                draft.dm(
                    occupant.user_id,
                    Notice(Call(occupant.user_id, Occasion.HOMELESS), silent=bool(occupant.wait)),
                )


def _set_options(draft: Draft, user: int, options: Options) -> None:
    table, seat = draft.table, draft.seat_of(user)
    check_unlocked(table, user)
    before, table.options = table.options, options
    if table.status is Status.LOBBY:
        return
    if options.pace != before.pace:
        draft.announce(Topic.PACE, by=seat)
    if options.deadline != before.deadline:
        for each in range(len(table.seats)):
            start_deadline(draft, each)
        draft.announce(Topic.DEADLINE, by=seat)

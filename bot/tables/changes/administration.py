"""Changes to a table as a whole: its pace, its deadline, pausing, ending, and where it lives."""

from msgspec.structs import replace

from bot.tables.changes import agreement, lobby
from bot.tables.denials import Denial, Denied
from bot.tables.draft import Draft
from bot.tables.fair import noise, rules, seats, time_off, votes
from bot.tables.mail import BoardUpdate, Call, News, Notice, Occasion, Topic
from bot.tables.model import Home, Matter, Options, Pace, Proposal, Status
from bot.tables.servers.seating import check_unlocked


def set_pace(draft: Draft, user: int, pace: Pace) -> None:
    _set_options(draft, user, lobby.revised(draft.table.options, pace=pace))


def set_deadline(draft: Draft, user: int, seconds: int | None) -> None:
    _set_options(draft, user, replace(draft.table.options, deadline=seconds))


def set_language(draft: Draft, user: int, code: str) -> None:
    """It costs nobody anything, since each reads their own screens in their own, so it needs no agreement."""
    table, seat = draft.table, draft.seat_of(user)
    check_unlocked(table, user)
    if code == table.options.language:
        return
    if table.status is not Status.LOBBY:
        noise.count_announcement(draft, seat)
        draft.post(BoardUpdate())
    table.options = replace(table.options, language=code)


def pause(draft: Draft, user: int) -> None:
    """On the player's own allowance, unless everyone agrees. With none left, it only asks them."""
    table, seat = draft.table, draft.playing_seat(user)
    table.check_not_in_event()
    if table.paused:
        raise Denied(Denial.HELD if table.held else Denial.PAUSED)
    time_off.check_not_overdue(draft, seat)
    proposal = Proposal(table.revision, Matter.PAUSE, seat, [seat])
    costs = rules.pause_costs_time(table)
    if costs and not rules.time_off_left(table, seat, draft.now):
        if table.locked:
            raise Denied(Denial.NO_TIME_OFF)
        agreement.ask_everyone(draft, proposal)
        return
    noise.count_announcement(draft, seat)
    if costs:
        time_off.start_charging_pause(draft, seat)
        if not table.locked:
            agreement.propose(draft, proposal)
    table.paused = True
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
    time_off.stop_charging_pause(draft)
    table.status, table.paused, draft.present = Status.PLAYING, False, seat
    draft.announce(Topic.RESUMED, by=seat)


def carry_on(draft: Draft, user: int) -> None:
    """Show that someone still cares, which starts the idle count again."""
    if draft.table.status is Status.SHELVED:
        resume(draft, user)
    draft.seat_of(user)


def vote_to_end(draft: Draft, user: int, *, agree: bool = True) -> None:
    table, seat = draft.table, draft.seat_of(user)
    table.check_not_in_event()
    if not agree:
        table.end_votes = [voter for voter in table.end_votes if voter != seat]
    elif table.status is Status.LOBBY:
        check_unlocked(table, user)
        lobby.close(draft)
    else:
        _cast_vote(draft, seat)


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
    table, seat = draft.table, draft.seat_of(user)
    if table.status is Status.LOBBY:
        check_unlocked(table, user)
    elif not table.homeless and home.channel_id != table.channel_id:
        noise.count_announcement(draft, seat)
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


def _cast_vote(draft: Draft, seat: int) -> None:
    table = draft.table
    if rules.may_end_alone(table, seat, draft.game.public.waiting_on):
        seats.stop_early(draft)
        return
    fresh = seat not in table.end_votes
    if not table.end_votes:
        table.vote_turn = draft.game.public.turns_played
    table.end_votes = sorted({*table.end_votes, seat})
    votes.count(draft)
    if fresh and not table.is_over and noise.may_announce(draft, seat):
        draft.post(News(Topic.VOTE, by=seat))


def _set_options(draft: Draft, user: int, options: Options) -> None:
    table, seat = draft.table, draft.seat_of(user)
    check_unlocked(table, user)
    if table.status is Status.LOBBY:
        table.options = options
    elif options != table.options:
        _change_terms(draft, seat, options)


def _change_terms(draft: Draft, seat: int, options: Options) -> None:
    table = draft.table
    time_off.check_not_overdue(draft, seat)
    if rules.needs_agreement(table, options):
        if table.status is Status.SHELVED:
            raise Denied(Denial.SHELVED)
        proposal = Proposal(table.revision, Matter.TERMS, seat, [seat], options.pace, options.deadline)
        agreement.ask_everyone(draft, proposal)
    else:
        noise.count_announcement(draft, seat)
        # Nobody has agreed to have their turns played for them at a deadline that they did not choose.
        agreement.apply_terms(draft, replace(options, cover=table.covers_turns and options.cover), seat)

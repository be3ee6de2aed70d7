"""People who are slow, away or gone, and the people who stand in for them."""

from bot.tables.changes import lobby
from bot.tables.denials import Denial, Denied
from bot.tables.draft import Alarm, Draft
from bot.tables.mail import BoardUpdate, Call, News, Notice, Occasion, PanelUpdate, Topic
from bot.tables.model import DAY, Departure, Exit, Forfeit, Holder, Remedy, Status, Table
from bot.tables.timing.schedule import end_wait, start_deadline

LONGEST_AWAY = 28 * DAY


def go_away(draft: Draft, user: int, until: float | None, *, autopilot: bool) -> Departure:
    """Be away, with the computer playing or with the game waiting. Only autopilot can be open-ended."""
    seat = draft.playing_seat(user)
    allowed = autopilot if until is None else draft.now < until <= draft.now + LONGEST_AWAY + DAY
    if not allowed:
        raise Denied(Denial.AWAY_TOO_LONG, LONGEST_AWAY // DAY)
    occupant = draft.table.seats[seat]
    had_orders = seat in draft.queues and bool(draft.queues[seat].orders)
    occupant.away_until, occupant.away_since, occupant.vacant = until, draft.now, False
    draft.clear(Alarm.RETURN, seat=seat)
    if until is not None:
        draft.set(Alarm.RETURN, until, seat, elastic=False)
    if autopilot:
        _engage_autopilot(draft, seat, imposed=False)
    else:
        occupant.autopilot_from = None
    draft.announce(Topic.AUTOPILOT if autopilot else Topic.AWAY, seat, seat)
    return Departure(queue_dropped=autopilot and had_orders, game_goes_on=draft.table.running)


def come_back(draft: Draft, user: int) -> int | None:
    """Take one's own seat back. Gives the turn on which autopilot took over, if it had.

    After autopilot has ended on its date, this gives that turn once more, for the same report.
    """
    seat = draft.playing_seat(user)
    occupant = draft.table.seats[seat]
    unreported, occupant.unreported = occupant.unreported, None
    if not (occupant.autopilot or occupant.away_until or occupant.vacant):
        if unreported is None:
            raise Denied(Denial.ALREADY_SEATED)
        return unreported[0]
    since, draft.present = occupant.autopilot_from, seat
    welcome_back(draft, seat)
    return since


def end_absence_if_due(draft: Draft, seat: int) -> None:
    """The timer for a return has rung, which it does early if the clock has been set back."""
    occupant = draft.table.seats[seat]
    if occupant.away_until is None or occupant.user_id is None:
        return
    if occupant.away_until > draft.now + LONGEST_AWAY + DAY:
        # Only a wrong clock gives such a date, so the length of the absence is all that can be kept.
        length = min(LONGEST_AWAY, occupant.away_until - occupant.away_since)
        occupant.away_since, occupant.away_until = draft.now, draft.now + length
        draft.post(BoardUpdate())
    if occupant.away_until > draft.now + 1:
        draft.set(Alarm.RETURN, occupant.away_until, seat, elastic=False)
        return
    since, played = occupant.autopilot_from, draft.game.public.turns_played
    welcome_back(draft, seat)
    if since is not None and played > since:
        occupant.unreported = (since, played)
        # Silent, since their next turn will sound.
        report = Notice(Call(occupant.user_id, Occasion.AUTOPILOT_ENDED), silent=True)
        if draft.person(occupant.user_id).reachable_by_dm:
            draft.dm(occupant.user_id, report)
        else:
            draft.post(report)


def welcome_back(draft: Draft, seat: int) -> None:
    occupant = draft.table.seats[seat]
    occupant.autopilot_from = occupant.away_until = None
    occupant.vacant = occupant.covered = False
    draft.clear(Alarm.RETURN, seat=seat)
    draft.announce(Topic.BACK, seat)


def remedy(draft: Draft, user: int, seat: int, choice: Remedy) -> None:
    mine, seats = draft.playing_seat(user), draft.table.seats
    occupant = seats[seat] if 0 <= seat < len(seats) else None
    if occupant is None or occupant.user_id is None:
        raise Denied(Denial.NOT_OVERDUE)
    if not (
        (choice is Remedy.SUBSTITUTE and occupant.abandoned) or (occupant.wait and occupant.wait.overdue)
    ):
        raise Denied(Denial.NOT_OVERDUE)
    if choice is Remedy.SUBSTITUTE and draft.table.homeless:
        raise Denied(Denial.HOMELESS)
    if seat == mine and choice is Remedy.WAIT:
        raise Denied(Denial.OWN_DEADLINE)
    match choice:
        case Remedy.WAIT:
            start_deadline(draft, seat)
            draft.post(News(Topic.WAITING_LONGER, seat, mine))
        case Remedy.ONE_TURN:
            occupant.covered = True
            draft.post(News(Topic.COVERED, seat, mine))
        case Remedy.AUTOPILOT:
            _engage_autopilot(draft, seat, imposed=seat != mine)
            if seat != mine:
                draft.dm(occupant.user_id, Notice(Call(occupant.user_id, Occasion.AUTOPILOT), silent=True))
            draft.announce(Topic.AUTOPILOT, seat, mine)
        case Remedy.SUBSTITUTE if not occupant.vacant:
            occupant.vacant = True
            draft.post(News(Topic.VACANCY, seat, mine))
            if seat != mine:
                draft.notify(Call(occupant.user_id, Occasion.VACANCY))


def substitute(draft: Draft, user: int, name: str, seat: int | None = None) -> None:
    """Sit down in a vacant seat, or in any that will do if `seat` is None."""
    table = draft.table
    if table.is_over:
        raise Denied(Denial.OVER)
    if table.seat_of(user) is not None:
        raise Denied(Denial.ALREADY_SEATED)
    vacant = [each for each, occupant in enumerate(table.seats) if occupant.vacant and seat in (None, each)]
    held = [each for each, occupant in enumerate(table.seats) if user in occupant.holders]
    allowed = [each for each in vacant if held in ([], [each])]
    if not allowed:
        raise Denied(Denial.HELD_ANOTHER_SEAT if vacant else Denial.NO_VACANCY)
    seat, occupant = allowed[0], table.seats[allowed[0]]
    if occupant.user_id is not None:
        draft.dm(occupant.user_id, Notice(Call(occupant.user_id, Occasion.REPLACED), silent=True))
    lose_place(draft, seat, Exit.REPLACED)
    _vacate(draft, seat)
    occupant.user_id, occupant.name, occupant.vacant = user, name, False
    occupant.seen = draft.game.public.turns_played
    occupant.holders = [*(holder for holder in occupant.holders if holder != user), user]
    occupant.substituted |= not held
    draft.present = seat
    draft.dm(user, PanelUpdate(new=True))
    draft.announce(Topic.SUBSTITUTE, seat)


def leave(draft: Draft, user: int) -> None:
    """Give a seat up: in a game, to the computer. The table closes behind its last person."""
    table, seat = draft.table, draft.seat_of(user)
    if table.status is Status.LOBBY:
        del table.seats[seat]
        if not table.people:
            lobby.close(draft)
        return
    if len(table.people) > 1:
        lose_place(draft, seat, Exit.LEFT)
        _vacate(draft, seat)
        draft.announce(Topic.LEFT, seat)
        return
    stop_early(draft)
    # The last person keeps a result that the others have conceded.
    if table.status is Status.ENDED:
        _vacate(draft, seat)


def forfeit(draft: Draft, user: int, how: Exit = Exit.REMOVED) -> None:
    """Put `user` out of a game, in last place. If that leaves one player, the game ends there."""
    table, seat = draft.table, draft.seat_of(user)
    if table.status is Status.LOBBY:
        raise Denied(Denial.NOT_STARTED)
    lose_place(draft, seat, how)
    if ends_without(table, seat):
        stop_early(draft)
        return
    _vacate(draft, seat)
    table.seats[seat].vacant = False
    draft.announce(Topic.LEFT, seat)


def ends_without(table: Table, seat: int) -> bool:
    """Whether a resignation from this seat would leave no person, or nobody for the last one to play."""
    others = [each.holder for other, each in enumerate(table.seats) if other != seat]
    return Holder.PERSON not in others or others.count(Holder.PERSON) + others.count(Holder.COMPUTER) < 2


def lose_place(draft: Draft, seat: int, how: Exit) -> None:
    """Record that the seat's person forfeits, if they started in it and had a person to lose to."""
    table, occupant = draft.table, draft.table.seats[seat]
    if table.contested and occupant.user_id is not None and not (occupant.forfeit or occupant.substituted):
        order = sum(each.forfeit is not None for each in table.seats)
        occupant.forfeit = Forfeit(how, occupant.user_id, occupant.name, order)


def stop_early(draft: Draft) -> None:
    """End a game where it stands. It counts if anyone has forfeited it."""
    table = draft.table
    table.status = Status.FINISHED if any(each.forfeit for each in table.seats) else Status.ENDED
    table.untold = True


def _vacate(draft: Draft, seat: int) -> None:
    table, occupant = draft.table, draft.table.seats[seat]
    occupant.user_id = occupant.autopilot_from = occupant.away_until = occupant.unreported = None
    occupant.vacant, occupant.covered, occupant.turn_seconds = True, False, []
    end_wait(draft, seat)
    draft.clear(Alarm.RETURN, seat=seat)
    draft.queues.pop(seat, None)
    draft.plans.pop(seat, None)
    table.end_votes = [voter for voter in table.end_votes if voter != seat]
    if table.undo_seat == seat:
        draft.undo = table.undo_seat = None


def _engage_autopilot(draft: Draft, seat: int, *, imposed: bool) -> None:
    occupant = draft.table.seats[seat]
    occupant.imposed, occupant.unreported, occupant.at_fault = imposed, None, True
    if not occupant.autopilot:
        occupant.autopilot_from = draft.game.public.turns_played
    draft.queues.pop(seat, None)

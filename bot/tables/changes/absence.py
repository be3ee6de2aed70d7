"""People who are slow, away or gone, and the people who stand in for them."""

from bot.tables.changes import agreement, lobby
from bot.tables.denials import Denial, Denied
from bot.tables.draft import Alarm, Draft
from bot.tables.fair import noise, rules, seats, time_off
from bot.tables.mail import BoardUpdate, Call, News, Notice, Occasion, PanelUpdate, Topic
from bot.tables.model import DAY, Departure, Exit, Matter, Proposal, Remedy, Status
from bot.tables.timing.waits import start_deadline

LONGEST_AWAY = 28 * DAY


def go_away(draft: Draft, user: int, until: float | None, *, autopilot: bool) -> Departure:
    """Be away, with the computer playing or with the game waiting. Only autopilot can be open-ended."""
    seat = draft.playing_seat(user)
    allowed = autopilot if until is None else draft.now < until <= draft.now + LONGEST_AWAY + DAY
    if not allowed:
        raise Denied(Denial.AWAY_TOO_LONG, LONGEST_AWAY // DAY)
    occupant = draft.table.seats[seat]
    had_orders = seat in draft.queues and bool(draft.queues[seat].orders)
    noise.count_announcement(draft, seat)
    seats.end_absence(draft, seat)
    if autopilot:
        _choose_autopilot(draft, seat)
    elif until is not None:
        draft.table.check_not_in_event()
        time_off.charge_absence(draft, seat, until)
        occupant.autopilot_from = None
    seats.show_up(draft, seat)
    occupant.away_until, occupant.away_since = until, draft.now
    if until is not None:
        draft.set(Alarm.RETURN, until, seat, elastic=False)
    draft.announce(Topic.AUTOPILOT if autopilot else Topic.AWAY, seat, seat)
    return Departure(queue_dropped=autopilot and had_orders, game_goes_on=draft.table.running)


def come_back(draft: Draft, user: int) -> int | None:
    """Take one's own seat back. Gives the turn on which autopilot took over, if it had.

    After autopilot has ended on its date, this gives that turn once more, for the same report.
    """
    seat = draft.playing_seat(user)
    occupant = draft.table.seats[seat]
    unreported, occupant.unreported = occupant.unreported, None
    if not (occupant.autopilot or occupant.away_until):
        time_off.check_not_overdue(draft, seat)
    if not (occupant.autopilot or occupant.away_until or occupant.vacant or occupant.answer_by):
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
    seats.end_absence(draft, seat)
    # Someone late answers a warning only by moving.
    if not occupant.overdue:
        seats.show_up(draft, seat)
    occupant.autopilot_from = None
    occupant.covered &= draft.table.covers_turns
    draft.announce(Topic.BACK, seat)


def remedy(draft: Draft, user: int, seat: int, choice: Remedy) -> None:
    mine, table = draft.playing_seat(user), draft.table
    table.check_not_in_event()
    occupant = table.seats[seat] if 0 <= seat < len(table.seats) else None
    if occupant is None or occupant.user_id is None:
        raise Denied(Denial.NOT_OVERDUE)
    if not (
        (choice is Remedy.SUBSTITUTE and occupant.abandoned) or (occupant.wait and occupant.wait.overdue)
    ):
        raise Denied(Denial.NOT_OVERDUE)
    if choice is Remedy.SUBSTITUTE and table.homeless:
        raise Denied(Denial.HOMELESS)
    if seat == mine and choice is Remedy.WAIT:
        raise Denied(Denial.OWN_DEADLINE)
    match choice:
        case Remedy.WAIT:
            noise.count_announcement(draft, mine)
            start_deadline(draft, seat)
            draft.post(News(Topic.WAITING_LONGER, seat, mine))
        case Remedy.ONE_TURN if not occupant.covered:
            occupant.covered = True
            draft.post(News(Topic.COVERED, seat, mine))
        case Remedy.AUTOPILOT if seat == mine:
            go_away(draft, user, None, autopilot=True)
        case Remedy.AUTOPILOT if not occupant.autopilot:
            # Or a rival could play the game out while they slept, and so put them last.
            seats.engage_autopilot(draft, seat, imposed=True, at_fault=occupant.missing)
            seats.warn(draft, seat, Occasion.AUTOPILOT)
            draft.announce(Topic.AUTOPILOT, seat, mine)
        case Remedy.SUBSTITUTE if not occupant.vacant:
            _seek_substitute(draft, seat, mine)


def substitute(
    draft: Draft, user: int, name: str, seat: int | None = None, fingerprint: str | None = None
) -> None:
    """Sit down in a vacant seat, or in any that will do if `seat` is None. `fingerprint` is the user's."""
    table = draft.table
    if table.is_over:
        raise Denied(Denial.OVER)
    if table.seat_of(user) is not None:
        raise Denied(Denial.ALREADY_SEATED)
    vacant = [each for each, occupant in enumerate(table.seats) if occupant.vacant and seat in (None, each)]
    held = [
        each
        for each, occupant in enumerate(table.seats)
        if user in occupant.holders or fingerprint in occupant.fingerprints
    ]
    allowed = [each for each in vacant if held in ([], [each])]
    if not allowed:
        raise Denied(Denial.HELD_ANOTHER_SEAT if vacant else Denial.NO_VACANCY)
    seat, occupant = allowed[0], table.seats[allowed[0]]
    if occupant.user_id is not None:
        draft.dm(occupant.user_id, Notice(Call(occupant.user_id, Occasion.REPLACED), silent=True))
    seats.lose_place(draft, seat, Exit.REPLACED)
    seats.vacate(draft, seat)
    occupant.user_id, occupant.name, occupant.vacant = user, name, False
    if held:
        noise.count_announcement(draft, seat)
    else:
        occupant.substituted, occupant.held = True, None
    occupant.seen = draft.game.public.turns_played
    occupant.holders = [*(holder for holder in occupant.holders if holder != user), user]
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
    if table.fixture is not None:
        forfeit(draft, user, Exit.LEFT)
        return
    if len(table.people) > 1:
        seats.lose_place(draft, seat, Exit.LEFT)
        seats.vacate(draft, seat)
        draft.announce(Topic.LEFT, seat)
        return
    seats.stop_early(draft)
    # The last person keeps a result that the others have conceded.
    if table.status is Status.ENDED:
        seats.vacate(draft, seat)


def resign(draft: Draft, user: int) -> None:
    """Concede. With no place to lose, or nobody to lose it to, it is the same as leaving."""
    table = draft.table
    if len(table.people) > 1 and rules.has_a_place_to_lose(table, draft.seat_of(user)):
        forfeit(draft, user, Exit.RESIGNED)
    else:
        leave(draft, user)


def forfeit(draft: Draft, user: int, how: Exit = Exit.REMOVED) -> None:
    """Put `user` out of a game, in last place. If that leaves one player, the game ends there."""
    table, seat = draft.table, draft.seat_of(user)
    if table.status is Status.LOBBY:
        raise Denied(Denial.NOT_STARTED)
    seats.lose_place(draft, seat, how)
    if rules.ends_without(table, seat):
        seats.stop_early(draft)
        return
    seats.vacate(draft, seat)
    table.seats[seat].vacant = False
    draft.announce(Topic.LEFT, seat)


def _choose_autopilot(draft: Draft, seat: int) -> None:
    table = draft.table
    seats.engage_autopilot(draft, seat, imposed=False, at_fault=True)
    if len(table.people) > 1 and rules.has_a_place_to_lose(table, seat):
        missed = table.seats[seat].missed_turns
        agreement.propose(
            draft, Proposal(table.revision, Matter.AUTOPILOT, seat, [seat], missed_turns=missed)
        )


def _seek_substitute(draft: Draft, seat: int, by: int) -> None:
    occupant = draft.table.seats[seat]
    if seat == by or occupant.missing:
        seats.offer_seat(draft, seat, by)
    elif occupant.sought_by is None:
        occupant.sought_by = by
        seats.warn(draft, seat, Occasion.VACANCY)
        draft.post(News(Topic.SOUGHT, seat, by))

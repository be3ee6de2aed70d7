"""Works out, after any change to a table, who must be told and which timers should run."""

from bot.tables.draft import Alarm, Draft
from bot.tables.mail import CHANNEL, Board, Call, Notice, Occasion, Panel
from bot.tables.model import DAY, HOUR, Pace, Status, Wait
from engine.phases import Opening, TurnStart

LOBBY_LIFE = 3 * DAY
LIVE_IDLE = 90
FIRST_REMINDER = 8 * HOUR
"""Of waking time."""
IDLE_WARNING = 30 * DAY
SHELVE_AFTER_WARNING = 3 * DAY


def settle(draft: Draft, *, by_person: bool) -> None:
    table = draft.table
    if table.status is Status.LOBBY:
        if by_person:
            draft.set(Alarm.EXPIRE, draft.now + LOBBY_LIFE)
            draft.post(Board())
        return
    if table.status is not Status.PLAYING:
        _wind_up(draft)
        return
    if by_person:
        draft.clear(Alarm.EXPIRE, Alarm.SHELVE)
        draft.set(Alarm.WARN, draft.now + IDLE_WARNING)
    if automatic_seat(draft) is not None:
        # The channel hears of the whole run at once, when it reaches a person.
        draft.set(Alarm.MOVE, draft.now, elastic=False)
        if (CHANNEL, Board()) in draft.owed:
            draft.owed = [each for each in draft.owed if each != (CHANNEL, Board())]
            table.untold = True
        return
    draft.clear(Alarm.MOVE)
    _tell(draft, _begin_waits(draft))


def automatic_seat(draft: Draft) -> int | None:
    """A seat whose move the computer or its queue should make now."""
    if not draft.table.running:
        return None
    public = draft.game.public
    for place in public.waiting_on:
        seat, queue = draft.table.seats[place], draft.queues.get(place)
        if not seat.attended or seat.covered or (queue and queue.orders and public.phase == TurnStart()):
            return place
    return None


def end_wait(draft: Draft, place: int) -> None:
    draft.table.seats[place].wait = None
    draft.clear(Alarm.CALL, Alarm.REMIND, Alarm.DEADLINE, seat=place)


def start_deadline(draft: Draft, place: int) -> None:
    table = draft.table
    draft.clear(Alarm.DEADLINE, seat=place)
    if wait := table.seats[place].wait:
        wait.overdue = False
        if table.options.deadline and len(table.people) > 1:
            draft.set(Alarm.DEADLINE, draft.now + table.options.deadline, place)


def _begin_waits(draft: Draft) -> list[Call]:
    """Start waiting for the people whose move it now is, and stop waiting for the rest."""
    table = draft.table
    waiting = draft.game.public.waiting_on if table.running else ()
    calls = []
    for place, seat in enumerate(table.seats):
        if place not in waiting or seat.user_id is None or seat.away_until is not None:
            end_wait(draft, place)
            continue
        if seat.wait is None:
            seat.wait = Wait(table.revision, draft.uptime)
            if place == draft.present:
                draft.dm(seat.user_id, Panel())
            else:
                calls.append(Call(seat.user_id, Occasion.TURN, seat.wait.id))
            draft.set(Alarm.REMIND, draft.person(seat.user_id).after_waking(draft.now, FIRST_REMINDER), place)
            # Alone against computers, a player who stops to think keeps nobody waiting.
            if table.options.pace is Pace.LIVE and len(table.people) > 1:
                draft.set(Alarm.CALL, draft.now + LIVE_IDLE, place)
        # Also for a wait that began while its person was alone at the table.
        if not seat.wait.overdue and Alarm.DEADLINE.of(place) not in draft.timers:
            start_deadline(draft, place)
    return calls


def _tell(draft: Draft, calls: list[Call]) -> None:
    table, public = draft.table, draft.game.public
    live = table.options.pace is Pace.LIVE
    dealt = table.untold and isinstance(public.phase, Opening)
    mentions = []
    for call in calls:
        by_dm = not live and draft.hears_by_dm(call.user)
        draft.dm(call.user, Panel(new=dealt or not live, call=call if by_dm else None))
        if not live and not by_dm:
            mentions.append(call)
    if public.turns_left is not None and not table.last_round_told:
        table.last_round_told = True
        # A turn notice at async pace already says that it is the last round.
        for user in table.people:
            if live or all(call.user != user for call in calls):
                call = Call(user, Occasion.LAST_ROUND)
                if draft.hears_by_dm(user):
                    draft.dm(user, Notice(call))
                else:
                    mentions.append(call)
    if table.untold or mentions:
        draft.post(Board(new=dealt or not live or bool(mentions), calls=tuple(mentions)))
    table.untold = False


def _wind_up(draft: Draft) -> None:
    table = draft.table
    draft.timers.clear()
    draft.queues.clear()
    for seat in table.seats:
        seat.wait = seat.away_until = None
    if table.is_over and table.untold:
        table.untold, draft.undo = False, None
        calls = [Call(user, Occasion.RESULT) for user in table.people]
        for call in calls:
            by_dm = draft.hears_by_dm(call.user)
            draft.dm(call.user, Panel(new=by_dm, call=call if by_dm else None))
        draft.post(Board(new=True, calls=tuple(call for call in calls if not draft.hears_by_dm(call.user))))

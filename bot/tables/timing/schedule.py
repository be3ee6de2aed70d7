"""Works out, after any change to a table, who must be told and which timers should run."""

from bot.tables.draft import Alarm, Draft
from bot.tables.limits import GUIDED_GAME_LIFE, IDLE_WARNING, KEPT_WITHOUT_CHANNEL
from bot.tables.mail import CHANNEL, BoardUpdate, Call, Notice, Occasion, PanelUpdate
from bot.tables.model import DAY, Pace, Status
from bot.tables.servers import card, seating
from bot.tables.timing.waits import begin_wait, hold_wait, set_live_call, start_deadline, take_notice
from engine.phases import Opening, TurnStart

LOBBY_LIFE = 3 * DAY


def settle(draft: Draft, *, by_person: bool) -> None:
    table = draft.table
    seating.drop_spent_guests(table)
    card.keep_current(draft)
    if table.status is Status.LOBBY:
        if by_person:
            draft.set(Alarm.EXPIRE, draft.now + LOBBY_LIFE)
            draft.post(BoardUpdate())
        return
    if table.status is not Status.PLAYING:
        _wind_up(draft)
        return
    if by_person and table.guided:
        draft.set(Alarm.DELETE, draft.now + GUIDED_GAME_LIFE)
    elif by_person and table.fixture is None:
        # A tournament's game is never shelved: its turns are covered, and it has a time limit.
        draft.clear(Alarm.EXPIRE, Alarm.SHELVE, Alarm.DELETE)
        draft.set(Alarm.WARN, draft.now + IDLE_WARNING)
    if automatic_seat(draft) is not None:
        # The channel hears of the whole run at once, when it reaches a person.
        draft.set(Alarm.MOVE, draft.now, elastic=False)
        if (CHANNEL, BoardUpdate()) in draft.owed:
            draft.owed = [each for each in draft.owed if each != (CHANNEL, BoardUpdate())]
            table.untold = True
        return
    draft.clear(Alarm.MOVE)
    _tell(draft, _begin_waits(draft))


def automatic_seat(draft: Draft) -> int | None:
    """A seat whose move the computer or its queue should make now."""
    if not draft.table.running:
        return None
    public = draft.game.public
    for seat in public.waiting_on:
        occupant, queue = draft.table.seats[seat], draft.queues.get(seat)
        if (
            not occupant.attended
            or occupant.covered
            or (queue and queue.orders and public.phase == TurnStart())
        ):
            return seat
    return None


def _begin_waits(draft: Draft) -> list[Call]:
    """Start waiting for the people whose move it now is, and stop waiting for the rest."""
    table = draft.table
    waiting = draft.game.public.waiting_on if table.running else ()
    live = table.options.pace is Pace.LIVE
    calls = []
    for seat, occupant in enumerate(table.seats):
        user = occupant.user_id
        if seat not in waiting or user is None or occupant.away_until is not None:
            hold_wait(draft, seat)
            continue
        is_new = occupant.wait is None
        wait = occupant.wait or begin_wait(draft, seat, user)
        # Also for a wait that began while its person was alone at the table.
        if not (wait.overdue or wait.untimed or Alarm.DEADLINE.of(seat) in draft.timers):
            start_deadline(draft, seat)
        if not is_new:
            continue
        if seat != draft.present and (live or take_notice(draft, wait, user)):
            calls.append(Call(user, Occasion.TURN, wait.id))
        else:
            draft.dm(user, PanelUpdate())
        # Alone against computers, a player who stops to think keeps nobody waiting.
        if live and (len(table.people) > 1 or table.covers_turns):
            set_live_call(draft, seat)
    return calls


def _tell(draft: Draft, calls: list[Call]) -> None:
    table, public = draft.table, draft.game.public
    live = table.options.pace is Pace.LIVE
    dealt = table.untold and isinstance(public.phase, Opening)
    mentions = []
    for call in calls:
        by_dm = not live and draft.hears_by_dm(call.user)
        draft.dm(call.user, PanelUpdate(new=dealt or not live, call=call if by_dm else None))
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
        draft.post(BoardUpdate(new=dealt or not live or bool(mentions), calls=tuple(mentions)))
    table.untold = False


def _wind_up(draft: Draft) -> None:
    table = draft.table
    deletion = draft.timers.get(Alarm.DELETE.of())
    draft.timers.clear()
    if not table.has_channel:
        draft.set(Alarm.DELETE, deletion.due if deletion else draft.now + KEPT_WITHOUT_CHANNEL)
    draft.queues.clear()
    for occupant in table.seats:
        occupant.wait = occupant.held = occupant.away_until = None
        occupant.answer_by, occupant.sought_by, occupant.told_of_vote = None, None, False
        occupant.missing = False
        if table.is_over:
            occupant.fingerprints = []
    if table.is_over and table.untold:
        table.untold, draft.undo = False, None
        calls = [Call(user, Occasion.RESULT) for user in table.people]
        for call in calls:
            by_dm = draft.hears_by_dm(call.user)
            draft.dm(call.user, PanelUpdate(new=by_dm, call=call if by_dm else None))
        draft.post(
            BoardUpdate(new=True, calls=tuple(call for call in calls if not draft.hears_by_dm(call.user)))
        )

"""Making and taking back moves at a table."""

from collections.abc import Sequence

from bot.tables import orders
from bot.tables.changes import warehouses
from bot.tables.changes.absence import welcome_back
from bot.tables.changes.queueing import set_queue
from bot.tables.denials import Denial, Denied
from bot.tables.draft import Alarm, Draft
from bot.tables.fair import noise, seats, timeouts, votes
from bot.tables.limits import MOST_UNDOS
from bot.tables.mail import BoardUpdate, PanelUpdate, Topic
from bot.tables.model import Status
from bot.tables.timing.waits import as_held, end_wait, set_live_call
from engine.actions import Action
from engine.events import Claimed, Event, LastRound, StationBuilt, seen_by
from engine.game import apply
from engine.phases import Opening, OpeningDepot, Tunnel
from engine.snapshot import dump_state, load_state


def act(draft: Draft, user: int, actions: Sequence[Action], version: int | None) -> tuple[Event, ...]:
    """A person's move, checked against the `version` they saw. Gives the events as they saw them."""
    table, seat = draft.table, draft.playing_seat(user)
    occupant, before = table.seats[seat], draft.game
    table.check_may_move(seat, version)
    wait, held, own_turns = occupant.wait, as_held(draft, seat) or occupant.held, occupant.own_turns
    late = occupant.overdue
    events = play(draft, seat, actions, by_computer=False)
    occupant.seen = draft.game.public.turns_played
    # A turn that has run out of time is finished by the computer.
    occupant.covered &= table.covers_turns
    if occupant.away_until is not None and occupant.own_turns > own_turns:
        # Whoever plays a turn to its end is not away.
        welcome_back(draft, seat)
    if wait and occupant.wait is None:
        occupant.turn_seconds.append(round(max(0, draft.uptime - wait.since)))
    if not isinstance(before.public.phase, Opening) and occupant.seen == before.public.turns_played:
        # Half-way through a turn, which is no time to be told that it has come.
        draft.present = seat
        if Alarm.CALL.of(seat) in draft.timers:
            set_live_call(draft, seat)
    if seat in draft.queues and not draft.queues[seat].orders:
        del draft.queues[seat]
    revealed_nothing = all(isinstance(event, Claimed | StationBuilt | LastRound) for event in events)
    reversible = table.status is Status.PLAYING and not isinstance(before.public.phase, Tunnel)
    fair = not table.has_rivals or (occupant.undos < MOST_UNDOS and not late)
    if revealed_nothing and reversible and fair:
        draft.undo, table.undo_seat, occupant.held = dump_state(before), seat, held
    return seen_by(events, seat)


def play(draft: Draft, seat: int, actions: Sequence[Action], *, by_computer: bool) -> list[Event]:
    """Apply `actions` for a seat, leaving out any that come after its turn has ended."""
    table, occupant, state = draft.table, draft.table.seats[seat], draft.game
    opening = isinstance(state.public.phase, Opening | OpeningDepot)
    played = state.public.turns_played
    events: list[Event] = []
    turn_over = False
    for action in actions:
        state, happened = apply(
            state, seat, warehouses.as_chosen(draft, seat, action, by_computer=by_computer)
        )
        events += happened
        if turn_over := opening or state.public.turns_played > played:
            break
    draft.state, draft.undo, table.undo_seat = state, None, None
    draft.events.append((0 if opening else played + 1, events))
    if isinstance(state.public.phase, Opening):
        draft.post(BoardUpdate())
    else:
        table.version += 1
        table.untold |= turn_over
    if isinstance(state.public.phase, Tunnel) and not by_computer:
        draft.post(BoardUpdate())
    if turn_over:
        timeouts.draw_on_bank(draft, seat)
        end_wait(draft, seat)
        noise.reset_on_new_turn(draft)
        votes.lapse_if_old(draft)
        covered = occupant.covered
        occupant.covered, occupant.moved_at = False, table.version
        if by_computer:
            occupant.computer_turns += 1
            if covered or (occupant.autopilot and occupant.at_fault):
                occupant.missed_turns += 1
        else:
            occupant.own_turns += 1
            occupant.unreported = None
            seats.show_up(draft, seat)
        for other, queue in list(draft.queues.items()):
            set_queue(draft, other, orders.checked(state.view(other), queue))
    if turn_over and occupant.user_id is not None:
        draft.dm(occupant.user_id, PanelUpdate())
    if state.public.finished:
        table.status = Status.FINISHED
    return events


def undo(draft: Draft, user: int, version: int | None) -> None:
    table, seat = draft.table, draft.playing_seat(user)
    if draft.undo is None or table.undo_seat != seat or version not in (None, table.version):
        raise Denied(Denial.NOTHING_TO_UNDO)
    table.check_may_move(seat)
    draft.present = seat
    draft.undone_turn = draft.game.public.turns_played
    draft.state, draft.undo, table.undo_seat = load_state(draft.undo), None, None
    public = draft.state.public
    table.version += 1
    table.untold = True
    table.last_round_told &= public.turns_left is not None
    table.seats[seat].own_turns -= 1
    table.seats[seat].undos += 1
    # Or the player's own queue would take the turn that they wanted back.
    draft.queues.pop(seat, None)
    for other, queue in draft.queues.items():
        draft.queues[other] = orders.after_undo(draft.state.view(other), queue)
    for occupant in table.seats:
        occupant.seen = min(occupant.seen, public.turns_played)
        if occupant.wait and occupant.user_id is not None:
            draft.dm(occupant.user_id, PanelUpdate())
    draft.announce(Topic.UNDO, seat)

"""What takes everyone's agreement: new terms, and a pause or a spell of autopilot that costs nothing."""

from msgspec.structs import replace

from bot.tables.denials import Denial, Denied
from bot.tables.draft import Alarm, Draft
from bot.tables.fair import noise, rules, time_off
from bot.tables.mail import News, Topic
from bot.tables.model import DAY, Matter, Options, Proposal
from bot.tables.timing.waits import start_deadline


def propose(draft: Draft, proposal: Proposal) -> None:
    """It replaces any other for the terms or for a pause, and its maker's own for autopilot."""
    table = draft.table
    table.proposals = [
        each
        for each in table.proposals
        if each.matter is not proposal.matter or (each.matter is Matter.AUTOPILOT and each.by != proposal.by)
    ]
    table.proposals.append(proposal)


def ask_everyone(draft: Draft, proposal: Proposal) -> bool:
    """Put something that has not happened yet to the table. Gives whether it is now agreed.

    To ask for what another has asked for is to agree to it.
    """
    seat, asked = proposal.by, (proposal.matter, proposal.pace, proposal.deadline)
    for earlier in draft.table.proposals:
        if (earlier.matter, earlier.pace, earlier.deadline) == asked:
            return _agree(draft, earlier, seat)
    noise.count_announcement(draft, seat)
    propose(draft, proposal)
    if _agree(draft, proposal, seat):
        return True
    news = News(Topic.PAUSE_ASKED if proposal.matter is Matter.PAUSE else Topic.TERMS_ASKED, by=seat)
    draft.post(news)
    # People who play by DM may never look at the channel. Without one, posting has sent it to them.
    for other in rules.yet_to_agree(draft.table, proposal):
        user = draft.table.seats[other].user_id
        if user and draft.hears_by_dm(user) and not draft.table.homeless:
            draft.dm(user, news)
    return False


def answer(draft: Draft, user: int, proposal_id: int, *, agree: bool) -> bool:
    """Agree to a proposal, or turn it down for good. Gives whether everyone has now agreed."""
    table, seat = draft.table, draft.playing_seat(user)
    proposal = next((each for each in table.proposals if each.id == proposal_id), None)
    if proposal is None:
        raise Denied(Denial.NOTHING_TO_AGREE)
    if agree:
        return _agree(draft, proposal, seat)
    table.proposals.remove(proposal)
    draft.post(News(Topic.DECLINED, proposal.by, seat))
    return False


def apply_terms(draft: Draft, options: Options, by: int) -> None:
    """More time counts at once. Less starts with the next turn."""
    table = draft.table
    before, table.options = table.options, options
    table.proposals = [each for each in table.proposals if each.matter is not Matter.TERMS]
    for seat, occupant in enumerate(table.seats):
        wait = occupant.wait or (occupant.held.wait if occupant.held else None)
        if wait is None:
            continue
        if rules.limit_of(options) > rules.limit_of(before) or not table.has_rivals:
            start_deadline(draft, seat)
            if occupant.held:
                occupant.held.left, wait.overdue = None, False
        elif Alarm.DEADLINE.of(seat) not in draft.timers:
            wait.untimed = rules.limit_of(options) < DAY
    if options.pace != before.pace:
        draft.announce(Topic.PACE, by=by)
    if options.deadline != before.deadline:
        draft.announce(Topic.DEADLINE, by=by)


def _agree(draft: Draft, proposal: Proposal, seat: int) -> bool:
    table = draft.table
    proposal.agreed = sorted({*proposal.agreed, seat})
    if rules.yet_to_agree(table, proposal):
        return False
    table.proposals.remove(proposal)
    match proposal.matter:
        case Matter.TERMS:
            pace = proposal.pace or table.options.pace
            apply_terms(draft, replace(table.options, pace=pace, deadline=proposal.deadline), proposal.by)
        case Matter.PAUSE:
            time_off.stop_charging_pause(draft, free=True)
            table.paused = True
            draft.announce(Topic.PAUSE_AGREED)
        case Matter.AUTOPILOT:
            occupant = table.seats[proposal.by]
            occupant.at_fault, occupant.excused, occupant.missed_turns = False, True, proposal.missed_turns
            draft.post(News(Topic.EXCUSED, proposal.by))
    return True

"""What a table is told when the host has put it back to a backup."""

from random import Random

from bot.tables.draft import Alarm, Draft
from bot.tables.mail import BoardUpdate, Call, News, Occasion, PanelUpdate, Topic
from bot.tables.model import Pace, Status
from bot.tables.timing.waits import end_wait, start_deadline

_VERSION_LEAP = (1_000, 100_000)
"""Past every move that was lost, and at random in case the same backup is restored again."""


def announce(draft: Draft, chance: Random) -> None:
    """Say so, post the board anew, and give whoever is to move their notice and a whole deadline."""
    table = draft.table
    if not table.is_open:
        return
    draft.post(News(Topic.RESTORED))
    draft.post(BoardUpdate(new=True))
    if table.status is Status.LOBBY:
        return
    # Buttons posted after the backup are still in Discord, and must not come to match the game again.
    table.version += chance.randrange(*_VERSION_LEAP)
    for seat, occupant in enumerate(table.seats):
        if occupant.user_id is None:
            continue
        if occupant.wait is None:
            draft.dm(occupant.user_id, PanelUpdate())
        elif table.options.pace is Pace.ASYNC:
            end_wait(draft, seat)  # It begins again as the draft is settled, with its notice.
        else:
            start_deadline(draft, seat)
            draft.clear(Alarm.CALL, seat=seat)
            draft.dm(occupant.user_id, PanelUpdate(new=True))
            draft.notify(Call(occupant.user_id, Occasion.TURN, occupant.wait.id))

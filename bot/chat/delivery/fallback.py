"""When to stop trying a message as it is, and how its people are told instead."""

from bot.chat.delivery.sending import Sending
from bot.chat.outgoing.failures import DISCORD_FAULTS, is_outage, is_passing
from bot.tables.mail import CHANNEL, Notice
from bot.tables.storage.outbox import Receipt

TRIES = 4


def should_give_way(sending: Sending, fault: Exception) -> bool:
    """Never when it is the last way left to tell someone that the game waits for them."""
    from_discord = isinstance(fault, DISCORD_FAULTS)
    if from_discord and is_outage(fault):
        return False
    in_channel, tried_enough = sending.lane.recipient == CHANNEL, sending.failures + 1 >= TRIES
    if not in_channel and not _dm_is_all(sending):
        return tried_enough or (from_discord and not is_passing(fault))
    if from_discord and is_passing(fault):
        return False
    return tried_enough and not (_is_last_way(sending) and any(call.wait for call in sending.calls))


def mentions_instead(sending: Sending) -> Receipt:
    """A bare mention has no picture and nobody's name, so it passes where a board or a panel did not."""
    if _is_last_way(sending):
        return Receipt()
    return Receipt(then=[(CHANNEL, Notice(call), sending.table_view.now) for call in sending.calls])


def _is_last_way(sending: Sending) -> bool:
    if sending.lane.recipient == CHANNEL:
        return isinstance(sending.mails[0], Notice)
    return _dm_is_all(sending)


def _dm_is_all(sending: Sending) -> bool:
    table = sending.table_view.table
    return table.homeless or not table.has_channel

"""Works through the outbox. Each lane has a task of its own, so a slow channel delays no other."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from itertools import takewhile
from typing import TypeVar

from bot.chat.delivery.channel import send_to_channel
from bot.chat.delivery.direct import send_by_dm
from bot.chat.delivery.fallback import mentions_instead, should_give_way
from bot.chat.delivery.parent import send_to_parent
from bot.chat.delivery.sending import Sending
from bot.chat.outgoing.failures import DISCORD_FAULTS, log_fault
from bot.chat.services import Services
from bot.tables.denials import Denied
from bot.tables.mail import CHANNEL, PARENT, News, Notice, Post, SeatCall
from bot.tables.storage.database import StoreError
from bot.tables.storage.outbox import Lane, Owed, Receipt

log = logging.getLogger(__name__)

_WAIT_FOR_DISK = 30
_PUBLIC_LANES = {CHANNEL: send_to_channel, PARENT: send_to_parent}
_T = TypeVar("_T")


class Courier:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._outbox = services.tables.outbox
        self._busy: dict[Lane, bool] = {}
        """The lanes with a task, and whether more has arrived since it last looked."""
        self._outbox.listeners.append(self._alert)

    def _alert(self, lane: Lane) -> None:
        if lane not in self._busy:
            self._services.tables.tasks.spawn(self._work(lane))
        self._busy[lane] = True

    async def _work(self, lane: Lane) -> None:
        try:
            while self._busy[lane]:
                self._busy[lane] = False
                owed, post = await _persistently(lambda: self._outbox.pending(lane))
                if owed:
                    await self._deliver(lane, _batch(lane, owed), post)
                self._busy[lane] |= bool(owed)
        finally:
            del self._busy[lane]

    async def _deliver(self, lane: Lane, batch: list[Owed], post: Post | None) -> None:
        receipt, wait = Receipt(), None
        try:
            receipt = await self._send(lane, batch, post)
        except Denied:
            pass  # The table is gone or unreadable, and there is nothing true to say of it.
        except StoreError:
            wait = _WAIT_FOR_DISK
        except Exception as fault:
            _log(lane, fault)
            wait = getattr(fault, "retry_after", 0)
        if wait is None:
            await _persistently(lambda: self._outbox.sent(lane, batch, receipt))
        else:
            await _persistently(lambda: self._outbox.retry_later(batch, wait))

    async def _send(self, lane: Lane, batch: list[Owed], post: Post | None) -> Receipt:
        services, public = self._services, lane.recipient in _PUBLIC_LANES
        async with nullcontext() if public else services.panels.lock(*lane, in_dm=True):
            # The channel's messages are written from an onlooker's view, which holds no secret.
            table_view = await services.tables.latest(lane.table_id, None if public else lane.recipient)
            if public:
                language = await services.languages.of_table(
                    table_view.table.guild_id, table_view.table.options
                )
            else:
                language = await services.languages.of_recipient(table_view)
            sending = Sending(services, lane, batch, post, services.context(table_view, language))
            try:
                await _PUBLIC_LANES.get(lane.recipient, send_by_dm)(sending)
            except (Denied, StoreError):
                raise
            except Exception as fault:
                if not should_give_way(sending, fault):
                    raise
                _log(lane, fault)
                return mentions_instead(sending)
        return sending.receipt


def _log(lane: Lane, fault: Exception) -> None:
    if isinstance(fault, DISCORD_FAULTS):
        log_fault(f"A message of table {lane.table_id:x} was not sent", fault)
    else:
        log.error("A message of table %x could not be written", lane.table_id, exc_info=fault)


def _batch(lane: Lane, owed: list[Owed]) -> list[Owed]:
    """The oldest owed message, with those that one Discord message settles along with it."""
    first = owed[0].mail
    if isinstance(first, Notice) and lane.recipient == CHANNEL and not first.silent:
        occasion = first.call.occasion
        return list(
            takewhile(lambda o: isinstance(o.mail, Notice) and o.mail.call.occasion is occasion, owed)
        )
    if isinstance(first, Notice | News | SeatCall):
        return owed[:1]
    return [each for each in owed if not isinstance(each.mail, Notice | News | SeatCall)]


async def _persistently(step: Callable[[], Awaitable[_T]]) -> _T:
    """Wait out a full disk. Going on without the record would send the same message again and again."""
    while True:
        try:
            return await step()
        except StoreError as fault:
            log.warning("The outbox cannot be updated: %s", fault)
            await asyncio.sleep(_WAIT_FOR_DISK)

"""Turns a handler's refusal into a private answer that says why."""

import asyncio
import logging
from contextlib import suppress

from bot.chat.blocks import Buttons, Screen
from bot.chat.handlers.request import Answer, Request
from bot.chat.purchase import Unaffordable
from bot.chat.taps import BadTap
from bot.chat.typed.unclear import Unclear
from bot.chat.wording.reasons import troubles
from bot.chat.wording.reasons.declines import explain_decline
from bot.chat.wording.reasons.denials import explain_denial
from bot.chat.wording.reasons.refusals import explain_refusal, explain_shortfall
from bot.tables.denials import Denial, Denied
from bot.tables.storage.database import DiskFull, StoreError
from bot.tournaments.declines import Declined
from engine.refusals import Refused

log = logging.getLogger(__name__)

REFUSALS = (Answer, BadTap, Declined, Denied, Refused, StoreError, Unaffordable, Unclear)


async def refuse(request: Request, refusal: Exception) -> Screen:
    """On a panel, or after a stale tap, the reason stands on the present panel."""
    if isinstance(refusal, Answer):
        return refusal.screen
    stale = isinstance(refusal, Denied) and refusal.why is Denial.STALE
    on_panel = request.table_view is not None and (stale or request.reply.in_place)
    if on_panel or isinstance(refusal, Refused):
        with suppress(Denied, StoreError):
            await request.look()
    reason = await asyncio.to_thread(_reason, request, refusal)
    if on_panel:
        with suppress(Denied, StoreError):
            return await request.panel(f"⚠️ {reason}")
    seated = request.table_view is not None and request.table_view.view is not None
    return Screen(reason, Buttons(request.context.play) if seated else None)


def _reason(request: Request, refusal: Exception) -> str:
    match refusal:
        case StoreError():
            log.warning("The database refused a change: %s", refusal)
            return request.say(troubles.DISK_FULL if isinstance(refusal, DiskFull) else troubles.NO_DATABASE)
        case Unclear():
            return refusal.in_words(request.language)
        case Unaffordable():
            return explain_shortfall(request.context, refusal.purchase)
        case Refused():
            return explain_refusal(request.context, refusal.reason)
        case Declined():
            return explain_decline(request.language, refusal)
        case Denied():
            return explain_denial(request.language, refusal)
    return request.say(troubles.UNKNOWN)

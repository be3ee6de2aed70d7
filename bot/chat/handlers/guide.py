"""The guided first game: starting it, coming back to it, and quitting."""

from bot.chat.blocks import Screen
from bot.chat.handlers.registry import Needs, handles
from bot.chat.handlers.request import Request
from bot.chat.screens.learning import guide as screens
from bot.chat.taps import AGAIN, QUIT, BadTap, Verb


@handles(Verb.GUIDE, Needs.NOTHING)
async def guide(request: Request, how: str = "") -> Screen:
    services = request.services
    if how not in ("", AGAIN, QUIT):
        raise BadTap
    if how:
        await services.channelless.quit_guide(request.user)
    if how == QUIT:
        return await request.write_general(screens.after_quitting)
    table_id = await services.channelless.guide(request.user, request.name)
    lock = services.panels.lock(table_id, request.user, in_dm=request.reply.in_dm)
    await request.held.enter_async_context(lock)
    await request.look(table_id)
    return await request.panel()

"""From a tap to its handler: acknowledge it, find its table, and run it."""

import discord

from bot.chat.blocks import Screen
from bot.chat.handlers import HANDLERS, Needs
from bot.chat.handlers.access import obstacle
from bot.chat.handlers.request import Request
from bot.chat.input.locate import locate
from bot.chat.screens.personal.guesses import guesses
from bot.chat.taps import BadTap, Tap, Verb, one_of
from bot.chat.typed.unclear import Guess
from bot.tables.changes import administration


def tap_of(interaction: discord.Interaction) -> Tap:
    """What a button or a menu asks for. A menu's chosen values are its last arguments."""
    data: dict[str, object] = dict(interaction.data or {})
    values = data.get("values")
    tap = Tap.parse(str(data.get("custom_id", "")))
    tap = tap._replace(args=(*tap.args, *map(str, values if isinstance(values, list) else ())))
    return _chosen_game(tap) if tap.verb is Verb.WHICH else tap


async def dispatch(request: Request, tap: Tap) -> Screen | None:
    handler = HANDLERS.get(tap.verb)
    if handler is None:
        raise BadTap
    try:
        handler.signature.bind(request, *tap.args)
    except TypeError:
        raise BadTap from None
    await request.reply.acknowledge(silently=handler.silent)
    table_id = 0 if handler.needs is Needs.NOTHING else tap.table or await locate(request, tap, handler.needs)
    if table_id:
        lock = request.services.panels.lock(table_id, request.user, in_dm=request.reply.in_dm)
        await request.held.enter_async_context(lock)
        table_view = await request.look(table_id)
        request.version = tap.version if tap.table else table_view.table.version
        await _notice_recovery(request)
        if table_view.seat is not None:
            await request.remember_language()
    try:
        return await handler.run(request, *tap.args)
    except Guess as guess:
        if guess.typed not in tap.args:
            raise
        command = tap._replace(table=table_id, version=request.version)
        return await request.write_general(guesses, guess, command)


def _chosen_game(tap: Tap) -> Tap:
    """The command that was waiting on "which game?", now with its table."""
    if len(tap.args) < 2:
        raise BadTap
    verb, *args, choice = tap.args
    chosen = Tap.parse(f"ttr:{choice.replace('-', ':', 1)}:{Verb.PLAY}")
    return chosen._replace(verb=one_of(Verb, verb), args=tuple(args))


async def _notice_recovery(request: Request) -> None:
    """A tap can show that a DM or a channel which once refused the bot is open again."""
    table_view, interaction = request.context.table_view, request.interaction
    if interaction.guild_id is None and table_view.person.dms_closed:
        await request.tables.people.update(request.user, dms_closed=False)
    table = table_view.table
    at_home = interaction.channel_id == table.channel_id and table_view.seat is not None
    if not (table.homeless and table.is_open and at_home) or getattr(interaction.channel, "locked", False):
        return
    if await obstacle(request) is None:
        await request.change(administration.bring_board_down)

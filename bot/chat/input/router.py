"""The one way in for every tap and command: acknowledge, find the table, run the handler, answer."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.chat import permissions
from bot.chat.blocks import Screen
from bot.chat.delivery.failures import DISCORD_FAULTS, log_fault
from bot.chat.handlers import HANDLERS, Needs
from bot.chat.input.locate import locate
from bot.chat.input.request import Answer, Request
from bot.chat.purchase import Unaffordable
from bot.chat.services import Services
from bot.chat.taps import BadTap, Tap, Verb, one_of
from bot.chat.typed.places import Unclear
from bot.chat.wording.refusals import explain_denial, explain_refusal, explain_shortfall
from bot.tables.changes import administration
from bot.tables.denials import Denial, Denied
from bot.tables.storage.database import DiskFull, StoreError
from engine.refusals import Refused

log = logging.getLogger(__name__)

Work = Callable[[Request], Awaitable[Screen | None]]

UNKNOWN = "I don't recognise that button. `/ttr hand` opens a fresh panel, and `/ttr games` lists your games."
BROKEN = "Something went wrong on my side. `/ttr hand` shows where your game stands."
TOO_FAST = "That's faster than I can follow. Wait a second, then tap again."
RESTARTING = "I'm restarting. Nothing changed; try again in a moment."


class Router:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.closing = False

    async def on_component(self, interaction: discord.Interaction) -> None:
        async def work(request: Request) -> Screen | None:
            data: dict[str, object] = dict(interaction.data or {})
            values = data.get("values")
            tap = Tap.parse(str(data.get("custom_id", "")))
            tap = tap._replace(args=(*tap.args, *map(str, values if isinstance(values, list) else ())))
            return await self._follow(request, _chosen_game(tap) if tap.verb is Verb.WHICH else tap)

        await self.run(interaction, work, acknowledge=False)

    async def on_command(self, interaction: discord.Interaction, verb: Verb, *args: object) -> None:
        """A slash command is a tap whose table is implied. Absent options are empty arguments."""
        texts = ("" if arg is None or arg is False else str(arg) for arg in args)
        tap = Tap(verb, tuple(text.replace(":", " ").replace("#", " ").strip() for text in texts))
        await self.run(interaction, lambda request: self._follow(request, tap), acknowledge=False)

    async def show(self, interaction: discord.Interaction, screen: Screen) -> None:
        async def work(_: Request) -> Screen:
            return screen

        await self.run(interaction, work)

    async def run(self, interaction: discord.Interaction, work: Work, *, acknowledge: bool = True) -> None:
        """Do `work`, and see that the person gets an answer whatever comes of it."""
        services = self._services
        request = Request(services, interaction)
        if self.closing or not services.throttle.allow(request.user):
            with suppress(*DISCORD_FAULTS):
                await interaction.response.send_message(
                    RESTARTING if self.closing else TOO_FAST, ephemeral=True
                )
            return
        services.tables.tasks.adopt_current()
        async with request.held:
            try:
                if acknowledge:
                    await request.reply.acknowledge()
                screen = await _explained(request, work)
            except DISCORD_FAULTS as fault:
                # Unacknowledged, the tap shows as failed, so it must also do nothing.
                log_fault("An interaction could not be acknowledged", fault)
                return
            except Exception:
                log.exception("An interaction failed")
                screen = Screen(BROKEN)
            if screen is not None and (message_id := await request.reply.show(screen)) and request.table_view:
                services.panels.remember(request.table_view, request.user, message_id, request.reply, screen)

    async def _follow(self, request: Request, tap: Tap) -> Screen | None:
        handler = HANDLERS.get(tap.verb)
        if handler is None:
            raise BadTap
        try:
            handler.signature.bind(request, *tap.args)
        except TypeError:
            raise BadTap from None
        await request.reply.acknowledge(silently=handler.silent)
        table_id = (
            0 if handler.needs is Needs.NOTHING else tap.table or await locate(request, tap, handler.needs)
        )
        if table_id:
            lock = self._services.panels.lock(table_id, request.user, in_dm=request.reply.in_dm)
            await request.held.enter_async_context(lock)
            table_view = await request.look(table_id)
            request.version = tap.version if tap.table else table_view.table.version
            await _notice_recovery(request)
        return await handler.run(request, *tap.args)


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
    at_home = interaction.channel_id == table_view.table.channel_id and table_view.seat is not None
    usable = not permissions.blocking(interaction) and not getattr(interaction.channel, "locked", False)
    if table_view.table.homeless and table_view.table.is_open and at_home and usable:
        await request.change(administration.bring_board_down)


async def _explained(request: Request, work: Work) -> Screen | None:
    """The answer to `work`, or to its refusal."""
    stale = False
    try:
        return await work(request)
    except Answer as answer:
        return answer.screen
    except StoreError as fault:
        log.warning("The database refused a change: %s", fault)
        cause = "The bot's disk is full" if isinstance(fault, DiskFull) else "I can't reach my saved games"
        note = f"{cause}, so nothing changed. Please tell its host, and try again later."
    except BadTap:
        note = UNKNOWN
    except Unclear as unclear:
        note = str(unclear)
    except Unaffordable as unaffordable:
        note = explain_shortfall(request.context, unaffordable.purchase)
    except Refused as refused:
        await request.look()
        note = explain_refusal(request.context, refused.reason)
    except Denied as denied:
        stale = denied.why is Denial.STALE
        note = explain_denial(denied)
    if request.table_view is not None and (stale or request.reply.in_place):
        with suppress(Denied, StoreError):
            await request.look()
            return await request.panel(f"⚠️ {note}")
    return Screen(note, [[request.context.play]] if request.table_view and request.table_view.view else [])

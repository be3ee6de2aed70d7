"""Keeps each tournament's card current, and sends its bulletins."""

import asyncio
from contextlib import suppress
from typing import Any

import discord

from bot.chat.blocks import Screen
from bot.chat.delivery.sending import OLD_EDIT_PATIENCE, YOUNG
from bot.chat.outgoing.failures import DISCORD_FAULTS, PATIENCE, is_passing, is_shut_out, log_fault
from bot.chat.outgoing.uploads import with_or_without_files
from bot.chat.screens.tournaments.bulletins import Announcement, announcement
from bot.chat.screens.tournaments.card import card
from bot.chat.screens.tournaments.context import EventContext
from bot.chat.services import Services
from bot.tables.timing.clock import Timer
from bot.tournaments.declines import Declined
from bot.tournaments.model import Bulletin, Card, new_nonce
from bot.tournaments.store import BULLETIN_JOB

_RETRY = 90


class Herald:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._tournaments = services.tournaments
        self._clock = services.tables.clock
        self._clock.jobs[BULLETIN_JOB] = self._run

    async def _run(self, tournament_id: int) -> None:
        """However many changes have come since the last run, the card is written once."""
        try:
            tournament = await self._tournaments.store.load(tournament_id)
            language = await self._services.languages.of_table(tournament.guild_id, tournament.terms.options)
            context = EventContext(tournament, language, self._clock.downtime)
            # These first, since they need no picture.
            for bulletin in tournament.bulletins:
                await self._announce(context, bulletin)
            if tournament.shown < tournament.revision:
                await self._show_card(context)
        except Declined:
            await self._tournaments.store.set_aside(tournament_id)
        except DISCORD_FAULTS as fault:
            log_fault(f"A message of event {tournament_id:x} was not sent", fault)
            await self._clock.schedule(BULLETIN_JOB, tournament_id, Timer(self._clock.now() + _RETRY))

    async def _show_card(self, context: EventContext) -> None:
        shown, posted = context.tournament, None
        screen = await asyncio.to_thread(card, context)
        try:
            if shown.card is None or shown.repost or not await self._edit(context, shown.card, screen):
                message_id = await self._answer_command(context, screen) or await self._send(
                    context, Announcement(screen, []), shown.card_nonce
                )
                posted = Card(shown.channel_id, message_id, self._clock.now())
        except DISCORD_FAULTS as fault:
            _give_up_unless_passing(context, fault)
        async with self._tournaments.noting(shown.id) as tournament:
            tournament.shown, tournament.card = shown.revision, posted or shown.card
            # Another nonce means that it has been moved again meanwhile.
            if posted and tournament.card_nonce == shown.card_nonce:
                tournament.card_nonce, tournament.repost = new_nonce(), False
        if posted and shown.card and shown.card.message_id != posted.message_id:
            with suppress(*DISCORD_FAULTS):
                await asyncio.wait_for(self._message(shown.card).delete(), PATIENCE)

    async def _announce(self, context: EventContext, bulletin: Bulletin) -> None:
        try:
            if told := await asyncio.to_thread(announcement, context, bulletin):
                await self._send(context, told, bulletin.nonce)
        except DISCORD_FAULTS as fault:
            _give_up_unless_passing(context, fault)
        async with self._tournaments.noting(context.tournament.id) as tournament:
            tournament.bulletins = [each for each in tournament.bulletins if each.nonce != bulletin.nonce]

    async def _answer_command(self, context: EventContext, screen: Screen) -> int | None:
        """The card as the answer to the `/ttr-event new` that opened it, if that is waiting."""
        tournament = context.tournament
        if reply := self._services.awaiting_card.pop((tournament.channel_id, tournament.name), None):
            try:
                return await reply.show_publicly(screen, context.language)
            except DISCORD_FAULTS:
                await reply.show(Screen(reply.language.say("The event is open, and its card is on its way.")))
        return None

    async def _send(self, context: EventContext, told: Announcement, nonce: str) -> int:
        channel = self._services.client.get_partial_messageable(context.tournament.channel_id)
        allowed = discord.AllowedMentions.none()
        allowed.users = [discord.Object(user) for user in told.mention]

        async def post(screen: Screen) -> int:
            message = await self._services.composer.for_send(screen)
            async with asyncio.timeout(PATIENCE):
                sent = await channel.send(
                    **message, nonce=nonce, silent=not told.sound, allowed_mentions=allowed
                )
            return sent.id

        return await with_or_without_files(context.language, told.screen, post, last_chance=True)

    async def _edit(self, context: EventContext, posted: Card, screen: Screen) -> bool:
        """False if a new message should take its place: it is gone, or Discord takes no more edits of it."""
        young = 0 <= self._clock.now() - posted.sent_at < YOUNG

        async def apply(changes: dict[str, Any]) -> discord.Message:
            async with asyncio.timeout(PATIENCE if young else OLD_EDIT_PATIENCE):
                return await self._message(posted).edit(**changes)

        async def edit(screen: Screen) -> None:
            await self._services.composer.edit(screen, (), apply)

        try:
            await with_or_without_files(context.language, screen, edit, last_chance=True)
        except DISCORD_FAULTS as fault:
            if is_shut_out(fault) or (is_passing(fault) and young):
                raise
            return False
        return True

    def _message(self, posted: Card) -> discord.PartialMessage:
        channel = self._services.client.get_partial_messageable(posted.channel_id)
        return channel.get_partial_message(posted.message_id)


def _give_up_unless_passing(context: EventContext, fault: Exception) -> None:
    """The games go on without their channel, and the card is tried again at the next change."""
    if is_passing(fault):
        raise fault
    log_fault(f"A message of event {context.tournament.id:x} was refused", fault)

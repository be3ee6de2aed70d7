"""One batch of owed messages being sent: the parts that the channel and the DMs have in common."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec

import discord

from bot.chat.blocks import Screen
from bot.chat.context import ScreenContext
from bot.chat.outgoing.composer import pictures_on
from bot.chat.outgoing.failures import DISCORD_FAULTS, PATIENCE, is_passing
from bot.chat.outgoing.uploads import with_or_without_files
from bot.chat.services import Services
from bot.tables.mail import BoardUpdate, Call, Notice, PanelUpdate, Post
from bot.tables.model import MINUTE
from bot.tables.storage.outbox import Lane, Owed, Receipt

YOUNG = 50 * MINUTE
"""Discord caps edits of messages over an hour old."""
OLD_EDIT_PATIENCE = 10
"""That cap is a rate limit with a long wait, and a new message will do instead."""
_TRIES_WITH_FILES = 3
_P = ParamSpec("_P")


class Sending:
    def __init__(
        self, services: Services, lane: Lane, owed: Sequence[Owed], post: Post | None, context: ScreenContext
    ) -> None:
        self.services = services
        self.tables = services.tables
        self.lane = lane
        self.mails = [each.mail for each in owed]
        self.failures = owed[0].failures
        self.post = post
        self.table_view = context.table_view
        self.context = context
        self.receipt = Receipt()
        self.picture = ""
        """The name of the picture on the message last sent or edited."""
        # Discord answers a repeated nonce with the first message, so a crash after sending posts no twin.
        self.nonce = owed[-1].nonce

    @property
    def post_is_young(self) -> bool:
        return self.post is not None and 0 <= self.table_view.now - self.post.sent_at < YOUNG

    @property
    def calls(self) -> list[Call]:
        """The notifications that these messages carry."""
        calls: list[Call] = []
        for mail in self.mails:
            match mail:
                case BoardUpdate():
                    calls += mail.calls
                case PanelUpdate(call=Call() as call) | Notice(call=call, silent=False):
                    calls.append(call)
        return calls

    async def write(
        self, screen: Callable[Concatenate[ScreenContext, _P], Screen], *args: _P.args, **kwargs: _P.kwargs
    ) -> Screen:
        """Write one of the table's screens, off the event loop."""
        return await asyncio.to_thread(screen, self.context, *args, **kwargs)

    async def audible(self, calls: Iterable[Call]) -> list[Call]:
        """The calls that should sound now. One in its person's quiet hours is owed again when they end."""
        sounding = []
        for call in filter(self.table_view.still_wanted, dict.fromkeys(calls)):
            awake = (await self.tables.people.get(call.user)).awake_from(self.table_view.now + 1)
            if awake > self.table_view.now + 1:
                self.receipt.then.append((self.lane.recipient, Notice(call), awake))
            else:
                sounding.append(call)
        return sounding

    async def send(
        self,
        channel_id: int,
        screen: Screen,
        *,
        sound: bool,
        mention: Iterable[int] = (),
        role: int | None = None,
    ) -> int:
        channel = self.services.client.get_partial_messageable(channel_id)
        allowed = discord.AllowedMentions.none()
        allowed.users = [discord.Object(user) for user in mention]
        if role:
            allowed.roles = [discord.Object(role)]

        async def post(screen: Screen) -> int:
            message = await self.services.composer.for_send(screen)
            async with asyncio.timeout(PATIENCE):
                sent = await channel.send(
                    **message, nonce=self.nonce, silent=not sound, allowed_mentions=allowed
                )
            self._note_picture(sent)
            return sent.id

        return await with_or_without_files(self.context.language, screen, post, last_chance=self._last_chance)

    def message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self.services.client.get_partial_messageable(channel_id).get_partial_message(message_id)

    async def edit(self, post: Post, screen: Screen) -> bool:
        """False if the message is gone or takes no more edits. A passing fault is raised, to try again."""

        async def apply(changes: dict[str, Any]) -> discord.Message:
            async with asyncio.timeout(PATIENCE if self.post_is_young else OLD_EDIT_PATIENCE):
                return await self.message(post.channel_id, post.message_id).edit(**changes)

        async def edit(screen: Screen) -> None:
            showing = [post.picture] if post.picture else []
            self._note_picture(await self.services.composer.edit(screen, showing, apply))

        try:
            await with_or_without_files(self.context.language, screen, edit, last_chance=self._last_chance)
        except DISCORD_FAULTS as fault:
            if is_passing(fault) and self.post_is_young:
                raise
            return False
        return True

    def tidy(self, channel_id: int, message_id: int, screen: Screen | None = None) -> None:
        """Reduce an old message to `screen`, or delete it. Old buttons are harmless, so this may fail."""

        async def work() -> None:
            message = self.message(channel_id, message_id)
            with suppress(*DISCORD_FAULTS):
                async with asyncio.timeout(PATIENCE):
                    if screen is None:
                        await message.delete()
                    else:
                        await self.services.composer.edit(screen, (), lambda changes: message.edit(**changes))

        self.tables.tasks.spawn(work())

    def _note_picture(self, message: discord.Message) -> None:
        self.picture = next(iter(pictures_on(message)), "")

    @property
    def _last_chance(self) -> bool:
        return self.failures + 1 >= _TRIES_WITH_FILES

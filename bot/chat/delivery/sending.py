"""One batch of owed messages being sent: the parts that the channel and the DMs have in common."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

import discord

from bot.chat.blocks import Screen
from bot.chat.context import ScreenContext
from bot.chat.delivery.failures import DISCORD_FAULTS, is_passing
from bot.chat.services import Services
from bot.tables.mail import Call, Notice, Post
from bot.tables.model import MINUTE
from bot.tables.storage.outbox import Lane, Owed, Receipt
from bot.tables.view import TableView

YOUNG = 50 * MINUTE
"""Discord caps edits of messages over an hour old."""


class Sending:
    def __init__(
        self, services: Services, lane: Lane, owed: Sequence[Owed], post: Post | None, table_view: TableView
    ) -> None:
        self.services = services
        self.tables = services.tables
        self.lane = lane
        self.mails = [each.mail for each in owed]
        self.post = post
        self.table_view = table_view
        self.context = ScreenContext(table_view, services.symbols)
        self.receipt = Receipt()
        # Discord answers a repeated nonce with the first message, so a crash after sending posts no twin.
        self.nonce = owed[-1].nonce

    @property
    def post_is_young(self) -> bool:
        return self.post is not None and self.table_view.now - self.post.sent_at < YOUNG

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

    async def send(self, channel_id: int, screen: Screen, *, sound: bool, mention: Iterable[int] = ()) -> int:
        channel = self.services.client.get_partial_messageable(channel_id)
        allowed = discord.AllowedMentions.none()
        allowed.users = [discord.Object(user) for user in mention]
        message = await self.services.composer.for_send(screen)
        sent = await channel.send(**message, nonce=self.nonce, silent=not sound, allowed_mentions=allowed)
        return sent.id

    def message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self.services.client.get_partial_messageable(channel_id).get_partial_message(message_id)

    async def edit(self, post: Post, screen: Screen) -> bool:
        """False if the message is gone or takes no more edits. A passing fault is raised, to try again."""
        try:
            edit = await self.services.composer.for_edit(screen)
            await self.message(post.channel_id, post.message_id).edit(**edit)
        except DISCORD_FAULTS as fault:
            if is_passing(fault) and self.post_is_young:
                raise
            return False
        return True

    def tidy(self, channel_id: int, message_id: int, screen: Screen | None = None) -> None:
        """Reduce an old message to `screen`, or delete it. Old buttons are harmless, so this may fail."""

        async def work() -> None:
            with suppress(*DISCORD_FAULTS):
                message = self.message(channel_id, message_id)
                if screen is None:
                    await message.delete()
                else:
                    await message.edit(**await self.services.composer.for_edit(screen))

        self.tables.tasks.spawn(work())

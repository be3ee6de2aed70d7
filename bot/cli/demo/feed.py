"""What a person sees: the newest messages of one place, and what is unread in the others."""

import asyncio
import io
from collections import defaultdict
from contextlib import suppress
from typing import Any

import discord
from PIL import Image
from simcord import InteractionResult, ResponseMessage

from bot.cli.demo.traffic import Traffic
from bot.cli.demo.world import Declined, Visit, World
from engine.words.language import languages

Json = dict[str, Any]

_GLANCE = 0.04
"""Seconds between looks for a change. The simulator announces none."""
_MOST_UNREAD = 20


class Feed:
    """Only the messages asked for are read, so a long channel costs no more than a short one."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.traffic = Traffic(world.env)
        self.files: dict[int, discord.Attachment] = {}
        self._sizes: dict[int, tuple[int, int] | None] = {}
        self._own_changes = 0
        self._commands: dict[int, str] = {}
        """By message: the command that it answers."""
        self._private: defaultdict[tuple[int, int], dict[int, InteractionResult]] = defaultdict(dict)
        """By person and place, then by message: where to find the ephemeral ones, which no history lists."""
        self._last_read: defaultdict[tuple[int, int], int] = defaultdict(int)

    @property
    def revision(self) -> int:
        self.traffic.follow()
        return self.traffic.writes + self._own_changes

    def touch(self) -> None:
        self._own_changes += 1

    async def wait_for_change(self, seen: int, seconds: float) -> None:
        for _ in range(round(seconds / _GLANCE)):
            if self.revision != seen:
                return
            await asyncio.sleep(_GLANCE)

    def record(self, visit: Visit, result: InteractionResult, command: str | None = None) -> int | None:
        """Takes note of the bot's answers, and gives the id of the last."""
        answers = _answers(result)
        for answer in answers:
            if answer.ephemeral:
                self._private[_key(visit)][answer.id] = result
        if command and answers:
            self._commands[answers[0].id] = command
        self.touch()
        return answers[-1].id if answers else None

    def dismiss(self, visit: Visit, message_id: int) -> None:
        self._private[_key(visit)].pop(message_id, None)
        self.touch()

    async def find(self, visit: Visit, message_id: int) -> discord.Message:
        if private := self._private_message(visit, message_id):
            return private
        with suppress(discord.NotFound):
            message = await visit.channel.fetch_message(message_id)
            if not message.flags.ephemeral:
                return message
        raise Declined("That message is no longer there.")

    async def newest(self, visit: Visit, count: int) -> list[discord.Message]:
        """Oldest first."""
        messages = [message async for message in visit.channel.history(limit=count)]
        oldest = messages[-1].id if len(messages) == count else 0
        for message_id in sorted(self._private[_key(visit)], reverse=True):
            if message_id < oldest or len(messages) == 2 * count:
                break
            if private := self._private_message(visit, message_id):
                messages.append(private)
        return sorted(messages, key=lambda message: message.id)[-count:]

    async def view(self, visit: Visit, count: int) -> Json:
        world, revision = self._world, self.revision
        messages = await self.newest(visit, count + 1)
        if messages:
            self._last_read[_key(visit)] = messages[-1].id
        assert world.bot.user is not None
        return {
            "revision": revision,
            "person": str(visit.person.id),
            "place": str(visit.place.id),
            "bot": {"id": str(world.bot.user.id), "name": world.bot.user.name},
            "people": await self._people(),
            "languages": [{"code": each.code, "name": each.name} for each in languages()],
            "server_language": world.server_language.code,
            "roles": [{"id": str(role.id), "name": role.name} for role in world.guild.roles.values()],
            "earlier": len(messages) > count,
            "messages": [await self._message(visit, message) for message in messages[-count:]],
        }

    def _private_message(self, visit: Visit, message_id: int) -> discord.Message | None:
        result = self._private[_key(visit)].get(message_id)
        if result is None:
            return None
        return next((answer.message for answer in _answers(result) if answer.id == message_id), None)

    async def _people(self) -> list[Json]:
        """Everyone, with their places and what they have not read there."""
        world = self._world
        visits = [Visit(world, person, place) for person in world.people for place in world.places(person)]
        recent: dict[int, list[discord.Message]] = {}
        # Whoever is furthest behind in a place has everyone else's unread messages among theirs.
        for visit in sorted(visits, key=lambda visit: self._last_read[_key(visit)]):
            if visit.place.id not in recent:
                history = visit.channel.history(
                    limit=_MOST_UNREAD, after=discord.Object(self._last_read[_key(visit)]), oldest_first=False
                )
                recent[visit.place.id] = [message async for message in history]
        return [
            {
                "id": str(person.id),
                "name": person.name,
                "language": world.languages[person.id].code,
                "places": [
                    self._place(each, recent[each.place.id]) for each in visits if each.person is person
                ],
            }
            for person in world.people
        ]

    def _place(self, visit: Visit, recent: list[discord.Message]) -> Json:
        unread = [message for message in recent if message.id > self._last_read[_key(visit)]]
        kind = "thread" if visit.place.is_thread else "channel"
        return {
            "id": str(visit.place.id),
            "kind": "dm" if visit.in_dm else kind,
            "name": visit.place.name or "DM",
            "unread": bool(unread),
            "sounds": sum(self._sounded(visit, message) for message in unread),
        }

    def _sounded(self, visit: Visit, message: discord.Message) -> bool:
        return self.traffic.sounded(message, visit.person.id, in_dm=visit.in_dm)

    async def _message(self, visit: Visit, message: discord.Message) -> Json:
        used = None
        if message.id in self._commands and message.interaction_metadata:
            used = {"by": message.interaction_metadata.user.name, "command": self._commands[message.id]}
        return {
            "id": str(message.id),
            "author": {"name": message.author.name, "bot": message.author.bot},
            "at": message.created_at.timestamp(),
            "used": used,
            "private": message.flags.ephemeral,
            "thinking": message.flags.loading,
            "sounded": self._sounded(visit, message),
            "content": _text(message),
            "embeds": [embed.to_dict() for embed in message.embeds],
            "components": [_ids_as_text(component.to_dict()) for component in message.components],
            "v2": message.flags.components_v2,
            "files": [await self._file(attachment) for attachment in message.attachments],
        }

    async def _file(self, attachment: discord.Attachment) -> Json:
        if attachment.id not in self.files:
            self._sizes[attachment.id] = await _picture_size(attachment)
            self.files[attachment.id] = attachment
        return {
            "id": str(attachment.id),
            "name": attachment.filename,
            "url": attachment.url,
            "bytes": attachment.size,
            "alt": attachment.description,
            "size": self._sizes[attachment.id],
        }


def _key(visit: Visit) -> tuple[int, int]:
    return visit.person.id, visit.place.id


def _ids_as_text(component: Any) -> Any:
    """What a menu has chosen, which as a number would be too long for JavaScript."""
    for each in component.get("default_values", ()):
        each["id"] = str(each["id"])
    for child in component.get("components", ()):
        _ids_as_text(child)
    return component


def _text(message: discord.Message) -> str:
    if message.type is discord.MessageType.thread_created and message.reference:
        return f"Started a thread: <#{message.reference.channel_id}>"
    return message.system_content if message.is_system() else message.content


def _answers(result: InteractionResult) -> list[ResponseMessage]:
    return [answer for answer in (result.response, *result.followups) if answer]


async def _picture_size(attachment: discord.Attachment) -> tuple[int, int] | None:
    """The page keeps a picture's room while it loads, so that no button moves."""
    try:
        with Image.open(io.BytesIO(await attachment.read())) as image:
            return image.size
    except OSError:
        return None

"""What the stand-in's Discord holds: messages, interactions, and who is watching each channel."""

import asyncio
import base64
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scripts.standin import payloads
from scripts.standin.gateway import Gateway
from scripts.standin.payloads import APPLICATION_ID, EPHEMERAL, SILENT, Channel, Json, Kind

ACK_DEADLINE = 3.0
_DISCORD_EPOCH_MS = 1_420_070_400_000
_MOST_FILES = 10
_MANAGE_SERVER = 1 << 5
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


class Shown(NamedTuple):
    """A message as someone saw it at one moment."""

    message: Json
    new: bool = False
    pinged: frozenset[int] = frozenset()
    uploads: int = 0
    """The files that came with this post or edit."""

    @property
    def sounds(self) -> bool:
        return self.new and not self.message["flags"] & SILENT


@dataclass
class Interaction:
    id: int
    user: int
    channel_id: int
    original: int | None
    """The message that `@original` names."""
    sent_at: float = field(default_factory=time.time)
    acked_at: float | None = None
    answered_at: float | None = None
    answer: Shown | None = None
    """The first thing that the bot said in reply."""
    settled: asyncio.Event = field(default_factory=asyncio.Event)
    """Set when it is answered, or never will be."""

    @property
    def token(self) -> str:
        return base64.urlsafe_b64encode(f"interaction:{self.id}:stand-in".encode()).decode().rstrip("=")

    def answered(self, shown: Shown) -> None:
        if self.answer is None:
            self.answer, self.answered_at = shown, time.time()
            self.settled.set()


def uploads_in(body: Json) -> int:
    """A new file is listed by its place in the request, and one that is kept by its id."""
    return sum(int(each["id"]) < _MOST_FILES for each in body.get("attachments", ()))


class World:
    def __init__(self, gateway: Gateway) -> None:
        self.gateway = gateway
        self.messages: dict[int, Json] = {}
        self.interactions: dict[str, Interaction] = {}
        self.watchers: defaultdict[int, list[Callable[[Shown], None]]] = defaultdict(list)
        self.closed_dms: set[int] = set()
        """Channel ids."""
        self.refused_uploads: dict[int, int] = {}
        """By channel id, the error code that meets every file."""
        self.channels: dict[int, Channel] = {}
        """Any other id is a text channel, once someone has used it."""
        self.managers: set[int] = set()
        """The users who have Manage Server."""
        self.answers = 0
        self.seconds_skipped = 0.0
        """Time that passed while the bot's computer slept."""
        self._last_id = 0

    def new_id(self) -> int:
        milliseconds = int(1000 * (time.time() + self.seconds_skipped)) - _DISCORD_EPOCH_MS
        self._last_id = max(self._last_id + 1, milliseconds << 22)
        return self._last_id

    def channel(self, guild_id: int, channel_id: int) -> Channel:
        return self.channels.setdefault(channel_id, Channel(channel_id, guild_id))

    def open_thread(self, parent: Channel, kind: Kind, name: str = "a thread") -> Channel:
        thread = Channel(self.new_id(), parent.guild_id, kind, name, parent.id)
        self.channels[thread.id] = thread
        return thread

    async def add_to_thread(self, thread: Channel, user: int) -> None:
        """As a mention does."""
        thread.members.add(user)
        if user == APPLICATION_ID:
            await self.gateway.dispatch("THREAD_CREATE", payloads.channel(thread))

    def post(self, channel_id: int, body: Json) -> Shown:
        message = payloads.message(self.new_id(), channel_id) | {"flags": body.get("flags") or 0}
        return self._write(message, body, new=True)

    def edit(self, message_id: int, body: Json) -> Shown:
        return self._write(self.messages[message_id], body, new=False)

    async def tap(
        self, user: int, guild_id: int | None, message: Json, custom_id: str, values: Sequence[str] = ()
    ) -> Interaction:
        data = {"custom_id": custom_id, "component_type": 3 if values else 2, "values": list(values)}
        details = {"type": 3, "data": data, "message": message}
        return await self._interact(user, guild_id, int(message["channel_id"]), int(message["id"]), details)

    async def command(
        self, user: int, guild_id: int, channel_id: int, name: str, **given: str | int
    ) -> Interaction:
        """`name` is what follows `/ttr`, such as `hand` or `table undo`."""
        *groups, last = name.split()
        options = [
            {"type": _OPTION_TYPES[type(value)], "name": option, "value": value}
            for option, value in given.items()
        ]
        chosen = {"type": 1, "name": last, "options": options}
        for group in groups:
            chosen = {"type": 2, "name": group, "options": [chosen]}
        data = {"id": "1", "type": 1, "name": "ttr", "options": [chosen]}
        return await self._interact(user, guild_id, channel_id, None, {"type": 2, "data": data})

    def abandon_interactions(self) -> None:
        """The bot has died. People would wait a few seconds before tapping again; here they need not."""
        for interaction in self.interactions.values():
            interaction.settled.set()

    async def _interact(
        self, user: int, guild_id: int | None, channel_id: int, message_id: int | None, details: Json
    ) -> Interaction:
        interaction = Interaction(self.new_id(), user, channel_id, message_id)
        self.interactions[interaction.token] = interaction
        place = None if guild_id is None else self.channel(guild_id, channel_id)
        payload = payloads.interaction(interaction.id, interaction.token, user, place)
        if place and user in self.managers:
            payload["member"]["permissions"] = str(_MANAGE_SERVER)
        await self.gateway.dispatch("INTERACTION_CREATE", payload | details)
        return interaction

    def _write(self, before: Json, body: Json, *, new: bool) -> Shown:
        message: Json = before | {
            name: body[name] or ("" if name == "content" else [])
            for name in ("content", "components", "embeds")
            if name in body
        }
        if "attachments" in body:
            message["attachments"] = [
                payloads.attachment(self.new_id(), each.get("filename", "")) for each in body["attachments"]
            ]
        self.messages[int(message["id"])] = message
        allowed = map(int, (body.get("allowed_mentions") or {}).get("users", ()))
        # A mention in an embed notifies nobody.
        text = payloads.text_of(message | {"embeds": []})
        pinged = frozenset(user for user in allowed if f"<@{user}>" in text)
        if new and (thread := self.channels.get(int(message["channel_id"]))) and thread.parent_id:
            thread.members |= pinged
        shown = Shown(message, new, pinged, uploads_in(body))
        if not message["flags"] & EPHEMERAL:
            for watcher in self.watchers[int(message["channel_id"])]:
                watcher(shown)
        return shown

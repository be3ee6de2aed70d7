"""What the stand-in's Discord holds: messages, interactions, and who is watching each channel."""

import asyncio
import base64
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from scripts.standin import payloads
from scripts.standin.gateway import Gateway
from scripts.standin.payloads import EPHEMERAL, SILENT, Json

ACK_DEADLINE = 3.0


class Shown(NamedTuple):
    """A message as someone saw it at one moment."""

    message: Json
    new: bool = False
    pinged: frozenset[int] = frozenset()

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
    sent_at: float = field(default_factory=time.perf_counter)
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
            self.answer, self.answered_at = shown, time.perf_counter()
            self.settled.set()


class World:
    def __init__(self, gateway: Gateway) -> None:
        self.gateway = gateway
        self.messages: dict[int, Json] = {}
        self.interactions: dict[str, Interaction] = {}
        self.watchers: defaultdict[int, list[Callable[[Shown], None]]] = defaultdict(list)
        self.closed_dms: set[int] = set()
        """Channel ids."""
        self.answers = 0
        self._ids = count(10**18)

    def new_id(self) -> int:
        return next(self._ids)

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
        self, user: int, guild_id: int, channel_id: int, name: str, **given: str
    ) -> Interaction:
        options = [{"type": 3, "name": option, "value": value} for option, value in given.items()]
        data = {
            "id": "1",
            "type": 1,
            "name": "ttr",
            "options": [{"type": 1, "name": name, "options": options}],
        }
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
        payload = payloads.interaction(interaction.id, interaction.token, user, guild_id, channel_id)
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
                payloads.attachment(self.new_id(), each["filename"]) for each in body["attachments"]
            ]
        self.messages[int(message["id"])] = message
        allowed = map(int, (body.get("allowed_mentions") or {}).get("users", ()))
        shown = Shown(message, new, frozenset(user for user in allowed if f"<@{user}>" in message["content"]))
        if not message["flags"] & EPHEMERAL:
            for watcher in self.watchers[int(message["channel_id"])]:
                watcher(shown)
        return shown

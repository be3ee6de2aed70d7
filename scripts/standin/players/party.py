"""The people of one game: what their channel shows, and the record of all that they tap and type."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from bot.chat.taps import Tap, Verb
from scripts.standin.controls import Control, Controls
from scripts.standin.payloads import Json, name_of, text_of
from scripts.standin.players.errands import Errand
from scripts.standin.players.manners import Manners
from scripts.standin.players.person import Person, Sighting
from scripts.standin.world import ACK_DEADLINE, Interaction, Shown, World

_MOST_TRIES = 200
_COMMAND_VERBS = {
    "hand": Verb.PLAY,
    "join": Verb.TYPED_JOIN,
    "queue": Verb.TYPED_QUEUE,
    "away": Verb.TYPED_AWAY,
    "leave": Verb.ASK_LEAVE,
    "table undo": Verb.UNDO,
}


class Seating(NamedTuple):
    guild_id: int
    channel_id: int
    users: Sequence[int]
    board: str = "usa"
    pace: str = "async"
    computers: int = 0


class Attempt(NamedTuple):
    tap: Tap
    """A command's has no table, and its options as arguments."""
    interaction: Interaction


class Party:
    """One game, from wherever it stands to its result."""

    def __init__(self, world: World, seating: Seating, manners: Manners, chance: Random) -> None:
        self.world, self.seating, self.manners, self.chance = world, seating, manners, chance
        self.attempts: list[Attempt] = []
        self.bursts = 0
        self.errands: Counter[Errand] = Counter()
        self.may_be_absent = True
        self.absent = 0
        """How many are away, or handing their seat over."""
        self.boards: list[Sighting] = []
        """Each new picture of the game in the channel."""
        self.posted_at = 0.0
        """When the channel last got a new message."""
        self.version = -1
        """The latest that the channel has shown."""
        self.saw_result = asyncio.Event()
        self.people = [Person(self, user) for user in seating.users]
        """All who have sat here."""
        self._latest: Json | None = None
        self._changed = asyncio.Event()
        world.watchers[seating.channel_id].append(self._see)

    async def play(self) -> None:
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(self._keep_seat(person)) for person in self.people if person.seated]
            await self.saw_result.wait()
            for each in playing:
                each.cancel()

    async def gather(self) -> None:
        """Open a lobby, fill it and start, doing each step again until the channel shows it done."""
        seating, host = self.seating, self.seating.users[0]
        for _ in range(_MOST_TRIES):
            await self.world.gateway.connected.wait()
            await self.world.command(
                host,
                seating.guild_id,
                seating.channel_id,
                "new",
                board=seating.board,
                pace=seating.pace,
                computers=seating.computers,
            )
            if await self._shows(lambda _: True):
                break
        for user in seating.users[1:]:
            await self._insist(user, "join", _names(user))
        await self._insist(host, "start", lambda message: Controls(message).version > 0)

    def forget(self) -> None:
        """The game has gone back to a backup, so what they were told no longer holds."""
        self.version = -1
        self.saw_result.clear()
        for person in self.people:
            person.forget()

    def newcomer(self) -> Person:
        self.people.append(Person(self, self.seating.users[0] + 10**9 * len(self.people)))
        return self.people[-1]

    async def board_shows(self, version: int) -> None:
        while self.version < version:
            self._changed.clear()
            await self._changed.wait()

    async def send(self, user: int, message: Json, control: Control) -> Interaction:
        guild_id = self.seating.guild_id if int(message["channel_id"]) == self.seating.channel_id else None
        interaction = await self.world.tap(user, guild_id, message, *control)
        self.attempts.append(Attempt(control.tap, interaction))
        return interaction

    async def command(self, user: int, name: str, **given: str | int) -> Interaction:
        interaction = await self.world.command(
            user, self.seating.guild_id, self.seating.channel_id, name, **given
        )
        self.attempts.append(Attempt(Tap(_COMMAND_VERBS[name], tuple(map(str, given.values()))), interaction))
        return interaction

    async def _keep_seat(self, person: Person) -> None:
        for _ in range(_MOST_TRIES):
            person = await person.play()

    async def _insist(self, user: int, command: str, done: Callable[[Json], bool]) -> None:
        for _ in range(_MOST_TRIES):
            await self.world.gateway.connected.wait()
            await self.world.command(user, self.seating.guild_id, self.seating.channel_id, command)
            if await self._shows(done):
                return

    async def _shows(self, wanted: Callable[[Json], bool]) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(ACK_DEADLINE):
                while not (self._latest and wanted(self._latest)):
                    self._changed.clear()
                    await self._changed.wait()
                return True
        return False

    def _see(self, shown: Shown) -> None:
        controls = Controls(shown.message)
        if shown.new:
            self.posted_at = time.time()
        if shown.uploads and controls.version > self.version:
            self.boards.append(Sighting(time.time(), controls.version))
        if controls.first(Verb.REMATCH):
            self.saw_result.set()
        if controls.version >= max(0, self.version):
            self.version, self._latest = controls.version, shown.message
            self._changed.set()


def _names(user: int) -> Callable[[Json], bool]:
    return lambda lobby: name_of(user) in text_of(lobby) or f"<@{user}>" in text_of(lobby)

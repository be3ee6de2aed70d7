"""People at a table. They know only what Discord shows them, and move only when told to."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from bot.chat.taps import Tap, Verb
from scripts.standin.controls import MOVES, Control, Controls
from scripts.standin.payloads import Json, dm_channel_of, name_of
from scripts.standin.world import ACK_DEADLINE, Interaction, Shown, World

_MOST_TAPS_A_TURN = 200
_MOST_TURNS = 1000


@dataclass(frozen=True)
class Manners:
    think: float = 0
    """The mean seconds between a notice and the first tap."""
    patience: float = 5
    """Seconds to wait for an answer before tapping again."""
    burst_rate: float = 0
    """How often a move is tapped several times at once, along with other moves."""


class Seating(NamedTuple):
    guild_id: int
    channel_id: int
    users: Sequence[int]
    board: str = "usa"
    pace: str = "async"
    computers: int = 0


class Attempt(NamedTuple):
    tap: Tap
    interaction: Interaction

    @property
    def confirmed(self) -> bool:
        """Whether the bot answered with the panel that follows a move, and no warning."""
        text = self.interaction.answer.message["content"] if self.interaction.answer else ""
        return self.tap.verb in MOVES and text.startswith("###") and "\n⚠️" not in text


class Party:
    """One game, from wherever it stands to its result."""

    def __init__(self, world: World, seating: Seating, manners: Manners, chance: Random) -> None:
        self.world, self.seating, self.manners, self.chance = world, seating, manners, chance
        self.attempts: list[Attempt] = []
        self.bursts = 0
        self.boards: dict[int, float] = {}
        """When the channel first showed each version of the game."""
        self.saw_result = asyncio.Event()
        self.people = [Person(self, user) for user in seating.users]
        self._latest: Json | None = None
        self._changed = asyncio.Event()
        world.watchers[seating.channel_id].append(self._see)

    async def play(self) -> None:
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(person.play()) for person in self.people]
            await self.saw_result.wait()
            for each in playing:
                each.cancel()

    async def gather(self) -> None:
        """Open a lobby, fill it and start, doing each step again until the channel shows it done."""
        seating, host = self.seating, self.seating.users[0]
        for _ in range(_MOST_TAPS_A_TURN):
            await self.world.gateway.connected.wait()
            await self.world.command(host, *seating[:2], "new", board=seating.board, pace=seating.pace)
            if await self._shows(lambda _: True):
                break
        for user in seating.users[1:]:
            await self._insist(user, Verb.JOIN, _names(user))
        for seats in range(len(seating.users), len(seating.users) + seating.computers):
            await self._insist(host, Verb.ADD_COMPUTER, _seats_more_than(seats))
        await self._insist(host, Verb.START, lambda message: Controls(message).version > 0)

    async def send(self, user: int, message: Json, control: Control) -> Interaction:
        guild_id = self.seating.guild_id if int(message["channel_id"]) == self.seating.channel_id else None
        interaction = await self.world.tap(user, guild_id, message, *control)
        self.attempts.append(Attempt(control.tap, interaction))
        return interaction

    async def _insist(self, user: int, verb: Verb, done: Callable[[Json], bool]) -> None:
        for _ in range(_MOST_TAPS_A_TURN):
            await self.world.gateway.connected.wait()
            if self._latest and not done(self._latest) and (button := Controls(self._latest).first(verb)):
                await self.send(user, self._latest, button)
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
        self.boards.setdefault(controls.version, time.perf_counter())
        if controls.first(Verb.REMATCH):
            self.saw_result.set()
        elif controls.version >= max(0, *self.boards):
            self._latest = shown.message
            self._changed.set()


def _names(user: int) -> Callable[[Json], bool]:
    return lambda lobby: name_of(user) in lobby["content"] or f"<@{user}>" in lobby["content"]


def _seats_more_than(seats: int) -> Callable[[Json], bool]:
    def shows(lobby: Json) -> bool:
        button = Controls(lobby).first(Verb.ADD_COMPUTER)
        return button is None or int(button.tap.args[-1]) > seats

    return shows


class Person:
    def __init__(self, party: Party, user: int) -> None:
        self.user = user
        self.notices: dict[int, float] = {}
        """When they were first told of each version of the game."""
        self.repeats = 0
        """Notifications that sounded for a version they had been told of."""
        self._party = party
        self.notice: Json = {}
        self._called = asyncio.Event()
        party.world.watchers[party.seating.channel_id].append(self._see_channel)
        party.world.watchers[dm_channel_of(user)].append(self._see_dm)

    async def play(self) -> None:
        for _ in range(_MOST_TURNS):
            await self._called.wait()
            await asyncio.sleep(self._party.chance.uniform(0, 2 * self._party.manners.think))
            self._called.clear()
            await self._take_turn(self.notice)

    def _see_dm(self, shown: Shown) -> None:
        if shown.sounds:
            self._be_told(shown)

    def _see_channel(self, shown: Shown) -> None:
        # At live pace people watch the board, so being named on it is notice enough.
        watching = self._party.seating.pace == "live" and f"<@{self.user}>" in shown.message["content"]
        if watching or (shown.sounds and self.user in shown.pinged):
            self._be_told(shown)

    def _be_told(self, shown: Shown) -> None:
        version = Controls(shown.message).version
        self.repeats += shown.sounds and version in self.notices and self._party.seating.pace == "async"
        if version >= max(self.notices, default=1):
            self.notice = shown.message
            self._called.set()
        self.notices.setdefault(version, time.perf_counter())

    async def _take_turn(self, notice: Json) -> None:
        message, chance = notice, self._party.chance
        for _ in range(_MOST_TAPS_A_TURN):
            controls = Controls(message)
            if controls.starts_turn and controls.version not in self.notices:
                return  # A later turn, which has to bring its own notice.
            control = controls.choose(chance) or (controls.first(Verb.PLAY) if message is notice else None)
            if control is None:
                return
            answer = await self._tap(message, controls, control)
            if answer is not None and answer["components"]:
                message = answer
            elif answer is not None:
                await asyncio.sleep(0.5)  # Told to slow down, or that the bot is restarting.

    async def _tap(self, message: Json, controls: Controls, control: Control) -> Json | None:
        party, taps = self._party, [control]
        if control.tap.verb in MOVES and party.chance.random() < party.manners.burst_rate:
            party.bursts += 1
            rivals = [each for verb in sorted(MOVES) for each in controls.buttons[verb]]
            taps += [control, control, *party.chance.choices(rivals or taps, k=2)]
        await party.world.gateway.connected.wait()
        sent = [await party.send(self.user, message, each) for each in taps]
        for interaction in sent:
            await _settles(interaction, ACK_DEADLINE)
            if interaction.acked_at is not None:
                await _settles(interaction, party.manners.patience)
        answers = [each.answer.message for each in sent if each.answer]
        return max(answers, key=lambda answer: Controls(answer).version, default=None)


async def _settles(interaction: Interaction, seconds_from_tap: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(interaction.sent_at + seconds_from_tap - time.perf_counter()):
            await interaction.settled.wait()

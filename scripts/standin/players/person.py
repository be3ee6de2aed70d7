"""One person: they hear of their turn, tap what they are shown, and tap again if no answer comes."""

import asyncio
import time
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from bot.chat.taps import Verb
from scripts.standin.controls import DOORS, MOVES, OPENING, Control, Controls
from scripts.standin.payloads import Json, dm_channel_of, text_of
from scripts.standin.players import errands
from scripts.standin.world import ACK_DEADLINE, Interaction, Shown

if TYPE_CHECKING:
    from scripts.standin.players.party import Party

_MOST_TAPS_A_TURN = 200
_PAUSE = 0.5
"""After being told to slow down, or that the bot is restarting."""


class Sighting(NamedTuple):
    at: float
    version: int


class Person:
    def __init__(self, party: "Party", user: int) -> None:
        self.party, self.user = party, user
        self.seated = True
        self.notices: list[Sighting] = []
        self.notice: Json = {}
        """The latest."""
        self.repeats = 0
        """Notifications that sounded for a version they had been told of."""
        self._told_of: set[int] = set()
        self._unread: asyncio.Queue[Json] = asyncio.Queue()
        party.world.watchers[party.seating.channel_id].append(self._see_channel)
        party.world.watchers[dm_channel_of(user)].append(self._see_dm)

    async def play(self) -> "Person":
        """Answer notices until they give up the seat. Gives their substitute."""
        party, manners = self.party, self.party.manners
        while True:
            notice = await self._unread.get()
            await asyncio.sleep(party.chance.uniform(0, 2 * manners.think))
            if manners.waits_for_board:
                await party.board_shows(Controls(notice).version)
            async with manners.turnstile.passing():
                last_move = await self.take_turn(notice)
                if last_move and party.chance.random() < manners.errand_rate:
                    successor = await errands.run_one(self, last_move)
                    if successor is not self:
                        return successor

    async def hears_of(self, version: int) -> None:
        while version not in self._told_of:
            await self._unread.get()

    def forget(self) -> None:
        self._told_of.clear()
        self._unread = asyncio.Queue()

    async def take_turn(self, message: Json) -> Control | None:
        """Play the turn that `message` is about, and no later one. Gives its last move, if they made one."""
        version, last_move = Controls(message).version, None
        # Play leads from a notice to the panel, and a door to moves that the panel has no room for.
        ways = [Verb.PLAY, *DOORS]
        for _ in range(_MOST_TAPS_A_TURN):
            controls = Controls(message)
            # A turn has at most two steps. Any other version is another turn, which must bring its notice.
            if controls.version not in (version, version + 1):
                break
            if version == OPENING and (controls.version > OPENING or last_move) and not _offers(controls):
                break
            control = controls.choose(self.party.chance) or controls.first(Verb.HOME)
            if control is None and controls.version == version:
                control = controls.first(*ways)
            if control is None:
                break
            if answer := await self.tap(message, control):
                message = answer
                if control.tap.verb in MOVES:
                    last_move = control
                elif control.tap.verb in ways:
                    ways.remove(control.tap.verb)
        return last_move

    async def tap(self, message: Json, control: Control) -> Json | None:
        """Gives the answer, if one came that has controls."""
        party, taps = self.party, [control]
        if control.tap.verb in MOVES and party.chance.random() < party.manners.burst_rate:
            party.bursts += 1
            rivals = Controls(message).every(*sorted(MOVES))
            taps += [control, control, *party.chance.choices(rivals or taps, k=2)]
        await party.world.gateway.connected.wait()
        return await self._answer_to([await party.send(self.user, message, each) for each in taps])

    async def command(self, name: str, **given: str | int) -> Json | None:
        await self.party.world.gateway.connected.wait()
        return await self._answer_to([await self.party.command(self.user, name, **given)])

    async def insist(self, name: str, **given: str | int) -> Json:
        """Type a command until it is answered."""
        while True:
            if answer := await self.command(name, **given):
                return answer

    async def _answer_to(self, sent: list[Interaction]) -> Json | None:
        for interaction in sent:
            await _settles(interaction, ACK_DEADLINE)
            if interaction.acked_at is not None:
                await _settles(interaction, self.party.manners.patience)
        answers = [each.answer.message for each in sent if each.answer]
        best = max(answers, key=lambda answer: Controls(answer).version, default=None)
        if best is not None and Controls(best).version < 0:
            await asyncio.sleep(_PAUSE)
            return None
        return best

    def _see_dm(self, shown: Shown) -> None:
        if shown.sounds:
            self._be_told(shown)

    def _see_channel(self, shown: Shown) -> None:
        # At live pace people watch the board, so being named on it is notice enough.
        watching = self.party.seating.pace == "live" and f"<@{self.user}>" in text_of(shown.message)
        if (watching and Controls(shown.message).first(Verb.PLAY)) or (
            shown.sounds and self.user in shown.pinged
        ):
            self._be_told(shown)

    def _be_told(self, shown: Shown) -> None:
        version = Controls(shown.message).version
        if version < OPENING or (version in self._told_of and not shown.sounds):
            return
        if version in self._told_of and self.party.seating.pace == "async":
            self.repeats += 1
        self._told_of.add(version)
        self.notices.append(Sighting(time.time(), version))
        self.notice = shown.message
        self._unread.put_nowait(shown.message)


def _offers(controls: Controls) -> bool:
    return controls.first(Verb.CHOOSE, Verb.KEEP) is not None


async def _settles(interaction: Interaction, seconds_from_tap: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(interaction.sent_at + seconds_from_tap - time.time()):
            await interaction.settled.wait()

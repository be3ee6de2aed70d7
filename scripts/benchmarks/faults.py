"""Whole games through the real `ttr` process while it is killed and Discord misbehaves."""

import asyncio
import re
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random

from scripts.standin import stock
from scripts.standin.api import TOKEN, StandIn, standing_in
from scripts.standin.audit import audit
from scripts.standin.gateway import Cut
from scripts.standin.payloads import dm_channel_of
from scripts.standin.players import Manners, Party
from scripts.standin.process import BotProcess, running_bot
from scripts.standin.weather import Weather

_MOST_FAILED_STARTS = 100
_DISCORD_UNAVAILABLE = 1
_LONGEST_LIFE = 8
# It has every kind of move. Each further board would be drawn afresh after every kill.
_BOARD = "europe"


@dataclass(frozen=True)
class Trial:
    seed: int = 1
    kills: int = 200
    tables: int = 8
    """At once. Each that finishes while kills remain makes way for another."""
    most_answers: int = 16
    """A kill comes after a random number of answered taps, so that it lands in play on any machine."""
    fault_rate: float = 0.04
    burst_rate: float = 0.1
    slowest_reply: float = 4
    seconds_between_cuts: float = 8
    cuts: tuple[Cut, ...] = tuple(Cut)
    people: int = 2
    stocked: stock.Until | None = None
    """Play one set of games on from this point, in place of whole games from the lobby."""
    time_to_finish: float = 600
    """Seconds after the last kill."""


def run() -> dict[str, object]:
    return asyncio.run(endure(Trial()))


async def endure(trial: Trial) -> dict[str, object]:
    began = time.monotonic()
    weather = Weather(Random(trial.seed), trial.fault_rate, trial.slowest_reply)
    with tempfile.TemporaryDirectory() as folder:
        async with standing_in(weather, stock.GUILDS) as discord:
            storm = _Storm(trial, discord)
            await storm.blow(Path(folder))
        found = audit(Path(folder), storm.parties)
    return {
        "kills": storm.counts["kills"],
        "taps_between_kills": storm.counts["taps"],
        "faults": dict(weather.faults)
        | {"gateway": storm.counts["cuts"], "bursts": sum(party.bursts for party in storm.parties)},
        "failed_logins": storm.counts["failed_logins"],
        "games": found.games,
        "confirmed_moves": found.confirmed_moves,
        "turn_notices": found.notices,
        "repeated_notices": found.repeated_notices,
        "lost_moves": found.lost_moves,
        "applied_twice": found.applied_twice,
        "lost_notices": found.lost_notices,
        "unfinished_games": found.unfinished,
        "inconsistent_games": found.inconsistent_games,
        "crashes": storm.counts["crashes"],
        "errors_logged": sorted(set(re.findall(r" (?:ERROR|CRITICAL) (.*)", storm.log))),
        "tokens_logged": sum(token in storm.log for token in (TOKEN, *discord.world.interactions)),
        "seconds": round(time.monotonic() - began),
    }


class _Storm:
    def __init__(self, trial: Trial, discord: StandIn) -> None:
        self.parties: list[Party] = []
        self.counts: Counter[str] = Counter()
        self.log = ""
        self._trial, self._discord = trial, discord
        self._chance = Random(trial.seed)
        self._numbers = count()

    async def blow(self, data_dir: Path) -> None:
        trial = self._trial
        first = [self._new_party() for _ in range(trial.tables)]
        if trial.stocked:
            games = [(party.seating, trial.stocked) for party in first]
            await stock.set_up(data_dir, self._discord.world, games, Random(trial.seed))
        async with running_bot(self._discord, data_dir) as bot, asyncio.TaskGroup() as group:
            playing = [group.create_task(self._keep_playing(party)) for party in first]
            chores = [group.create_task(self._cut_gateway())]
            await self._kill_repeatedly(bot)
            chores.append(group.create_task(self._keep_running(bot)))
            await asyncio.wait(playing, timeout=trial.time_to_finish)
            for task in (*playing, *chores):
                task.cancel()
        self.log = bot.log

    def _new_party(self) -> Party:
        number = next(self._numbers)
        seating = stock.seating(
            number,
            people=self._trial.people,
            board=_BOARD,
            pace="live" if number % 3 == 1 else "async",
            computers=number % 2,
        )
        if number % 4 == 2 and not self._trial.stocked:
            self._discord.world.closed_dms.add(dm_channel_of(seating.users[0]))
        manners = Manners(burst_rate=self._trial.burst_rate)
        self.parties.append(Party(self._discord.world, seating, manners, Random(self._trial.seed + number)))
        return self.parties[-1]

    async def _keep_playing(self, party: Party) -> None:
        if self._trial.stocked:
            await party.play()
            return
        for _ in range(self._trial.kills):
            await party.gather()
            await party.play()
            if self.counts["kills"] >= self._trial.kills:
                return
            party = self._new_party()

    async def _kill_repeatedly(self, bot: BotProcess) -> None:
        start_up = 1.0
        for _ in range(self._trial.kills):
            # One kill in ten comes during start-up, where the database is opened and commands are registered.
            if self._chance.random() < 0.1:
                await asyncio.sleep(self._chance.uniform(0.5, 1) * start_up)
            else:
                began = time.monotonic()
                await self._bring_up(bot)
                start_up = time.monotonic() - began
                await self._let_play(self._chance.randint(0, self._trial.most_answers))
                self.counts["crashes"] += bot.process.returncode is not None
            await bot.kill()
            self.counts["kills"] += 1
            self.counts["taps"] = sum(len(party.attempts) for party in self.parties)
            await bot.start()

    async def _let_play(self, answers: int) -> None:
        world = self._discord.world
        enough = world.answers + answers
        for _ in range(_LONGEST_LIFE * 100):
            if world.answers >= enough or all(party.saw_result.is_set() for party in self.parties):
                break
            await asyncio.sleep(0.01)
        await asyncio.sleep(self._chance.uniform(0, 0.2))

    async def _keep_running(self, bot: BotProcess) -> None:
        for _ in range(_MOST_FAILED_STARTS):
            await self._bring_up(bot)
            await bot.process.wait()
            self.counts["crashes"] += 1
            await bot.kill()
            await bot.start()

    async def _bring_up(self, bot: BotProcess) -> None:
        """Restart it as a supervisor would, since logins meet the same faults."""
        for _ in range(_MOST_FAILED_STARTS):
            if await bot.comes_up():
                return
            self.counts["failed_logins" if bot.process.returncode == _DISCORD_UNAVAILABLE else "crashes"] += 1
            await bot.kill()
            await bot.start()
        raise RuntimeError(f"The bot does not start:\n{bot.log[-2000:]}")

    async def _cut_gateway(self) -> None:
        gateway, trial = self._discord.gateway, self._trial
        for number in range(100_000):
            await asyncio.sleep(self._chance.uniform(0, 2 * trial.seconds_between_cuts))
            await gateway.connected.wait()
            await asyncio.sleep(self._chance.uniform(0, 1))
            self.counts["cuts"] += await gateway.cut(trial.cuts[number % len(trial.cuts)])

"""Whole games through the real `ttr` process while it is killed, and Discord and its computer misbehave."""

import asyncio
import re
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from itertools import cycle
from pathlib import Path
from random import Random

from bot.tables.model import DAY
from scripts.standin import stock
from scripts.standin.api import TOKEN, StandIn, standing_in
from scripts.standin.audit import Restore, audit, ledger
from scripts.standin.gateway import Cut
from scripts.standin.payloads import dm_channel_of
from scripts.standin.players import Manners, Party
from scripts.standin.process import BotProcess, eventually, running_bot
from scripts.standin.weather import Fault, Weather

_MOST_FAILED_STARTS = 100
_DISCORD_UNAVAILABLE = 1
_LONGEST_LIFE = 8
_PATIENCE = 90
_CLOCK_STEP = 8 * DAY
_TIME_TO_NOTICE_A_STEP = 3
# It has every kind of move. Each further board would be drawn afresh after every kill.
_BOARD = "europe"


class Mishap(Enum):
    RESTORE = auto()
    CLOCK_STEP = auto()
    STOPPED_WORKERS = auto()


@dataclass(frozen=True)
class Trial:
    seed: int = 1
    kills: int = 20
    """Fewer if every game ends first."""
    tables: int = 6
    most_answers: int = 16
    """A kill comes after a random number of answered taps, so that it lands in play on any machine."""
    fault_rate: float = 0.04
    faults: tuple[Fault, ...] = tuple(Fault)
    burst_rate: float = 0.1
    errand_rate: float = 0.2
    slowest_reply: float = 4
    seconds_between_cuts: float = 8
    cuts: tuple[Cut, ...] = tuple(Cut)
    mishaps: tuple[Mishap, ...] = tuple(Mishap)
    """Each happens once, spread among the kills."""
    people: int = 2
    stocked: stock.Until | None = None
    """Play the games on from this point, in place of whole games from the lobby."""
    stormy_seconds: float = 150.0
    """Discord misbehaves for this long, or until the last kill. Then the games are played out."""
    time_to_finish: float = 300


def run(
    kills: int = Trial.kills,
    tables: int = Trial.tables,
    seconds: float = Trial.stormy_seconds,
    seed: int = Trial.seed,
    from_turn: int = 0,
) -> dict[str, object]:
    stocked = stock.after_turns(from_turn) if from_turn else None
    return asyncio.run(endure(Trial(seed, kills, tables, stocked=stocked, stormy_seconds=seconds)))


async def endure(trial: Trial) -> dict[str, object]:
    began = time.monotonic()
    weather = Weather(Random(trial.seed), trial.fault_rate, trial.slowest_reply, trial.faults)
    with tempfile.TemporaryDirectory() as folder:
        async with standing_in(weather, stock.GUILDS) as discord:
            storm = _Storm(trial, discord, Path(folder))
            await storm.blow()
        found = audit(Path(folder), storm.parties, storm.restore)
    counts = storm.counts
    return {
        "kills": counts["kills"],
        "taps_between_kills": counts["taps"],
        "faults": dict(weather.faults)
        | {"gateway": counts["cuts"], "bursts": sum(party.bursts for party in storm.parties)},
        "failed_logins": counts["failed_logins"],
        "stopped_workers": counts["stopped_workers"],
        "seconds_to_recover": counts["seconds_to_recover"],
        "clock_steps": counts["clock_steps"],
        "tables_restored": counts["tables_restored"],
        "undone_by_restore": found.undone_by_restore,
        "games": found.games,
        "confirmed_moves": found.confirmed_moves,
        "stored": dict(found.stored),
        "turn_notices": found.notices,
        "repeated_notices": found.repeated_notices,
        "lost_moves": found.lost_moves,
        "applied_twice": found.applied_twice,
        "lost_notices": found.lost_notices,
        "undelivered": found.undelivered,
        "untold_of_restore": counts["untold_of_restore"],
        "stalled_by_workers": counts["stalled_by_workers"],
        "made_overdue": found.made_overdue,
        "unfinished_games": found.unfinished,
        "inconsistent_games": found.inconsistent_games,
        "crashes": counts["crashes"],
        "errors_logged": sorted(set(re.findall(r" (?:ERROR|CRITICAL) (.*)", storm.log))),
        "tokens_logged": sum(token in storm.log for token in (TOKEN, *discord.world.interactions)),
        "seconds": round(time.monotonic() - began),
    }


class _Storm:
    def __init__(self, trial: Trial, discord: StandIn, data_dir: Path) -> None:
        self.counts: Counter[str] = Counter()
        self.log = ""
        self.restore: Restore | None = None
        self._trial, self._discord, self._data_dir = trial, discord, data_dir
        self._chance = Random(trial.seed)
        self._manners = Manners(burst_rate=trial.burst_rate, errand_rate=trial.errand_rate)
        self._group = asyncio.TaskGroup()
        self._playing: list[asyncio.Task[None]] = []
        self.parties = [self._new_party(number) for number in range(trial.tables)]

    async def blow(self) -> None:
        trial, calm_at = self._trial, time.monotonic() + self._trial.stormy_seconds
        games = [(party.seating, trial.stocked) for party in self.parties] if trial.stocked else []
        await stock.set_up(self._data_dir, self._discord.world, games, Random(trial.seed))
        async with running_bot(self._discord, self._data_dir) as bot, self._group:
            self._playing = [self._group.create_task(self._play(party)) for party in self.parties]
            cutting = self._group.create_task(self._cut_gateway())
            await self._kill_repeatedly(bot)
            supervising = self._group.create_task(self._keep_running(bot))
            await asyncio.wait(self._playing, timeout=max(0, calm_at - time.monotonic()))
            cutting.cancel()
            self._discord.weather.fault_rate = 0
            await asyncio.wait(self._playing, timeout=trial.time_to_finish)
            for task in self._playing:
                task.cancel()
            await bot.catches_up()
            supervising.cancel()
        self.log = bot.log

    def _new_party(self, number: int) -> Party:
        seating = stock.seating(
            number,
            people=self._trial.people,
            board=_BOARD,
            pace="live" if number % 3 == 1 else "async",
            computers=number % 2,
        )
        if number % 4 == 2 and not self._trial.stocked:
            self._discord.world.closed_dms.add(dm_channel_of(seating.users[0]))
        return Party(self._discord.world, seating, self._manners, Random(self._trial.seed + number))

    async def _play(self, party: Party) -> None:
        if not self._trial.stocked:
            await party.gather()
        await party.play()

    def _unfinished(self) -> list[Party]:
        return [party for party in self.parties if not party.saw_result.is_set()]

    async def _kill_repeatedly(self, bot: BotProcess) -> None:
        trial, start_up = self._trial, 1.0
        mishaps = list(trial.mishaps)
        for kill in range(1, trial.kills + 1):
            due = mishaps[: len(mishaps) - len(trial.mishaps) * (trial.kills - kill) // trial.kills]
            # One kill in ten comes during start-up, where the database is opened and commands are registered.
            if self._chance.random() < 0.1 and not due:
                await asyncio.sleep(self._chance.uniform(0.5, 1) * start_up)
            else:
                began = time.monotonic()
                await self._bring_up(bot)
                start_up = time.monotonic() - began
                for mishap in due:
                    await self._let_play(trial.most_answers)
                    await self._suffer(mishap, bot)
                    mishaps.remove(mishap)
                await self._let_play(self._chance.randint(0, trial.most_answers))
                if bot.process.returncode is not None:
                    self.counts["crashes"] += 1
            await bot.kill()
            self.counts["kills"] += 1
            self.counts["taps"] = sum(len(party.attempts) for party in self.parties)
            await bot.start()
            if not self._unfinished():
                return

    async def _suffer(self, mishap: Mishap, bot: BotProcess) -> None:
        match mishap:
            case Mishap.RESTORE:
                await self._go_back_to_a_backup(bot)
            case Mishap.CLOCK_STEP:
                await self._step_clock(bot)
            case Mishap.STOPPED_WORKERS:
                await self._stop_workers(bot)

    async def _go_back_to_a_backup(self, bot: BotProcess) -> None:
        """The backup is made in mid-play. People do not remember who sat where, so seats stay as they are."""
        for party in self.parties:
            party.may_be_absent = False
        await eventually(lambda: all(p.version > 0 and not p.absent for p in self.parties), _PATIENCE)
        backup, began = str(self._data_dir / "copy"), time.time()
        await bot.run_command("backup", backup)
        await self._let_play(2 * self._trial.most_answers)
        await bot.kill()
        for task in self._playing:
            task.cancel()
        # Or a slow request of the bot that was killed could pass for news of the restore.
        await asyncio.sleep(self._trial.slowest_reply)
        self.restore = restore = Restore(began, time.time(), ledger.read(self._data_dir))
        await bot.run_command("restore", backup)
        games = ledger.read(self._data_dir)
        restored = [p for p in self.parties if games[p.seating.channel_id].commits[-1].table.is_open]
        for party in restored:
            party.forget()
            party.may_be_absent = True
        await bot.start()
        await self._bring_up(bot)
        # Nobody plays until the bot has had its say, since a move would bring a new board anyway.
        await eventually(lambda: all(party.posted_at > restore.at for party in restored), _PATIENCE)
        self.counts["tables_restored"] = len(restored)
        self.counts["untold_of_restore"] = sum(party.posted_at <= restore.at for party in restored)
        self._playing = [self._group.create_task(party.play()) for party in self.parties]

    async def _step_clock(self, bot: BotProcess) -> None:
        """As when a laptop wakes: days have passed for people whose turn it was, and the gateway is gone."""
        turnstile = self._manners.turnstile
        turnstile.close()
        await eventually(lambda: turnstile.inside == 0, _PATIENCE)
        bot.step_clock(_CLOCK_STEP)
        self.counts["clock_steps"] += 1
        await self._discord.gateway.cut(Cut.RESET)
        await self._bring_up(bot)
        await asyncio.sleep(_TIME_TO_NOTICE_A_STEP)
        turnstile.open()

    async def _stop_workers(self, bot: BotProcess) -> None:
        """No kill comes to the rescue: each channel must see its game move on by more than a turn."""
        began, before = time.monotonic(), {party: party.version for party in self.parties}
        self.counts["stopped_workers"] = bot.freeze_workers()

        def stalled() -> int:
            return sum(party.version <= before[party] + 4 for party in self._unfinished())

        await eventually(lambda: not stalled(), 2 * _PATIENCE)
        self.counts["stalled_by_workers"] = stalled()
        self.counts["seconds_to_recover"] = round(time.monotonic() - began)

    async def _let_play(self, answers: int) -> None:
        world = self._discord.world
        enough = world.answers + answers
        await eventually(lambda: world.answers >= enough or not self._unfinished(), _LONGEST_LIFE)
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
        for how in cycle(trial.cuts):
            await asyncio.sleep(self._chance.uniform(0, 2 * trial.seconds_between_cuts))
            await gateway.connected.wait()
            await asyncio.sleep(self._chance.uniform(0, 1))
            if await gateway.cut(how):
                self.counts["cuts"] += 1

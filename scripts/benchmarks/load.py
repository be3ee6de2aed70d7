"""How many turns a second one `ttr` process plays, and how long a notice takes when it has room to spare."""

import asyncio
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

from engine.boards.catalog import board_names
from scripts.benchmarks.crowd import milliseconds, ratio, seat_parties
from scripts.standin import shelves, stock
from scripts.standin.api import StandIn, standing_in
from scripts.standin.audit import Findings, audit
from scripts.standin.players import Manners, Party, Turnstile
from scripts.standin.process import BotProcess, eventually, running_bot
from scripts.standin.world import Interaction

_WITH_COMPUTER = 0.25
_CALM_SHARE = 0.5
"""Of the rate reached at full speed."""
_PATIENCE = 120


class _Reading(NamedTuple):
    at: float
    cpu_seconds: float
    requests: int
    pictures: int
    uploaded_bytes: int


@dataclass
class _Window:
    first: _Reading
    last: _Reading

    def __contains__(self, moment: float) -> bool:
        return self.first.at <= moment < self.last.at

    @property
    def seconds(self) -> float:
        return self.last.at - self.first.at


def run(
    tables: int = 200,
    stored_games: int = 10_000,
    seconds: float = 40.0,
    calm_seconds: float = 40.0,
    boards: str = "",
) -> dict[str, object]:
    """`boards` names those to play, with commas between. The default is all of them."""
    names = boards.split(",") if boards else board_names()
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_measure(Path(folder), tables, stored_games, seconds, calm_seconds, names))


async def _measure(
    data_dir: Path, tables: int, stored_games: int, seconds: float, calm_seconds: float, boards: Sequence[str]
) -> dict[str, object]:
    manners = Manners(patience=_PATIENCE, waits_for_board=True)
    turnstile = manners.turnstile
    await shelves.fill(data_dir, max(0, stored_games - tables))
    async with standing_in(guilds=stock.GUILDS) as discord:
        parties = await seat_parties(data_dir, discord, tables, manners, boards, _WITH_COMPUTER)
        lookups: list[Interaction] = []
        async with running_bot(discord, data_dir) as bot:
            await bot.connected()
            await bot.catches_up()
            async with asyncio.TaskGroup() as group:
                playing = [group.create_task(party.play()) for party in parties]
                playing.append(group.create_task(_look_up_records(discord, lookups)))
                # Every table starts at once, and it takes a few turns for them to spread out.
                await asyncio.sleep(seconds / 3)
                first = _read(discord, bot)
                await asyncio.sleep(seconds)
                busy = _Window(first, _read(discord, bot))

                await _come_to_rest(bot, turnstile)
                first = _read(discord, bot)
                await _trickle(
                    turnstile, _CALM_SHARE * _boards_in(busy, parties) / busy.seconds, calm_seconds
                )
                calm = _Window(first, _read(discord, bot))
                await _come_to_rest(bot, turnstile)

                # Killed at full speed, so that a move confirmed before it was stored would count as lost.
                turnstile.open()
                await asyncio.sleep(seconds / 10)
                peak_mb, rss_mb = bot.peak_mb(), bot.peak_rss_sum_mb()
                await bot.kill()
                for task in playing:
                    task.cancel()
            await bot.start()
            await bot.connected()
            await bot.catches_up()
    found = audit(data_dir, parties)
    return {
        "stored_games": shelves.count(data_dir),
        "stored_results": shelves.count(data_dir, "results"),
        "tables": tables,
        "boards_in_play": len({party.seating.board for party in parties}),
        "computers": sum(party.seating.computers for party in parties),
        **_at_full_speed(busy, found, discord, lookups),
        "peak_mb": round(peak_mb),
        "peak_rss_sum_mb": round(rss_mb),
        **_below_capacity(calm, found),
        "computer_moves": found.stored["computer_moves"],
        "lost": found.lost,
        "errors_logged": bot.log.count(" ERROR "),
    }


def _at_full_speed(
    window: _Window, found: Findings, discord: StandIn, lookups: Sequence[Interaction]
) -> dict[str, object]:
    """A turn is a person's. The computers' turns are extra work, and share the next board."""
    first, last = window.first, window.last
    ends = [end for end in found.turn_ends if end.at in window]
    turns, boards = len(ends), sum(end.board_wait is not None for end in ends)
    asked = {each.id for each in lookups}
    sent = [each for each in discord.world.interactions.values() if each.sent_at in window]
    taps = [each for each in sent if each.id not in asked]
    acks = [(each.acked_at or time.time()) - each.sent_at for each in sent]
    return {
        "turns_per_second": ratio(turns, window.seconds, 1),
        "turns": turns,
        "boards": boards,
        "boards_per_turn": ratio(boards, turns),
        "ack_p50_ms": milliseconds(acks, 50),
        "ack_p99_ms": milliseconds(acks, 99),
        "answer_p50_ms": milliseconds(_answer_times(taps), 50),
        "records_p50_ms": milliseconds(_answer_times([each for each in sent if each.id in asked]), 50),
        "taps_per_turn": ratio(len(taps), turns),
        "requests_per_turn": ratio(last.requests - first.requests, turns),
        "pictures_per_turn": ratio(last.pictures - first.pictures, turns),
        "uploaded_mb_per_turn": ratio((last.uploaded_bytes - first.uploaded_bytes) / 1e6, turns),
        "cpu_ms_per_turn": ratio(1000 * (last.cpu_seconds - first.cpu_seconds), turns, 1),
    }


def _below_capacity(window: _Window, found: Findings) -> dict[str, object]:
    ends = [end for end in found.turn_ends if end.at in window]
    notices = [end.notice_wait for end in ends if end.notice_wait is not None]
    boards = [end.board_wait for end in ends if end.board_wait is not None]
    return {
        "calm_turns_per_second": ratio(len(ends), window.seconds, 1),
        "calm_notices": len(notices),
        "notice_p50_ms": milliseconds(notices, 50),
        "notice_p95_ms": milliseconds(notices, 95),
        "board_p50_ms": milliseconds(boards, 50),
        "board_p95_ms": milliseconds(boards, 95),
    }


def _answer_times(interactions: Sequence[Interaction]) -> list[float]:
    """One that was never answered counts for as long as it has waited."""
    return [(each.answered_at or time.time()) - each.sent_at for each in interactions]


def _boards_in(window: _Window, parties: Sequence[Party]) -> int:
    return sum(board.at in window for party in parties for board in party.boards)


async def _look_up_records(discord: StandIn, sent: list[Interaction]) -> None:
    """Once a second, a regular of the busiest server asks for its leaderboard or their own record."""
    chance = Random(0)
    while True:
        for command in ("leaderboard", "stats"):
            sent.append(
                await discord.world.command(chance.choice(shelves.REGULARS), shelves.CLUB, 1, command)
            )
            await asyncio.sleep(1)


async def _come_to_rest(bot: BotProcess, turnstile: Turnstile) -> None:
    turnstile.close()
    await eventually(lambda: turnstile.inside == 0, _PATIENCE)
    await bot.catches_up()


async def _trickle(turnstile: Turnstile, turns_per_second: float, seconds: float) -> None:
    """Begin turns at random moments, whether or not the bot has finished with the last."""
    chance, began = Random(0), time.monotonic()
    due = 0.0
    while turns_per_second and (due := due + chance.expovariate(turns_per_second)) < seconds:
        await asyncio.sleep(began + due - time.monotonic())
        turnstile.admit_one()


def _read(discord: StandIn, bot: BotProcess) -> _Reading:
    return _Reading(
        time.time(), bot.cpu_seconds(), discord.requests.total(), discord.pictures, discord.uploaded_bytes
    )

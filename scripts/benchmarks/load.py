"""How many turns a second one `ttr` process plays, with real pictures, when no player ever stops to think."""

import asyncio
import math
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from scripts.standin import stock
from scripts.standin.api import StandIn, standing_in
from scripts.standin.audit import audit
from scripts.standin.players import Manners, Party
from scripts.standin.process import BotProcess, running_bot

STORED_GAMES = 10_000
TABLES = 200
LONGEST_WARM_UP = 14
MEASURED = 16
_SEED = 1


class _Reading(NamedTuple):
    at: float
    cpu_seconds: float
    requests: int
    pictures: int
    uploaded_bytes: int


def run() -> dict[str, object]:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_measure(Path(folder)))


async def _measure(data_dir: Path) -> dict[str, object]:
    async with standing_in(guilds=stock.GUILDS) as discord:
        parties = await seat_parties(data_dir, discord, TABLES, Manners(patience=60))
        stored = await stock.fill_shelves(data_dir, STORED_GAMES)
        async with running_bot(discord, data_dir) as bot, asyncio.TaskGroup() as group:
            await bot.connected()
            playing = [group.create_task(party.play()) for party in parties]
            await warm_up(parties)
            first = _read(discord, bot)
            await asyncio.sleep(MEASURED)
            last, peak_mb, rss_mb = _read(discord, bot), bot.peak_mb(), bot.peak_rss_sum_mb()
            # Killed at full speed, so that a move confirmed before it was stored would count as lost.
            await bot.kill()
            for task in playing:
                task.cancel()
    found = audit(data_dir, parties)
    turns = max(1, sum(first.at <= at < last.at for at in found.turn_ends))
    boards = sum(first.at <= at < last.at for party in parties for at in party.boards.values())
    taps = [each for each in discord.world.interactions.values() if first.at <= each.sent_at < last.at]
    # A tap that was still waiting at the end counts for as long as it had waited.
    acks = [(each.acked_at or last.at) - each.sent_at for each in taps]
    answers = [(each.answered_at or last.at) - each.sent_at for each in taps]
    return {
        "stored_games": stored,
        "turns_per_second": round(turns / (last.at - first.at), 1),
        "ack_p99_ms": round(1000 * percentile(acks, 99), 1),
        "peak_mb": round(peak_mb),
        "lost": found.lost_moves + found.applied_twice + found.lost_notices + found.inconsistent_games,
        "tables": TABLES,
        "peak_rss_sum_mb": round(rss_mb),
        "ack_p50_ms": round(1000 * percentile(acks, 50), 1),
        "answer_p50_ms": round(1000 * percentile(answers, 50)),
        "taps_per_turn": round(len(taps) / turns, 2),
        "requests_per_turn": round((last.requests - first.requests) / turns, 2),
        "boards_per_turn": round(boards / turns, 2),
        "pictures_per_turn": round((last.pictures - first.pictures) / turns, 2),
        "uploaded_mb_per_turn": round((last.uploaded_bytes - first.uploaded_bytes) / 1e6 / turns, 2),
        "cpu_ms_per_turn": round(1000 * (last.cpu_seconds - first.cpu_seconds) / turns, 1),
        "errors_logged": bot.log.count(" ERROR "),
    }


async def warm_up(parties: Sequence[Party]) -> None:
    """Until the messages owed at the start are out, turns are being played on pictures drawn earlier."""
    for _ in range(LONGEST_WARM_UP * 10):
        if all(any(person.notices for person in party.people) for party in parties):
            return
        await asyncio.sleep(0.1)


async def seat_parties(data_dir: Path, discord: StandIn, tables: int, manners: Manners) -> list[Party]:
    """Async games of two to five people on USA and Europe, at every stage from the first turn on."""
    chance = Random(_SEED)
    seatings = [stock.seating(n, 2 + n // 2 % 4, ("usa", "europe")[n % 2]) for n in range(tables)]
    parties = [Party(discord.world, each, manners, Random(each.channel_id)) for each in seatings]
    games = [(each, stock.after_turns(chance.randint(1, 30 * len(each.users)))) for each in seatings]
    await stock.set_up(data_dir, discord.world, games, chance)
    return parties


def percentile(values: Sequence[float], rank: int) -> float:
    return sorted(values)[math.ceil(len(values) * rank / 100) - 1]


def _read(discord: StandIn, bot: BotProcess) -> _Reading:
    return _Reading(
        time.perf_counter(),
        bot.cpu_seconds(),
        discord.requests.total(),
        discord.pictures,
        discord.uploaded_bytes,
    )

"""Whether slow and rate-limited channels hold up other tables, and what a turn costs in requests."""

import asyncio
import tempfile
from pathlib import Path

from scripts.benchmarks.load import percentile, seat_parties, warm_up
from scripts.standin import stock
from scripts.standin.api import standing_in
from scripts.standin.audit import audit
from scripts.standin.payloads import dm_channel_of
from scripts.standin.players import Manners, Seating
from scripts.standin.process import running_bot
from scripts.standin.weather import Weather

TABLES = 16
TROUBLED = 4
SECONDS = 20
_THINK = 3


def run() -> dict[str, object]:
    figures: dict[str, object] = {}
    for name in ("calm", "troubled"):
        with tempfile.TemporaryDirectory() as folder:
            figures[name] = asyncio.run(_measure(Path(folder), troubled=name == "troubled"))
    return figures


def _trouble(weather: Weather, slow: Seating, slow_dms: Seating, limited: Seating, barred: Seating) -> None:
    weather.slow_channels = dict.fromkeys([slow.channel_id, *map(dm_channel_of, slow_dms.users)], 10)
    # discord.py sleeps through the first, and hands the second back to the outbox.
    weather.limited_channels = {limited.channel_id: 10, barred.channel_id: 60}


async def _measure(data_dir: Path, *, troubled: bool) -> dict[str, object]:
    weather = Weather()
    async with standing_in(weather, stock.GUILDS) as discord:
        parties = await seat_parties(data_dir, discord, TABLES, Manners(_THINK, patience=60))
        async with running_bot(discord, data_dir) as bot, asyncio.TaskGroup() as group:
            await bot.connected()
            await warm_up(parties)
            await asyncio.sleep(1)
            if troubled:
                _trouble(weather, *(party.seating for party in parties[:TROUBLED]))
            before = discord.requests.total()
            playing = [group.create_task(party.play()) for party in parties]
            await asyncio.sleep(SECONDS)
            await bot.kill()
            for task in playing:
                task.cancel()
    sent = discord.requests.total() - before
    everyone, others = audit(data_dir, parties), audit(data_dir, parties[TROUBLED:])
    delays = [delay for channel in others.delays.values() for delay in channel]
    return {
        "held_requests": weather.faults.total(),
        "requests_per_turn": round(sent / len(everyone.turn_ends), 2),
        "others_turns": len(others.turn_ends),
        "others_messages": len(delays),
        "others_delay_p50_ms": round(1000 * percentile(delays, 50)),
        "others_delay_max_ms": round(1000 * max(delays)),
    }

"""Whether slow and rate-limited channels hold up the tables beside them."""

import asyncio
import tempfile
from pathlib import Path

from scripts.benchmarks.load import percentile, seat_parties
from scripts.standin import stock
from scripts.standin.api import standing_in
from scripts.standin.audit import audit
from scripts.standin.payloads import dm_channel_of
from scripts.standin.players import Manners
from scripts.standin.process import running_bot
from scripts.standin.weather import Weather

TABLES = 24
TROUBLED = 4
SECONDS = 20
_THINK = 3


def run() -> dict[str, object]:
    figures: dict[str, object] = {}
    for name in ("calm", "troubled"):
        with tempfile.TemporaryDirectory() as folder:
            figures[name] = asyncio.run(_measure(Path(folder), troubled=name == "troubled"))
    return figures


async def _measure(data_dir: Path, *, troubled: bool) -> dict[str, object]:
    weather = Weather()
    async with standing_in(weather, stock.GUILDS) as discord:
        parties = await seat_parties(data_dir, discord, TABLES, Manners(_THINK, patience=60))
        if troubled:
            slow, limited, long_limited, slow_dms = (party.seating for party in parties[:TROUBLED])
            weather.slow_channels = dict.fromkeys([slow.channel_id, *map(dm_channel_of, slow_dms.users)], 10)
            # discord.py sleeps through the first, and hands the second back to the outbox.
            weather.limited_channels = {limited.channel_id: 10, long_limited.channel_id: 60}
        async with running_bot(discord, data_dir) as bot, asyncio.TaskGroup() as group:
            await bot.connected()
            playing = [group.create_task(party.play()) for party in parties]
            await asyncio.sleep(SECONDS)
            await bot.kill()
            for task in playing:
                task.cancel()
    others = audit(data_dir, parties[TROUBLED:])
    delays = [delay for channel in others.delays.values() for delay in channel]
    return {
        "held_requests": weather.faults.total(),
        "others_turns": len(others.turn_ends),
        "others_messages": len(delays),
        "others_delay_p50_ms": round(1000 * percentile(delays, 50)),
        "others_delay_max_ms": round(1000 * max(delays)),
    }

"""Whether slow and rate-limited channels hold up other tables, and what a turn costs in requests."""

import asyncio
import tempfile
from pathlib import Path

from scripts.benchmarks.crowd import milliseconds, ratio, seat_parties
from scripts.standin import stock
from scripts.standin.api import standing_in
from scripts.standin.audit import audit
from scripts.standin.payloads import dm_channel_of
from scripts.standin.players import Manners, Seating
from scripts.standin.process import running_bot
from scripts.standin.weather import Weather

TROUBLED = 4
_THINK = 3
_BOARDS = ("usa", "europe")


def run(tables: int = 16, seconds: float = 20.0) -> dict[str, object]:
    figures: dict[str, object] = {}
    for name in ("calm", "troubled"):
        with tempfile.TemporaryDirectory() as folder:
            figures[name] = asyncio.run(_measure(Path(folder), tables, seconds, troubled=name == "troubled"))
    return figures


def _trouble(weather: Weather, slow: Seating, slow_dms: Seating, limited: Seating, barred: Seating) -> None:
    weather.slow_channels = dict.fromkeys([slow.channel_id, *map(dm_channel_of, slow_dms.users)], 10)
    # discord.py sleeps through the first, and hands the second back to the outbox.
    weather.limited_channels = {limited.channel_id: 10, barred.channel_id: 60}


async def _measure(data_dir: Path, tables: int, seconds: float, *, troubled: bool) -> dict[str, object]:
    weather = Weather()
    async with standing_in(weather, stock.GUILDS) as discord:
        parties = await seat_parties(data_dir, discord, tables, Manners(_THINK, patience=60), _BOARDS)
        async with running_bot(discord, data_dir) as bot, asyncio.TaskGroup() as group:
            await bot.connected()
            await bot.catches_up()
            await asyncio.sleep(1)
            if troubled:
                _trouble(weather, *(party.seating for party in parties[:TROUBLED]))
            before = discord.requests.total()
            playing = [group.create_task(party.play()) for party in parties]
            await asyncio.sleep(seconds)
            await bot.kill()
            for task in playing:
                task.cancel()
    sent = discord.requests.total() - before
    everyone, others = audit(data_dir, parties), audit(data_dir, parties[TROUBLED:])
    delays = [
        wait for end in others.turn_ends for wait in (end.notice_wait, end.board_wait) if wait is not None
    ]
    return {
        "held_requests": weather.faults.total(),
        "requests_per_turn": ratio(sent, len(everyone.turn_ends)),
        "others_turns": len(others.turn_ends),
        "others_messages": len(delays),
        "others_delay_p50_ms": milliseconds(delays, 50),
        "others_delay_max_ms": milliseconds(delays, 100),
    }

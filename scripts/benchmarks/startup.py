"""Start-up time and memory of the real `ttr` process, with few games stored and with very many."""

import asyncio
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from bot.tables.storage.backups.backup import DATABASE_FILE
from scripts.standin import shelves, stock
from scripts.standin.api import standing_in
from scripts.standin.process import running_bot

# Long enough for discord.py to call the bot ready, and for the bot's check of its servers that follows.
_SETTLING = 2.5


def run(few: int = 1_000, many: int = 100_000, starts: int = 3) -> dict[str, object]:
    figures: dict[str, object] = {}
    for size in (few, many):
        with tempfile.TemporaryDirectory() as folder:
            figures[str(size)] = asyncio.run(_measure(Path(folder), size, starts))
    return figures


async def _measure(data_dir: Path, size: int, times: int) -> dict[str, object]:
    starts: list[dict[str, float]] = []
    async with standing_in(guilds=stock.GUILDS) as discord:
        await shelves.fill(data_dir, size - 1)
        where = stock.seating(0, people=2)
        await stock.set_up(data_dir, discord.world, [(where, stock.after_turns(10))], Random(1))
        for _ in range(times):
            began = time.perf_counter()
            async with running_bot(discord, data_dir) as bot:
                await bot.connected()
                connected = time.perf_counter()
                command = await discord.world.command(
                    where.users[0], where.guild_id, where.channel_id, "hand"
                )
                await asyncio.wait_for(command.settled.wait(), 60)
                answered = time.perf_counter()
                await asyncio.sleep(_SETTLING)
                starts.append(
                    {
                        "connected_seconds": connected - began,
                        "first_panel_seconds": answered - began,
                        "cpu_seconds": bot.cpu_seconds(),
                        "peak_mb": bot.peak_mb(),
                    }
                )
    return {
        "stored_games": shelves.count(data_dir),
        "database_mb": round((data_dir / DATABASE_FILE).stat().st_size / 1e6),
        **{name: round(median(start[name] for start in starts), 2) for name in starts[0]},
    }

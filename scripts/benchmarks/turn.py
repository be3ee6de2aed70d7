"""What a turn costs in processor time and uploads: this tree beside an earlier one, on the same games."""

import asyncio
import io
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack, closing
from pathlib import Path
from typing import NamedTuple

from bot.tables.storage.backups.backup import DATABASE_FILE, read_only
from engine.snapshot import load_state
from engine.state import State
from scripts.benchmarks.crowd import ratio
from scripts.standin import stock
from scripts.standin.api import StandIn, standing_in
from scripts.standin.players import Seating
from scripts.standin.players.scripted import ScriptedTable
from scripts.standin.process import ROOT, BotProcess, environment, running_bot

_WARM_UP_TURNS = 5
"""At each table: one for every seat, after which each has a panel to edit and every map has been drawn."""

# Run by the earlier tree, so that the games are stored as it stores them. This tree migrates its copy.
_STOCK = """
import asyncio, pathlib, random, sys
from scripts.standin import gateway, stock, world

chance, games = random.Random(1), []
for number in range(int(sys.argv[1])):
    seating = stock.seating(number, 2 + number // 2 % 4, ("usa", "europe")[number % 2])
    games.append((seating, stock.after_turns(chance.randint(1, 25 * len(seating.users)))))
asyncio.run(stock.set_up(pathlib.Path.cwd(), world.World(gateway.Gateway("", ())), games, chance))
"""


class _Side(NamedTuple):
    discord: StandIn
    bot: BotProcess
    tables: Sequence[ScriptedTable]

    def reading(self) -> Counter[str]:
        return Counter(
            turns=sum(table.turns for table in self.tables),
            boards=sum(len(table.party.boards) for table in self.tables),
            taps=len(self.discord.world.interactions),
            pictures=self.discord.pictures,
            requests=self.discord.requests.total(),
            uploaded_bytes=self.discord.uploaded_bytes,
            cpu_ms=round(1000 * self.bot.cpu_seconds()),
            card_taps=sum(table.card_taps for table in self.tables),
            card_tap_pictures=sum(table.card_tap_pictures for table in self.tables),
            unoffered=sum(table.unoffered for table in self.tables),
        )


def run(tables: int = 24, turns: int = 15, against: str = "a5fc001") -> dict[str, object]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        trees = {"release": folder / "source", "tree": ROOT}
        _check_out(against, trees["release"])
        (folder / "release").mkdir()
        subprocess.run(
            [sys.executable, "-c", _STOCK, str(tables)],
            cwd=folder / "release",
            env=environment(folder / "release", tree=trees["release"]),
            check=True,
        )
        shutil.copytree(folder / "release", folder / "tree")
        spent = asyncio.run(_measure(folder, trees, turns))
        same_games = _positions(folder / "release") == _positions(folder / "tree")
    release, tree = spent["release"], spent["tree"]
    return {
        "against": against,
        "same_games": same_games,
        "release": _per_turn(release),
        "tree": _per_turn(tree),
        "cpu_ratio": ratio(tree["cpu_ms"], release["cpu_ms"]),
        "upload_ratio": ratio(tree["uploaded_bytes"], release["uploaded_bytes"]),
    }


def _check_out(commit: str, folder: Path) -> None:
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=False)
    if archive.returncode:
        raise SystemExit(f"bench.py: {commit} is not in this clone's history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")


async def _measure(folder: Path, trees: dict[str, Path], turns: int) -> dict[str, Counter[str]]:
    async with AsyncExitStack() as stack:
        sides = {}
        for name, tree in trees.items():
            discord = await stack.enter_async_context(standing_in(guilds=stock.GUILDS))
            tables = [ScriptedTable(discord.world, *game) for game in _games(folder / name)]
            bot = await stack.enter_async_context(running_bot(discord, folder / name, tree))
            await bot.connected()
            await bot.catches_up()
            sides[name] = _Side(discord, bot, tables)
        await _play(list(sides.values()), _WARM_UP_TURNS)
        before = {name: side.reading() for name, side in sides.items()}
        await _play(list(sides.values()), turns)
        spent = {name: side.reading() - before[name] for name, side in sides.items()}
        for name, side in sides.items():
            spent[name]["errors_logged"] = side.bot.log.count(" ERROR ")
    return spent


async def _play(sides: Sequence[_Side], turns: int) -> None:
    """One turn at a time, each in both bots, so that whatever else the machine is doing slows both alike."""
    for _ in range(turns):
        for twins in zip(*(side.tables for side in sides), strict=True):
            for table in twins:
                await table.play_turn()
    for side in sides:
        await side.bot.catches_up()


def _games(data_dir: Path) -> list[tuple[Seating, State]]:
    """Each stored game, with its people in the order of their seats."""
    with closing(read_only(data_dir / DATABASE_FILE)) as database:
        rows = database.execute(
            "SELECT guild_id, channel_id, snapshot, "
            "   (SELECT group_concat(json_extract(value, '$.user_id')) "
            "    FROM json_each(CAST(document AS TEXT), '$.table.seats')) "
            "FROM tables ORDER BY channel_id"
        ).fetchall()
    return [
        (Seating(guild_id, channel_id, [int(user) for user in users.split(",")]), load_state(snapshot))
        for guild_id, channel_id, snapshot, users in rows
    ]


def _positions(data_dir: Path) -> list[State]:
    return [state for _, state in _games(data_dir)]


def _per_turn(spent: Counter[str]) -> dict[str, object]:
    turns = spent["turns"]
    return {
        "turns": turns,
        "cpu_ms_per_turn": ratio(spent["cpu_ms"], turns, 1),
        "uploaded_mb_per_turn": ratio(spent["uploaded_bytes"] / 1e6, turns),
        "boards_per_turn": ratio(spent["boards"], turns),
        "pictures_per_turn": ratio(spent["pictures"], turns),
        "pictures_per_card_tap": ratio(spent["card_tap_pictures"], spent["card_taps"]),
        "taps_per_turn": ratio(spent["taps"], turns),
        "requests_per_turn": ratio(spent["requests"], turns),
        "taps_not_on_screen": spent["unoffered"],
        "errors_logged": spent["errors_logged"],
    }

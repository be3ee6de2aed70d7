"""What the benchmarks on the stand-in share: tables in mid-game, and figures that survive an empty sample."""

import math
from collections.abc import Sequence
from pathlib import Path
from random import Random

from engine.boards.catalog import load_board
from scripts.standin import stock
from scripts.standin.api import StandIn
from scripts.standin.players import Manners, Party

_SEED = 1
_FULL_GAME_TRAINS = 40
_FULL_GAME_ROUNDS = 30
"""The most that a game has played at the start, which leaves it enough turns to be measured."""


async def seat_parties(
    data_dir: Path,
    discord: StandIn,
    tables: int,
    manners: Manners,
    boards: Sequence[str],
    with_computer: float = 0,
) -> list[Party]:
    """Async games of two to five, at every stage. `with_computer` is the share that seat a `normal` one."""
    chance, games = Random(_SEED), []
    for number in range(tables):
        board = boards[number % len(boards)]
        rules = load_board(board).rules
        seats = min(2 + number // len(boards) % 4, rules.max_players)
        computers = 1 if number * with_computer % 1 < with_computer else 0
        seating = stock.seating(number, max(2, seats - computers), board, computers=computers)
        rounds = _FULL_GAME_ROUNDS if rules.trains >= _FULL_GAME_TRAINS else rules.trains // 3
        games.append((seating, stock.after_turns(chance.randint(1, rounds * seats))))
    parties = [Party(discord.world, seating, manners, Random(seating.channel_id)) for seating, _ in games]
    await stock.set_up(data_dir, discord.world, games, chance)
    return parties


def milliseconds(seconds: Sequence[float], percentile: int) -> float | None:
    if not seconds:
        return None
    return round(1000 * sorted(seconds)[math.ceil(len(seconds) * percentile / 100) - 1], 1)


def ratio(part: float, whole: float, digits: int = 2) -> float | None:
    return round(part / whole, digits) if whole else None

"""Pairing a large round, and opening it on the stand-in while other tables play."""

import asyncio
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from bot.chat.taps import Verb, event_tap
from bot.tables.changes import lobby
from bot.tables.manager import Tables
from bot.tournaments.manager import Tournaments
from bot.tournaments.model import Entrant, Match, Placing, Stage, Tournament
from bot.tournaments.pairing import swiss
from bot.tournaments.terms import MOST_ROUNDS, Choices, terms_of
from scripts.benchmarks.crowd import milliseconds, seat_parties
from scripts.standin import stock
from scripts.standin.api import StandIn, standing_in
from scripts.standin.payloads import dm_channel_of, name_of
from scripts.standin.players import Manners
from scripts.standin.process import eventually, running_bot
from scripts.standin.world import Interaction, Shown

_GUILD, _CHANNEL, _ORGANISER, _FIRST_USER = stock.GUILDS[0], 5_000, 5_001, 6_000
_THINK = 3
_PATIENCE = 1200
_THREADS = "POST /channels/{channel}/threads"
_DMS = "POST /users/@me/channels"


def run(
    players: int = 128, table_size: int = 2, other_tables: int = 16, calm: float = 30.0, opening: bool = True
) -> dict[str, object]:
    figures: dict[str, object] = {
        "slowest_pairing_cpu_ms": {size: _pairing(players, size) for size in range(2, 6)}
    }
    if opening:
        with tempfile.TemporaryDirectory() as folder:
            figures["opening"] = asyncio.run(_opening(Path(folder), players, table_size, other_tables, calm))
    return figures


def _pairing(players: int, table_size: int) -> float | None:
    """Over the most rounds that can be asked for. The first at tables of two also imports networkx."""
    chance, rounds, seconds = Random(1), min(MOST_ROUNDS, players - 1), []
    terms = terms_of(
        lobby.revised(lobby.default_options(), board="usa"), Choices(table_size=table_size, rounds=rounds)
    )
    entrants = [Entrant(name_of(user), user) for user in range(1, players + 1)]
    tournament = Tournament(1, _GUILD, _CHANNEL, "Cup", terms, 0, Stage.RUNNING, entrants)
    for _ in range(rounds):
        began = time.process_time()
        seatings = swiss.next_round(tournament)
        seconds.append(time.process_time() - began)
        tournament.round += 1
        for number, seating in enumerate(seatings, 1):
            ranks = chance.sample(range(1, len(seating) + 1), len(seating))
            placings = tuple(Placing(rank, 150 - 20 * rank + chance.randrange(20)) for rank in ranks)
            tournament.matches.append(Match(tournament.round, number, seating, placings))
    return milliseconds(seconds, 100)


async def _opening(
    data_dir: Path, players: int, table_size: int, other_tables: int, calm: float
) -> dict[str, object]:
    users = range(_FIRST_USER, _FIRST_USER + players)
    called: dict[int, float] = {}
    told: dict[int, float] = {}
    posts: list[Shown] = []

    def in_channel(shown: Shown) -> None:
        posts.append(shown)
        told.update(dict.fromkeys(shown.pinged, time.time()))

    def by_dm(shown: Shown) -> None:
        if shown.sounds:
            called.setdefault(int(shown.message["channel_id"]), time.time())

    async with standing_in(guilds=stock.GUILDS) as discord:
        world = discord.world
        parties = await seat_parties(data_dir, discord, other_tables, Manners(_THINK, patience=60), ("usa",))
        event = await _signed_up(data_dir, users, table_size)
        world.channel(_GUILD, _CHANNEL)
        world.managers.add(_ORGANISER)
        world.watchers[_CHANNEL].append(in_channel)
        for user in users:
            world.watchers[dm_channel_of(user)].append(by_dm)
        async with running_bot(discord, data_dir) as bot, asyncio.TaskGroup() as group:
            await bot.connected()
            await bot.catches_up()
            running = [group.create_task(party.play()) for party in parties]
            counts: list[tuple[float, Counter[str]]] = []
            running.append(group.create_task(_count(discord, counts)))
            await asyncio.sleep(calm)
            start = await world.tap(
                _ORGANISER, _GUILD, posts[0].message, event_tap(Verb.EVENT_START, event).custom_id
            )
            seated = players - players % 2 if table_size == 2 else players
            await eventually(lambda: len(called) >= seated, _PATIENCE)
            for task in running:
                task.cancel()
            await eventually(lambda: all(each.answered_at for each in world.interactions.values()), 10)
    began, taps = start.sent_at, [each for each in world.interactions.values() if each is not start]
    # The last tables may wait minutes for the thread limit, and that idle time would flatter the figures.
    busy = {int(at) + offset for at in called.values() for offset in (-1, 0)}
    return {
        "told_table_is_coming": len(told),
        "all_told_after_s": max(told.values(), default=began) - began,
        "called_to_table": len(called),
        "all_called_after_s": max(called.values(), default=began) - began,
        "threads": sum(each.parent_id == _CHANNEL for each in world.channels.values()),
        "rate_limited": {"threads": discord.limited[_THREADS], "all_routes": discord.limited.total()},
        "most_dms_opened_in_10_s": _most_within(counts, 10, _DMS),
        "most_dms_opened_in_60_s": _most_within(counts, 60, _DMS),
        "most_requests_in_1_s_before": _most_within([each for each in counts if each[0] < began], 1),
        "most_requests_in_1_s_after": _most_within([each for each in counts if each[0] >= began], 1),
        "other_taps_before": _waits([each for each in taps if each.sent_at < began]),
        "other_taps_while_tables_open": _waits([each for each in taps if int(each.sent_at) in busy]),
    }


async def _signed_up(data_dir: Path, users: range, table_size: int) -> int:
    tables = Tables(data_dir)
    await tables.open()
    try:
        tournaments = Tournaments(tables)
        terms = terms_of(lobby.revised(lobby.default_options(), board="usa"), Choices(table_size=table_size))
        event = (await tournaments.create(_GUILD, _CHANNEL, "Cup", terms)).id
        for user in users:
            await tournaments.sign_up(event, user, name_of(user))
    finally:
        await tables.close()
    return event


async def _count(discord: StandIn, counts: list[tuple[float, Counter[str]]]) -> None:
    while True:
        counts.append((time.time(), discord.requests.copy()))
        await asyncio.sleep(0.05)


def _most_within(counts: list[tuple[float, Counter[str]]], seconds: float, route: str | None = None) -> int:
    """Each window is stretched to the sample before it, so this errs high."""
    totals = [(at, count[route] if route else count.total()) for at, count in counts]
    most = first = 0
    for at, total in totals:
        while totals[first + 1 :] and totals[first + 1][0] <= at - seconds:
            first += 1
        most = max(most, total - totals[first][1])
    return most


def _waits(taps: list[Interaction]) -> dict[str, object]:
    acks = [each.acked_at - each.sent_at for each in taps if each.acked_at]
    answers = [each.answered_at - each.sent_at for each in taps if each.answered_at]
    return {
        "taps": len(taps),
        "answered": len(answers),
        "ack_max_ms": milliseconds(acks, 100),
        "answer_p50_ms": milliseconds(answers, 50),
        "answer_p95_ms": milliseconds(answers, 95),
    }

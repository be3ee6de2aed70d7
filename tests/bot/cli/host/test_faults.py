"""The short form of `scripts/bench.py faults`: the real process, killed while Discord misbehaves."""

from scripts.benchmarks.faults import Trial, endure
from scripts.standin.gateway import Cut
from scripts.standin.stock import in_last_round
from scripts.standin.weather import Fault

SHORT = Trial(
    seed=1,
    kills=3,
    tables=3,
    people=3,
    stocked=in_last_round,
    most_answers=6,
    burst_rate=0.5,
    fault_rate=0.06,
    slowest_reply=0.5,
    seconds_between_cuts=1,
    # discord.py waits five seconds after losing a session, so that cut is left to the benchmark.
    cuts=(Cut.RESET, Cut.ASK_TO_RECONNECT, Cut.CLOSE),
    faults=(Fault.RATE_LIMITED, Fault.SERVER_ERROR, Fault.DROPPED, Fault.SLOW),
    mishaps=(),
    errand_rate=0,
    time_to_finish=180,
)
HARM = (
    "lost_moves",
    "applied_twice",
    "lost_notices",
    "undelivered",
    "unfinished_games",
    "inconsistent_games",
    "crashes",
)


async def test_no_move_or_notice_is_lost_or_doubled_and_every_game_finishes():
    figures = await endure(SHORT)
    assert {name: figures[name] for name in HARM} == dict.fromkeys(HARM, 0)
    assert (figures["errors_logged"], figures["tokens_logged"]) == ([], 0)
    assert (figures["kills"], figures["games"], figures["turn_notices"]) == (3, 3, 9)
    assert figures["confirmed_moves"] > 0
    assert set(figures["faults"]) == {"429", "5xx", "dropped", "slow", "gateway", "bursts"}
    assert 0 not in figures["faults"].values()

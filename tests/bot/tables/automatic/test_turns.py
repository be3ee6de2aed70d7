"""A computer player or a queue that fails costs a good move, never the game."""

import logging
import threading
from dataclasses import replace

import pytest

from bot.tables.automatic import thinker, turns
from bot.tables.automatic.turns import AutomaticTurns
from bot.tables.mail import Notice, Occasion
from bot.tables.model import HOUR
from bot.tables.orders import Stop, TakeColors
from bot.tables.timing.clock import Timer
from engine.actions import DrawCard, Pass
from engine.ai import PLAYERS
from tests.support.bare_tables import hosting

SECRET = "holds 4 locomotives"


def raises(*_, **__):
    raise ValueError(SECRET)


def cheats(*_):
    return Pass()


def babbles(*_):
    return None


@pytest.fixture
def replace_player(monkeypatch):
    def with_(level, chooser):
        monkeypatch.setitem(PLAYERS, level, replace(PLAYERS[level], choose=chooser, slow=False))

    return with_


@pytest.fixture
def hangs(monkeypatch):
    monkeypatch.setattr(thinker, "_PATIENCE", 0.5)
    over = threading.Event()
    yield lambda *_, **__: over.wait(60)
    over.set()


def errors(caplog):
    return [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR]


async def play_three_rounds(host, level):
    table, person = await host.game(people=1, computers=[level])
    for _ in range(3):
        await host.draw(table, person)
    assert (await host.tables.look(table, person)).my_move


@pytest.mark.parametrize("broken", [raises, cheats, babbles])
async def test_the_next_simpler_player_moves_and_it_is_logged_once(tmp_path, caplog, replace_player, broken):
    asked, normal = [], PLAYERS["normal"].choose
    replace_player("hard", broken)
    replace_player("normal", lambda *question: asked.append(1) or normal(*question))
    replace_player("easy", raises)
    async with hosting(tmp_path) as host:
        await play_three_rounds(host, "hard")
    assert len(asked) >= 4
    assert len(set(errors(caplog))) == len(errors(caplog)) <= 2
    assert {line.split(" failed")[0] for line in errors(caplog)} == {"Player hard"}
    assert SECRET not in caplog.text


async def test_with_every_level_broken_any_legal_move_is_made(tmp_path, caplog, replace_player):
    for level in ("hard", "normal", "easy"):
        replace_player(level, raises)
    async with hosting(tmp_path) as host:
        await play_three_rounds(host, "hard")
    assert [line.split()[1] for line in errors(caplog)] == ["hard", "normal", "easy"]
    assert all("ValueError" in line and "in raises" in line for line in errors(caplog))


async def test_a_player_that_hangs_is_given_up_and_then_thinks_where_it_can_be_killed(
    tmp_path, caplog, replace_player, hangs, monkeypatch
):
    sent = []

    async def in_a_process(question):
        sent.append(question.args[0])
        return thinker.choose("random", *question.args[1:])

    replace_player("easy", hangs)
    async with hosting(tmp_path) as host:
        monkeypatch.setattr(host.tables.thinker.workers, "run", in_a_process)
        await play_three_rounds(host, "easy")
    (line,) = errors(caplog)
    assert line.endswith("no answer in 0.5 s")
    assert set(sent) == {"easy"}


@pytest.mark.parametrize("fault", ["raises", "cheats", "hangs"])
async def test_a_queue_that_fails_draws_cards_stops_and_says_why(tmp_path, caplog, monkeypatch, hangs, fault):
    faults = {
        "raises": raises,
        "cheats": lambda *asked, **_: ([DrawCard(None), Pass()], asked[2]),
        "hangs": hangs,
    }
    monkeypatch.setattr(turns, "play_turn", faults[fault])
    async with hosting(tmp_path) as host:
        table, first, second = await host.game()
        await host.tables.queue(table, second, TakeColors((), 3))
        await host.draw(table, first)
        await host.draw(table, first)
        table_view = await host.tables.look(table, second)
    assert (table_view.my_move, sum(table_view.view.hand), table_view.queue.stop) == (True, 6, Stop.FAULT)
    assert len(errors(caplog)) == 1
    assert SECRET not in caplog.text


async def test_a_queue_can_be_played_in_a_process(tmp_path, caplog):
    async with hosting(tmp_path) as host:
        host.tables.thinker._needs_process.add(thinker.QUEUE)
        table, first, _ = await host.game()
        await host.tables.queue(table, first, TakeColors((), 2))
        await host.tables.tasks.drain()
        assert (await host.tables.look(table, first)).queue.orders == (TakeColors((), 1),)
    assert errors(caplog) == []


async def test_alarms_ring_at_a_table_whose_automatic_move_cannot_be_made(tmp_path, monkeypatch):
    async with hosting(tmp_path) as host:
        table, person = await host.game(people=1, computers=["easy"])
        monkeypatch.setattr(AutomaticTurns, "play", raises)
        await host.draw(table, person)
        await host.tables.database.commit([host.tables.clock.set("table", table, Timer(host.now), "warn")])
        await host.restart(leap=HOUR)
        told = [mail.call.occasion for _, mail in await host.mail() if isinstance(mail, Notice)]
        assert told == [Occasion.IDLE]

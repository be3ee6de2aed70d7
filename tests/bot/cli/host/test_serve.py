"""Bare `ttr`: what a host sees when it starts, fails to start, and stops."""

import asyncio
import json
import logging
import sqlite3
import stat
import sys
from contextlib import closing
from random import Random

import pytest

from bot.chat.taps import Verb
from bot.cli.host import first_run
from bot.cli.host.backoff import FAILURES_FILE, Backoff, wait_to_connect
from bot.cli.host.login import Allowance
from bot.cli.host.logs import Redacting
from bot.cli.host.tokens import Token, find_token
from bot.tables.storage.backups.backup import DATABASE_FILE
from bot.tables.storage.database import migrate
from scripts.standin import stock
from scripts.standin.api import TOKEN
from scripts.standin.audit import audit
from scripts.standin.controls import Controls
from scripts.standin.players import Manners, Party
from scripts.standin.process import running_bot
from scripts.standin.world import Interaction

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and file modes")


async def refusal(ttr, *arguments):
    status, out, errors = await ttr(*arguments)
    assert (out, errors.count("\n")) == ("", 1)
    return status, errors


async def test_without_a_token_or_a_terminal_it_says_how_to_get_one(data_dir, ttr_beside):
    status, line = await refusal(ttr_beside)
    assert status == 2
    assert all(words in line for words in ("discord.com/developers", "DISCORD_TOKEN", "`ttr demo`"))
    assert not data_dir.exists()


@pytest.mark.parametrize(
    ("token", "guess"),
    [("not.the.token", ". Get a new one"), ("1" * 19, "the Application ID"), ("a1" * 32, "the Public Key")],
)
async def test_a_wrong_token_gets_one_line(discord, ttr_beside, monkeypatch, token, guess):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    status, line = await refusal(ttr_beside)
    assert status == 2
    assert line.startswith("ttr: Discord refused the token from the DISCORD_TOKEN environment variable")
    assert guess in line
    assert token not in line


async def test_no_network_gets_one_line_and_is_counted_across_restarts(data_dir, ttr_beside, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    waits = []

    async def wait(seconds, reason):
        waits.append(seconds)

    monkeypatch.setattr("bot.cli.host.serve._wait", wait)
    for _ in range(4):
        status, line = await refusal(ttr_beside)
        assert (status, line) == (1, "ttr: cannot reach Discord. Check this computer's internet connection\n")
    assert [seconds > 0 for seconds in waits] == [False, False, False, True]
    assert json.loads((data_dir / FAILURES_FILE).read_text())["count"] == 4


async def test_an_unwritable_folder_gets_one_line(discord, data_dir, ttr_beside):
    data_dir.write_text("not a folder")
    status, line = await refusal(ttr_beside)
    assert status == 2
    assert line.startswith(f"ttr: cannot write to the data folder {data_dir}: a file is in the way")


async def test_a_newer_database_gets_one_line_before_any_login(discord, data_dir, ttr_beside):
    migrate(data_dir)
    with closing(sqlite3.connect(data_dir / DATABASE_FILE)) as newer:
        newer.execute("PRAGMA user_version = 999")
    status, line = await refusal(ttr_beside)
    assert (status, discord.requests.total()) == (2, 0)
    assert "is from a newer version of ttr (schema 999" in line


@posix_only
async def test_the_first_run_asks_until_discord_accepts_and_stores_privately(
    discord, data_dir, monkeypatch, capsys
):
    monkeypatch.delenv("DISCORD_TOKEN")
    pastes = iter(["", "two words", "wrong.token", f" 'Bot {TOKEN}' "])
    monkeypatch.setattr(first_run, "getpass", lambda prompt: next(pastes))
    data_dir.mkdir()
    await asyncio.to_thread(first_run.ask_for_token, data_dir)
    told = capsys.readouterr().out
    assert all(words in told for words in ("Nothing arrived", "has spaces", "refused", "token of Conductor"))
    assert TOKEN not in told
    assert find_token(data_dir).secret == TOKEN
    assert stat.S_IMODE((data_dir / "token").stat().st_mode) == 0o600


def test_waits_double_to_five_minutes_and_end_with_a_login_or_a_new_token(tmp_path):
    token, waits = Token("wrong", ".env"), []
    for _ in range(11):
        waits.append(Backoff(tmp_path, token).wait(1000))
        Backoff(tmp_path, token).failed(1000)
    assert waits == [0, 0, 0, 5, 10, 20, 40, 80, 160, 300, 300]
    assert [Backoff(tmp_path, token).wait(now) for now in (0, 1100, 2000)] == [300, 200, 0]
    assert Backoff(tmp_path, Token("corrected", ".env")).wait(1000) == 0
    Backoff(tmp_path, token).succeeded()
    assert Backoff(tmp_path, token).wait(1000) == 0


@pytest.mark.parametrize("shards", [1, 4])
def test_a_day_long_crash_loop_never_uses_up_the_connections_that_discord_allows(shards):
    remaining, left = 1000, 86_400
    assert wait_to_connect(Allowance(remaining, 1000, left, shards)) == 0
    while (left := left - 2 - wait_to_connect(Allowance(remaining, 1000, left, shards))) > 0:
        remaining -= shards
    assert 0 < remaining < 500


def test_no_token_reaches_the_log_by_argument_url_or_traceback():
    interaction = Interaction(1, 1, 1, None).token
    fault = ValueError(f"POST /api/v10/webhooks/1/odd-token/messages with Bot {TOKEN}")
    record = logging.LogRecord(
        "x", 40, "", 0, "%s, %r", (TOKEN, {"t": interaction}), (ValueError, fault, None)
    )
    assert Redacting(TOKEN).format(record).partition("ERROR ")[2].splitlines() == [
        "[hidden], {'t': '[hidden]'}",
        "ValueError: POST /api/v10/webhooks/1/[hidden]/messages with Bot [hidden]",
    ]


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110 - it is another process that changes things.
            await asyncio.sleep(0.01)


@posix_only
async def test_the_real_process_from_invite_to_sigterm(discord, data_dir, ttr_beside, tmp_path):
    party = Party(discord.world, stock.seating(0, people=2), Manners(), Random(1))
    await stock.set_up(data_dir, discord.world, [(party.seating, stock.after_turns(4))], Random(1))
    async with running_bot(discord, data_dir) as bot:
        assert await bot.comes_up()
        await until((data_dir / "connected").exists)
        assert await ttr_beside("health") == (0, "The bot is running and connected to Discord.\n", "")
        assert "another ttr is already running" in (await refusal(ttr_beside))[1]
        assert (await ttr_beside("backup", str(tmp_path / "copy")))[0] == 0
        assert "Stop it first" in (await refusal(ttr_beside, "restore", str(tmp_path / "copy")))[1]

        await until(lambda: any(person.notices for person in party.people))
        (mover,) = (person for person in party.people if person.notices)
        two_blind = next(c for c in Controls(mover.notice).buttons[Verb.DRAW] if "two" in c.custom_id)
        move = await party.send(mover.user, mover.notice, two_blind)
        await until(lambda: move.acked_at)
        assert await bot.stop() == 0

        found = audit(data_dir, [party])
        assert (found.confirmed_moves, found.lost_moves) == (1, 0)
        assert [len(person.notices) for person in party.people] == [1, 1]
        assert (
            "client_id=900000000000000001&scope=bot+applications.commands&permissions=309237763072" in bot.log
        )
        assert bot.log.endswith("Stopped. Every game is saved\n")
        assert [word for word in (TOKEN, "WARNING", "ERROR", "Traceback") if word in bot.log] == []
        assert await refusal(ttr_beside, "health") == (1, f"ttr: no bot is running on {data_dir}\n")

        await bot.start()
        assert await bot.comes_up()
    assert discord.requests["PUT /applications/{app}/commands"] == 1

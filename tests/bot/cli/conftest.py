"""A host's computer with nothing set up, whose Discord is the stand-in on loopback."""

import asyncio
import socket
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO

import pytest
from discord.http import Route

from bot.cli.main import run
from scripts.standin.api import LOOPBACK, TOKEN, standing_in


@pytest.fixture
def data_dir(tmp_path, monkeypatch):
    """With no token, and no network: Discord's address is a port that has just been closed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("TTR_DATA_DIR", str(tmp_path / "games"))
    with socket.create_server((LOOPBACK, 0)) as closed:
        monkeypatch.setattr(Route, "BASE", f"http://{LOOPBACK}:{closed.getsockname()[1]}/api")
    return tmp_path / "games"


@pytest.fixture
async def discord(data_dir, monkeypatch):
    async with standing_in() as stand_in:
        monkeypatch.setattr(Route, "BASE", f"http://{LOOPBACK}:{stand_in.port}/api")
        monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
        yield stand_in


@pytest.fixture
def ttr_beside(monkeypatch):
    """Runs `ttr` in a thread, leaving the event loop to the stand-in. Gives its status, output and errors."""
    monkeypatch.setattr("bot.cli.host.serve.start_logging", lambda token: None)
    monkeypatch.setattr("bot.cli.host.serve._on_signal", lambda callback: lambda: None)
    monkeypatch.setattr("gc.freeze", lambda: None)

    async def ttr(*arguments):
        with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as errors:
            status = await asyncio.to_thread(run, arguments)
        return status, out.getvalue(), errors.getvalue()

    return ttr

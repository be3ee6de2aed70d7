"""What stands between a host and a login: certificates, and Discord's refusals."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import discord
import pytest
from discord import app_commands

from bot.cli.errors import Unavailable
from bot.cli.host.login import explained
from bot.cli.host.tokens import Token


@pytest.mark.parametrize(("has_roots", "library"), [(False, "truststore"), (True, "ssl")])
def test_a_python_without_root_certificates_uses_the_systems(tmp_path, has_roots, library):
    if has_roots:
        (tmp_path / "roots.pem").touch()
    script = (
        "import atexit, sys; from bot.cli.main import main;"
        "atexit.register(lambda: print(type(sys.modules['aiohttp.connector']._SSL_CONTEXT_VERIFIED)));"
        "main()"
    )
    settings = {
        "SSL_CERT_FILE": str(tmp_path / "roots.pem"),
        "TTR_DATA_DIR": str(tmp_path),
        "DISCORD_TOKEN": "",
        "PYTHONPATH": str(Path(__file__).parents[4]),
    }
    done = subprocess.run(
        [sys.executable, "-c", script],
        env=os.environ | settings,
        cwd=tmp_path,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert done.stderr.startswith("ttr: no token")
    assert done.stdout.startswith(f"<class '{library}.")


def told(fault):
    with pytest.raises(Unavailable) as refusal, explained(Token("secret", ".env")):
        raise fault
    return refusal.value.message


def answer(status, body):
    return discord.HTTPException(SimpleNamespace(status=status, reason="Refused"), body)


def test_a_rejected_command_sync_gives_discords_reason():
    why = {"description": {"_errors": [{"code": "BAD_LENGTH", "message": "Must be 100 or fewer."}]}}
    fault = answer(400, {"code": 50035, "message": "Invalid Form Body", "errors": {"0": why}})
    line = told(app_commands.CommandSyncFailure(fault, [app_commands.Group(name="ttr", description="Play")]))
    assert line.startswith("Discord rejected the /ttr commands: ")
    assert line.endswith("description: Must be 100 or fewer.")
    assert "\n" not in line


def test_any_other_refusal_gives_discords_reason_but_not_a_proxys_page():
    limit = answer(400, {"code": 30034, "message": "Max number of daily application command creates"})
    assert "error 400 (30034: Max number of daily application command creates)" in told(limit)
    assert told(answer(502, "<html>…</html>")) == "Discord answered with error 502. Try again in a while"

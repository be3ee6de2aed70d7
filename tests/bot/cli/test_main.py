"""The `ttr` command as a whole: help, version and bad input."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from bot.cli.main import COMMANDS
from tests.support.terminal import ttr, ttr_refuses

ROOT = Path(__file__).parents[3]


def test_the_version_is_the_projects():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert ttr("--version") == f"ttr {version}\n"


def test_help_lists_every_command():
    shown = ttr("--help")
    assert [name for name in COMMANDS if name not in shown] == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["scroe"], "No such command 'scroe'. Did you mean 'score'?"),
        (["--loud"], "No such option: --loud"),
        (["score"], "Missing argument"),
        (["score", "a.json", "b\n.json"], "unexpected extra argument"),
        (["render", "a.json", "-o"], "requires an argument"),
        (["selfplay", "--games", "many"], "Invalid value for '--games'"),
        (["selfplay", "--board", "mars"], "unknown board 'mars'"),
    ],
)
def test_bad_usage_gets_one_line_and_status_two(arguments, cause):
    assert cause in ttr_refuses(*arguments)


def test_score_loads_neither_pillow_nor_discord_and_prints_on_an_ascii_terminal():
    script = (
        "import atexit, sys; from bot.cli.main import main;"
        "atexit.register(lambda: print({'PIL', 'discord', 'rich'} & set(sys.modules))); main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, "score", "-"],
        input=(ROOT / "tests/fixtures/europe-stations.json").read_bytes(),
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        cwd=ROOT,
        capture_output=True,
        check=True,
    )
    assert done.stdout.decode().splitlines()[-2:] == ["Blue wins with 36 points.", "set()"]

"""The import contracts fail when they should. CI's `lint-imports` checks that they hold."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
LEAKS = {
    "render/pictures/board.py": "engine.state",
    "render/map/trains.py": "engine.game",
    "bot/chat/screens/turn/panel.py": "engine.state",
    "bot/chat/screens/table/board.py": "bot.tables.storage.table_store",
    "bot/chat/screens/table/lobby.py": "bot.tables.manager",
    "bot/chat/wording/story.py": "bot.tables.draft",
    "bot/chat/wording/cards.py": "discord",
    "bot/chat/handlers/turn/play.py": "aiosqlite",
}


def test_each_way_to_the_hidden_state_breaks_a_contract(tmp_path):
    for package in ("bot", "data", "engine", "render"):
        for path in (ROOT / package).rglob("*.py"):
            copy = tmp_path / path.relative_to(ROOT)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for path, module in LEAKS.items():
        with (tmp_path / path).open("a") as file:
            file.write(f"import {module}\n")
    done = subprocess.run(
        [sys.executable, "-c", "from importlinter.cli import lint_imports_command as run; run()"],
        cwd=tmp_path,
        env=os.environ | {"COLUMNS": "300"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    for path, module in LEAKS.items():
        assert f"{path.removesuffix('.py').replace('/', '.')} -> {module} " in done.stdout

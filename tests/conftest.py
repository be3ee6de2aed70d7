import gc
import os
import tempfile

import pytest

from bot.tables.storage.database import Database
from engine.boards.catalog import use_own_boards


def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for a process or a browser."""
    return (os.cpu_count() or 1) + 1


def pytest_configure(config):
    """Where writing bytecode is off, each of the tests' many processes would compile discord.py again."""
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        cache = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        config.add_cleanup(cache.cleanup)
        os.environ["PYTHONPYCACHEPREFIX"] = cache.name


def pytest_collection_finish():
    """Or the garbage collector would walk through every module and test, over and over."""
    gc.freeze()


@pytest.fixture(autouse=True)
def _no_boards_of_the_host(tmp_path_factory, monkeypatch):
    """Neither the developer's own boards nor those of one test reach another."""
    monkeypatch.setenv("TTR_DATA_DIR", str(tmp_path_factory.getbasetemp() / "no-data"))
    yield
    use_own_boards(None)


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(request, monkeypatch):
    """Only a power cut could tell the difference. Its own tests, and real processes, still wait."""
    if request.path.name != "test_database.py":
        monkeypatch.setattr(Database, "commit", Database.commit_lazily)


@pytest.fixture(autouse=True)
def _hasty_reviews(monkeypatch):
    """A test that taps every button must not sit out a whole review, nor wait behind the other tests."""
    monkeypatch.setattr("bot.tables.reviews.manager.EFFORT", 0.01)
    monkeypatch.setattr("bot.tables.reviews.manager._NICENESS", 0)

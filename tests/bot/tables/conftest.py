"""The game manager alone, with no Discord, on a clock that moves only when told."""

from random import Random
from types import SimpleNamespace

import pytest

from bot.tables.manager import Tables


@pytest.fixture
def moment():
    return SimpleNamespace(now=1e9)


@pytest.fixture
async def tables(tmp_path, moment):
    opened = Tables(tmp_path, lambda: moment.now, Random(0))
    await opened.open()
    yield opened
    await opened.close()

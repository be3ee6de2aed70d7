import io
import logging
from contextlib import asynccontextmanager
from random import Random

import pytest
from discord.app_commands import CommandTree
from PIL import Image

from bot.app import create_bot
from bot.chat.outgoing.composer import Composer
from render import Picture
from tests.support.club import Club, release
from tests.support.simulator import simulate


async def _blank(_composer, painting):
    data = io.BytesIO()
    Image.new("L", (1, 1)).save(data, "PNG")
    return Picture(data.getvalue(), "blank.png", "A blank")


async def _untranslated(_tree, _translator):
    pass


@pytest.fixture
def open_club(request, tmp_path, monkeypatch, caplog):
    """`async with open_club() as club`.

    Pictures are blanks unless the test is marked `pictures`, and commands are described only in English
    unless it is marked `localised`.
    """
    if request.node.get_closest_marker("localised") is None:
        monkeypatch.setattr(CommandTree, "set_translator", _untranslated)
    if request.node.get_closest_marker("pictures") is None:
        monkeypatch.setattr(Composer, "_paint", _blank)

    @asynccontextmanager
    async def opened(seed=1, data_dir=None):
        data_dir = data_dir or tmp_path / "data"
        async with simulate(create_bot(data_dir, chance=Random(seed)), monkeypatch) as (env, requests):
            try:
                yield Club(env, requests, data_dir)
            finally:
                await release(env.bot)
        assert requests.malformed == []
        assert [caplog.handler.format(r) for r in caplog.records if r.levelno >= logging.ERROR] == []

    return opened

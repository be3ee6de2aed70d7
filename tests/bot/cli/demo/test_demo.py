"""`ttr demo` serves a dealt game, and refuses bad flags in one line."""

import aiohttp
import pytest

from bot.cli.demo.server import dealt_game
from bot.cli.main import run


async def test_the_demo_opens_on_the_players_tickets_with_every_picture_loadable():
    async with dealt_game("europe", ["easy", "normal"]) as preview:
        *_, board, panel = preview.channel.history(viewer=preview.viewers[0])
        assert "Mallard" in board.content
        assert "Choose your tickets" in panel.content
        assert panel.flags.ephemeral
        assert len(board.attachments) == len(panel.attachments) == 1
        assets = (await preview.snapshot())["assets"].values()
        # Default avatars live on Discord's servers, and the page draws its own in their place.
        ours = {(a["filename"], a["available"]) for a in assets if not a["filename"].startswith("avatar-")}
        assert ours == {("board.jpg", True), ("hand.jpg", True), ("card.png", True)}
        async with (
            aiohttp.ClientSession() as http,
            http.get(preview.url.split("#")[0] + "preview.css") as style,
        ):
            assert "overflow-anchor: none" in await style.text()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--board", "mars"], "unknown board 'mars'"),
        (["--opponents", "easy,genius"], "unknown opponent 'genius'"),
        (["--board", "nordic", "--opponents", "easy,easy,easy"], "2 to 3 players"),
    ],
)
def test_bad_flags_get_one_line(flags, cause, capsys):
    assert run(["demo", "--no-browser", *flags]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line

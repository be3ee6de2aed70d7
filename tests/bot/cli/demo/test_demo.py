"""`ttr demo` serves a dealt game, and refuses bad flags in one line."""

import asyncio
import socket
import sys

import aiohttp
import pytest

from bot.cli.demo.demo import MOST_PEOPLE
from bot.cli.demo.world import NAMES
from bot.cli.main import run


async def test_the_demo_opens_on_the_players_tickets_with_every_picture_loadable():
    flags = ["--no-browser", "--board", "nordic", "--people", "3", "--opponents", "easy"]
    flags += ["--variant", "depots"]
    program = [sys.executable, "-c", "from bot.cli.main import main; main()", "demo", *flags]
    demo = await asyncio.create_subprocess_exec(*program, stdout=asyncio.subprocess.PIPE)
    try:
        address = (await demo.stdout.readline()).split()[-1].decode()
        assert address.startswith("http://127.0.0.1:")
        async with aiohttp.ClientSession(address, headers={"Origin": address.rstrip("/")}) as http:

            async def look(**who):
                return await (await http.post("/look", json={"count": 30, **who})).json()

            first = await look()
            # The board seats three, so the third person watches.
            second, third = [await look(person=person["id"]) for person in first["people"][1:]]
            (mine,), (theirs,), nothing = (
                [message for message in view["messages"] if message["private"]]
                for view in (first, second, third)
            )
            assert mine == first["messages"][-1]
            assert ":choose:" in str(mine["components"])
            assert "warehouses" in str(mine)
            assert mine["id"] != theirs["id"]
            assert not nothing
            files = [file for message in first["messages"] for file in message["files"]]
            assert len(files) == 2
            for file in files:
                assert len(await (await http.get(f"/files/{file['id']}/x")).read()) == file["bytes"]
    finally:
        demo.terminate()
        status = await demo.wait()
    assert status == 0 or sys.platform == "win32"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--board", "mars"], "unknown board 'mars'"),
        (["--opponents", "easy,genius"], "unknown opponent 'genius'"),
        (["--board", "nordic", "--opponents", "easy,easy,easy"], "2 to 3 players"),
        (["--language", "en,klingon"], "unknown language 'klingon'"),
        (["--board", "london", "--variant", "depots"], "needs a full-size board"),
        (["--people", "0"], "--people"),
        (["--no-deal", "--board", "usa"], "opens no game"),
    ],
)
def test_bad_flags_get_one_line(flags, cause, capsys):
    assert run(["demo", "--no-browser", *flags]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_a_port_in_use_gets_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert run(["demo", "--no-browser", "--port", str(port)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert f"port {port}" in line


def test_everyone_has_a_name():
    assert len(set(NAMES)) == MOST_PEOPLE

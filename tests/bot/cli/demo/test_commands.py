"""A typed line is read as Discord's own app would send it, or refused with the reason."""

import msgspec
import pytest

from bot.cli.demo.commands import read
from bot.cli.demo.picker import suggest
from bot.cli.demo.world import Declined

TRIP = "/kit club trip"
REFUSALS = {
    "/": "only the start of a command",
    "/kit club": "only the start of a command",
    "/kit club trap city:x": "Did you mean /kit club trip?",
    "/zzz": "There is no command /zzz",
    TRIP: "needs “city:”",
    f"{TRIP} city:": "needs a value",
    f"{TRIP} city:a city:b": "given twice",
    f"{TRIP} city:a dyas:2": "no option “dyas”",
    f"{TRIP} city:a days:two": "whole number",
    f"{TRIP} city:a days:10": "at most 9",
    f"{TRIP} city:a days:-1": "at least 1",
    f"{TRIP} city:a mode:Auto pilot": "can be auto",
    f"{TRIP} city:a friend:Be": "can be @Traveller or @Bea",
    "/kit-admin close now": "takes no options",
}


async def test_lines_are_read_as_the_docs_write_them(running):
    async with running(kit=True) as demo:
        world, visit = demo.world, demo.world.visit()
        command, options = read("/ttr new board:usa pace:async thread:True", visit)
        assert (command.name, options) == ("ttr new", {"board": "usa", "pace": "async", "thread": True})
        assert read(" /KIT  club trip Mode:autopilot plays  city: Salt Lake City days:3 ", visit)[1] == {
            "mode": "auto",
            "city": "Salt Lake City",
            "days": 3,
        }
        assert read(f"{TRIP} Denver at 10:30, then: home", visit)[1] == {
            "city": "Denver at 10:30, then: home"
        }
        named = read(f"{TRIP} city:a friend:@bea room:#lounge role:Organisers", visit)[1]
        assert [named[name].name for name in ("friend", "room", "role")] == ["Bea", "lounge", "Organisers"]
        for line, reason in REFUSALS.items():
            with pytest.raises(Declined, match=reason):
                read(line, visit)

        assert read("/kit-admin close", visit)[0].name == "kit-admin close"
        for elsewhere in world.visit(world.people[1].id), world.visit(None, visit.person.user.dm_channel.id):
            with pytest.raises(Declined, match="can't use /kit-admin close here"):
                read("/kit-admin close", elsewhere)


async def test_choices_marked_for_translation_reach_the_page(running):
    async with running() as demo:
        picker = await suggest("/ttr hand show:", demo.world.visit())
        assert b"/ttr hand show:hint " in msgspec.json.encode(picker)


async def test_the_picker_offers_commands_then_options_then_values(running):
    async with running(kit=True) as demo:

        async def offered(line):
            return [each.line for each in (await suggest(line, demo.world.visit())).suggestions]

        assert await offered("/kit cl") == [f"{TRIP} ", "/kit-admin close "]
        assert (await offered(f"{TRIP} "))[:2] == [f"{TRIP} city:", f"{TRIP} mode:"]
        assert await offered(f"{TRIP} fr") == [f"{TRIP} city:San Francisco ", f"{TRIP} friend:"]
        assert (await offered(f"{TRIP} days:2 city:salt "))[0] == f"{TRIP} days:2 city:Salt Lake City "
        assert (await offered(f"{TRIP} city:Denver "))[0] == f"{TRIP} city:Denver mode:"
        assert await offered(f"{TRIP} city:Denver friend:b") == [f"{TRIP} city:Denver friend:@Bea "]

"""The demo answers its own page only, and keeps each person's messages apart."""

import aiohttp
import discord

from bot.cli.demo.opening import deal
from engine.setup import make_setup


async def test_other_hosts_origins_and_bad_requests_are_refused(running):
    async with running() as demo, aiohttp.ClientSession(demo.address) as http:
        own = {"Origin": demo.address.rstrip("/")}
        look = {"count": 1}
        assert (await http.post("/look", json=look, headers=own)).status == 200
        for headers in (
            {},
            {"Origin": "null"},
            {"Origin": "http://127.0.0.1"},
            {"Origin": "http://other.example"},
            {"Origin": "http://other.example", "Host": "other.example"},
        ):
            assert (await http.post("/look", json=look, headers=headers)).status == 403
        assert (await http.get("/", headers={"Host": "other.example"})).status == 403
        assert "default-src 'self'" in (await http.get("/")).headers["Content-Security-Policy"]
        for path in ("/server.py", "/..%2Fserver.py", "/nothing.js", "/files/1/x", "/emojis/x"):
            assert (await http.get(path)).status == 404
        for body in (b"", b"\xff", b"[]", b'{"action": {"type": "press"}}'):
            assert (await http.post("/act", data=body, headers=own)).status == 400


async def test_a_person_can_neither_see_nor_press_anothers_private_messages(running):
    async with running() as demo:
        await deal(demo.world, demo.feed, make_setup("usa"), 2, [])
        first, second = demo.world.people
        panel = (await demo.feed.view(demo.world.visit(), 30))["messages"][-1]
        assert panel["private"]
        async with aiohttp.ClientSession(demo.address, headers={"Origin": demo.address.rstrip("/")}) as http:
            peek = {"person": second.id, "place": first.user.dm_channel.id, "count": 30}
            view = await (await http.post("/look", json=peek)).json()
            assert view["place"] == str(demo.world.channels[0].id)
            assert panel["id"] not in [message["id"] for message in view["messages"]]
            press = {"type": "press", "message": panel["id"], "custom_id": "any"}
            answer = await http.post(
                "/act", json={"person": second.id, "place": view["place"], "action": press}
            )
            assert await answer.json() == {"error": "That message is no longer there."}


async def test_only_a_loud_dm_or_an_allowed_mention_counts_as_a_sound(running):
    async with running() as demo:
        world, (first, second) = demo.world, demo.world.people
        lounge = world.visit(None, world.channels[1].id)
        dm = world.visit(None, first.user.dm_channel.id)
        only_first = discord.AllowedMentions(users=[discord.Object(first.id)])
        await lounge.channel.send(f"{first.mention} {second.mention} loud", allowed_mentions=only_first)
        await lounge.channel.send(f"{first.mention} quiet", allowed_mentions=only_first, silent=True)
        await dm.channel.send("loud")
        await dm.channel.send("quiet", silent=True)

        async def marks(visit):
            people = (await demo.feed.view(visit, 30))["people"]
            return [[(place["unread"], place["sounds"]) for place in person["places"]] for person in people]

        assert await marks(world.visit()) == [
            [(True, 1), (False, 0), (True, 1)],
            [(False, 0), (False, 0), (True, 0)],
        ]
        assert (await marks(dm))[0] == [(False, 0), (False, 0), (True, 1)]

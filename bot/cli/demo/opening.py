"""Deals the game that the demo opens on, by the commands that people would type."""

from collections.abc import Sequence

from bot.cli.demo.feed import Feed
from bot.cli.demo.world import Visit, World
from engine.setup import Setup


async def deal(world: World, feed: Feed, setup: Setup, people: int, levels: Sequence[str]) -> None:
    """Seats the first `people` and the computers, and leaves each person's opening tickets before them."""
    host, *guests = seated = [Visit(world, person, world.channels[0]) for person in world.people[:people]]
    await host.slash("ttr new", {"board": setup.board.name, "pace": "live", "depots": setup.has_depots})
    await world.rest()
    for guest in guests:
        await guest.slash("ttr join", {})
    for level in levels:
        await host.slash("ttr table computer", {"level": level})
    await host.slash("ttr start", {})
    await world.rest()
    for visit in seated:
        feed.record(visit, await visit.slash("ttr hand", {}), "ttr hand")

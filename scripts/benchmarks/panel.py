"""How tall the panel is on a phone, measured in a browser on simcord's own preview of Discord."""

import asyncio
from pathlib import Path

import discord
from playwright.async_api import Browser
from simcord.backend.cdn import CDN_BASE

from bot.cli.demo.traffic import Traffic
from bot.cli.demo.world import Visit, World, open_world
from engine import legal
from engine.actions import Action, DrawTickets, KeepTickets
from engine.ai import choose
from engine.phases import TurnStart
from engine.views import SeatView
from scripts.browser import chromium

WIDTH = 390
TICKETS = 4
LATE_TRAINS = 12
"""It is late once anyone has this few."""

# The preview draws loose attachments last. Discord draws them between the content and the embeds, so their
# height counts against a hand that is in the content.
_MEASURE = """(message) => {
  const all = (selector) => [...message.querySelectorAll(selector)];
  const hand = all("strong").find((each) => /^(Your hand|Hand)/.test(each.textContent));
  const controls = all(".message-components button").filter((each) => each.offsetHeight);
  if (!hand || !controls.length) throw new Error("no hand or no buttons in: " + message.innerText);
  const box = (element) => element.getBoundingClientRect();
  const bottom = Math.max(...controls.map((each) => box(each).bottom));
  const files = message.querySelector(".message-attachments");
  const between = files && hand.closest(".message-content")
    ? box(files).bottom - box(files.previousElementSibling).bottom : 0;
  return {
    whole_px: Math.round(box(message).height),
    hand_to_buttons_px: Math.round(bottom - box(hand).top + between),
  };
}"""
_DRAWN = """(message) => {
  const pictures = [...message.querySelectorAll("img")];
  return pictures.some((each) => each.width > 100) && pictures.every((each) => each.naturalWidth);
}"""


def run(
    boards: str = "usa,europe", moments: str = "early,late", seed: int = 1, shots: str = ""
) -> dict[str, object]:
    """A person plays `normal`'s moves against three computers. `shots` is a folder for screenshots."""
    return asyncio.run(_run(boards.split(","), moments.split(","), seed, Path(shots) if shots else None))


async def _run(boards: list[str], moments: list[str], seed: int, shots: Path | None) -> dict[str, object]:
    figures: dict[str, dict[str, int]] = {}
    async with chromium() as browser:
        for board in boards:
            async with open_world(seed=seed) as world:
                channel = world.visit()
                dm = world.visit(None, channel.person.user.dm_channel.id)
                await channel.slash("ttr new", {"board": board, "pace": "async", "computers": 3})
                await world.rest()
                await channel.slash("ttr start", {})
                for moment in moments:
                    await _play_until(channel, seed, late=moment == "late")
                    await channel.slash("ttr hand", {})
                    for where, visit in (("ephemeral", channel), ("dm", dm)):
                        name = f"{board}.{moment}.{where}"
                        figures[name] = await _measure(browser, visit, shots and shots / f"{name}.png")
    tallest = {key: max(each[key] for each in figures.values()) for key in ("whole_px", "hand_to_buttons_px")}
    return {**figures, "tallest": tallest}


async def _play_until(visit: Visit, seed: int, *, late: bool) -> None:
    """Stops as the person's turn begins: their first with four tickets, or their first that is late."""
    tables, person = visit.world.bot.tables, visit.person.id
    while True:
        await visit.world.rest()
        (table_view,) = await tables.games_of(person)
        view = table_view.view
        assert view is not None
        is_late = min(player.trains for player in view.public.players) <= LATE_TRAINS
        if view.public.phase == TurnStart() and len(view.tickets) == TICKETS and is_late == late:
            return
        # A message that soon follows another is drawn without its header.
        await visit.world.env.advance_time(10 * 60)
        await tables.act(table_view.table.id, person, _move(view, seed))


def _move(view: SeatView, seed: int) -> Action:
    wanted = TICKETS - len(view.tickets)
    if view.offer:
        most = legal.keep_limits(view.public)[1] or len(view.offer)
        return KeepTickets(tuple(range(min(wanted, most))))
    if wanted and view.public.phase == TurnStart():
        return DrawTickets()
    return choose("normal", view, (), seed, new_tickets=False)


async def _measure(browser: Browser, visit: Visit, shot: Path | None) -> dict[str, int]:
    """The newest message with controls in the place, which is the panel."""
    panel = [message for message in visit.place.history(viewer=visit.actor) if message.components][-1]
    assets = await _emoji_pictures(visit.world)
    async with (
        visit.world.env.preview(
            visit.place, viewers=[visit.actor], layout="channel", assets=assets
        ) as preview,
        await browser.new_page(viewport={"width": WIDTH, "height": 1800}) as page,
    ):
        page.set_default_timeout(120_000)
        await page.goto(preview.url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        message = page.locator(f".channel-message[data-message-id='{panel.id}']")
        await page.wait_for_function(_DRAWN, arg=await message.element_handle())
        assert await page.evaluate("document.querySelector('#preview-app').offsetWidth") == WIDTH
        if shot:
            await message.screenshot(path=shot)
        heights: dict[str, int] = await message.evaluate(_MEASURE)
        return heights


async def _emoji_pictures(world: World) -> dict[str, tuple[str, bytes]]:
    traffic = Traffic(world.env)
    traffic.follow()
    emojis: list[discord.Emoji] = await world.bot.fetch_application_emojis()
    return {f"{CDN_BASE}/emojis/{each.id}.png": ("emoji.png", traffic.emojis[each.name]) for each in emojis}

"""The demo's page in a real Chromium, on a phone and on a desktop."""

import re
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from engine.words import catalogs
from engine.words.language import Language
from scripts.browser import chromium

pytestmark = pytest.mark.usefixtures("_needs_chromium")
expect.set_options(timeout=30_000)

PHONE, DESKTOP = {"width": 390, "height": 720}, {"width": 1280, "height": 800}
both_widths = pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])

UNCOVERED = """() => {
  const timeline = document.querySelector("#timeline"), box = timeline.getBoundingClientRect();
  const overlays = [...timeline.querySelectorAll("article, .row, .choices")]
    .filter((each) => /fixed|sticky|absolute/.test(getComputedStyle(each).position));
  const heights = Array.from({ length: 20 }, (_, step) => box.top + 2 + (step * (box.height - 4)) / 19);
  return !overlays.length && timeline.scrollWidth <= timeline.clientWidth
    && document.documentElement.scrollWidth <= innerWidth
    && heights.every((y) => timeline.contains(document.elementFromPoint(box.left + 100, y)));
}"""


class Tab:
    """What a person does on the page. Each step ends when its answer is on screen."""

    def __init__(self, page):
        self.page = page
        self.last = page.locator("article").last

    async def click(self, locator):
        await locator.click()
        await self.answered()

    async def answered(self):
        await self.page.wait_for_selector("body[aria-busy=false]")
        assert await self.page.evaluate(UNCOVERED)

    async def send(self, line):
        await self.page.fill("#line", line)
        await self.page.press("#line", "Enter")
        await self.answered()

    async def press(self, label):
        await self.click(self.page.get_by_role("button", name=label, exact=True).last)

    async def tap(self, verb):
        await self.click(self.control(verb).first)

    def control(self, verb):
        return self.last.locator(f"button[data-id*=':{verb}']:enabled")

    async def go(self, name):
        await self.click(self.page.locator("nav").get_by_text(name, exact=True))

    async def choose(self, menu, *entries):
        await self.press(menu)
        for entry in entries:
            await self.click(self.page.get_by_role("option", name=entry))


@asynccontextmanager
async def opened(demo, size):
    async with chromium() as browser:
        context = await browser.new_context(viewport=size, timezone_id="UTC")
        faults = []
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", lambda message: message.type == "error" and faults.append(message.text))
        context.on("request", lambda request: request.url.startswith(demo.address) or faults.append(request))
        tab = Tab(await context.new_page())
        await tab.page.goto(demo.address)
        await tab.answered()
        yield tab
        assert not faults


@both_widths
async def test_two_people_start_a_game_in_a_thread_and_play_by_panel_and_dm(running, size):
    async with running() as demo, opened(demo, size) as tab:
        await tab.send("/ttr new board:usa pace:async thread:True")
        await tab.click(tab.page.locator(".tab.thread"))
        await tab.go("Bea")
        await tab.press("Join")
        await tab.go("Traveller")
        await tab.press("Start")
        await tab.press("Play")
        await expect(tab.last).to_contain_class("private")
        await expect(tab.control("choose").last).to_be_in_viewport(ratio=1)
        await expect(tab.last.locator(".picture img")).not_to_have_js_property("naturalWidth", 0)
        await expect(tab.last.locator("img.emoji").first).not_to_have_js_property("naturalWidth", 0)

        await tab.go("Bea")
        await expect(tab.page.locator("article.private")).to_have_count(0)
        await expect(tab.page.locator(".tab.dm").locator(".unread, .sounds")).to_be_visible()
        await tab.go("DM")
        await expect(tab.page.locator(".tab.dm").locator(".unread, .sounds")).to_have_count(0)
        await tab.send("/ttr hand")
        for place in (0, 1):
            await tab.click(tab.control("choose").nth(place))
        await expect(tab.control("keep")).to_be_in_viewport(ratio=1)
        await tab.tap("keep")
        assert len((await table_of(demo, demo.world.people[1])).view.tickets) == 2


async def table_of(demo, person):
    tables = demo.world.bot.tables
    table_id, _ = await tables.store.at_channel(demo.world.channels[0].threads[0].id)
    return await tables.look(table_id, person.id)


@both_widths
async def test_every_kind_of_message_and_control_works_in_a_long_channel(running, size):
    async with running(kit=True) as demo:
        channel, bea = demo.world.visit().channel, demo.world.people[1]
        for number in range(200):
            await channel.send(f"Line {number}")
        async with opened(demo, size) as tab:
            page = tab.page
            await expect(page.locator("article")).to_have_count(30)
            await tab.press("Show earlier messages")
            await expect(page.locator("article")).to_have_count(60)
            await expect(page.get_by_text("Line 170")).to_be_in_viewport()

            # Someone else's message leaves the reader where they are; their own answer does not.
            await channel.send("From elsewhere")
            await expect(page.locator("#newer")).to_be_visible()
            await expect(page.locator("article")).to_have_count(61)
            await expect(page.get_by_text("Line 170")).to_be_in_viewport()
            await tab.send("/kit show")
            await expect(tab.last.get_by_role("button", name="Somebody")).to_be_in_viewport(ratio=1)
            await expect(tab.last.locator(".picture")).to_have_count(1)
            await expect(tab.last.locator(".card")).to_have_text("Under the map")

            await tab.choose("One city", "Denver")
            await tab.choose("One city", "Denver")
            await tab.choose("Two cities", "Denver", "San Francisco", "Salt Lake City")
            await expect(page.get_by_role("button", name="Done")).to_be_disabled()
            await tab.click(page.get_by_role("option", name="San Francisco"))
            await tab.press("Done")
            await tab.choose("Somebody", "Bea")
            chosen = [["Denver"], ["Denver"], ["Denver", "Salt Lake City"], [str(bea.id)]]
            assert [each["values"] for each in demo.heard] == chosen

            await page.get_by_role("button", name="Form").click()
            await page.get_by_role("textbox", name="Name").fill("Night train")
            await page.get_by_label("Denver").check()
            await page.get_by_role("button", name="Submit").click()
            await expect(page.locator("dialog")).to_have_count(0)
            name, city = (label["component"] for label in demo.heard[-1]["components"])
            assert (name["value"], city["values"]) == ("Night train", ["Denver"])

            async with page.expect_download() as download:
                await page.get_by_role("link", name="game.json").click()
            assert (await (await download.value).path()).read_bytes() == b"{}"

            await tab.send("/kit show laid_out:true")
            await expect(tab.last.locator(".card h4")).to_have_text("Laid out")
            await tab.press("Beside")
            assert demo.heard[-1]["custom_id"] == "beside"
            small = await tab.last.locator(".picture").bounding_box()
            await tab.last.locator(".picture").click()
            assert (await page.locator("dialog img").bounding_box())["width"] > 1.5 * small["width"]
            await tab.press("Close")
            await tab.press("Dismiss")
            await expect(page.get_by_text("Laid out")).to_have_count(0)


async def test_typing_and_text(running):
    async with running(kit=True) as demo, opened(demo, PHONE) as tab:
        page, line = tab.page, tab.page.locator("#line")
        bea, lounge = demo.world.people[1], demo.world.channels[1]
        await demo.world.visit().channel.send(
            f"### Head\n**bold *both*** __under__ ~~gone~~ `**code**` \\*plain\\* snake_case_name\n-# small\n"
            f"> quoted\n- item\n{bea.mention} {lounge.mention} <t:86400:D> <t:0:R> </kit club trip:1>"
        )
        for selector, text in {
            "h5": "Head",
            "strong": "bold both",
            "em": "both",
            "u": "under",
            "s": "gone",
            "code": "**code**",
            "small": "small",
            "blockquote": "quoted",
            "li": "item",
            ".mention": ["@Bea", "#lounge", "/kit club trip"],
            ".stamp": ["January 2, 1970", re.compile(r"\d\d years ago")],
        }.items():
            await expect(tab.last.locator(f".text {selector}")).to_have_text(text)
        await expect(tab.last).to_contain_text("*plain* snake_case_name")

        await tab.press("/kit club trip")
        await tab.click(page.get_by_role("option", name="city:"))
        await line.press_sequentially("salt")
        await expect(page.get_by_role("option")).to_have_text(["Salt Lake City"])
        await line.press("Tab")
        await tab.send(await line.input_value() + "days:12")
        await expect(page.get_by_role("alert")).to_have_text("“days” must be at most 9.")
        await expect(line).to_have_value("/kit club trip city:Salt Lake City days:12")
        await tab.send("/kit club trip city:Salt Lake City friend:Bea room:lounge role:@Organisers")
        await expect(tab.last).to_contain_text("Off to Salt Lake City Bea lounge Organisers")

        markup = '<img src=x onerror="alert(1)"><b>hi</b> [link](javascript:alert(1)) ' + "w" * 200
        await tab.send(markup)
        await expect(tab.last.locator(".text")).to_have_text(markup)
        await expect(tab.last.locator(".text").locator("img, b, a")).to_have_count(0)

        # A second tab, as a second person, sees the first one's doings by itself.
        other = Tab(await page.context.new_page())
        await other.page.goto(f"{demo.address}#person={bea.id}")
        await other.answered()
        await other.send("Good evening")
        await expect(tab.last).to_contain_text("Good evening")
        await expect(tab.last.locator("header b")).to_have_text("Bea")
        await expect(tab.last).to_be_in_viewport(ratio=0.9)


@pytest.mark.skipif(not catalogs.codes(), reason="no catalog")
async def test_the_sidebar_sets_a_language(running):
    language = Language(catalogs.codes()[0])
    async with running() as demo, opened(demo, DESKTOP) as tab:
        await tab.page.get_by_label("Traveller's Discord").select_option(language.code)
        await tab.answered()
        await tab.send("/ttr privacy")
        await expect(tab.last).to_contain_text(language.say("What this bot keeps"))

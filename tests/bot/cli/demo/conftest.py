"""A running demo, with commands of the tests' own beside the bot's, and a browser to look at it."""

import io
import os
import socket
from contextlib import asynccontextmanager
from types import SimpleNamespace

import discord
import pytest
from discord import app_commands, ui
from PIL import Image

from bot.cli.demo.feed import Feed
from bot.cli.demo.server import serving
from bot.cli.demo.world import open_world
from scripts.browser import MISSING, find_chromium

CITIES = ("Salt Lake City", "San Francisco", "Denver")


def picture():
    data = io.BytesIO()
    Image.new("RGB", (1600, 1000), "teal").save(data, "PNG")
    return discord.File(io.BytesIO(data.getvalue()), "map.png", description="A map")


def classic():
    view = ui.View(timeout=None)
    view.add_item(ui.Button(label="Form", custom_id="form"))
    view.add_item(ui.Select(custom_id="one", placeholder="One city", options=options()))
    view.add_item(ui.Select(custom_id="two", placeholder="Two cities", options=options(), max_values=2))
    view.add_item(ui.UserSelect(custom_id="who", placeholder="Somebody"))
    view.stop()
    embed = discord.Embed(description="Under the map").set_image(url="attachment://map.png")
    files = [picture(), discord.File(io.BytesIO(b"{}"), "game.json")]
    return {"content": "Above the map", "embed": embed, "files": files, "view": view}


def layout():
    view = ui.LayoutView(timeout=None)
    section = ui.Section("## Laid out", accessory=ui.Button(label="Beside", custom_id="beside"))
    gallery = ui.MediaGallery(discord.MediaGalleryItem("attachment://map.png"))
    view.add_item(ui.Container(section, ui.Separator(), gallery, ui.TextDisplay("-# In small print")))
    view.stop()
    return {"file": picture(), "view": view}


def options():
    return [discord.SelectOption(label=city) for city in CITIES]


def form():
    modal = ui.Modal(title="Name it", custom_id="named")
    modal.add_item(ui.Label(text="Name", component=ui.TextInput(custom_id="name")))
    modal.add_item(ui.Label(text="City", component=ui.Select(custom_id="city", options=options())))
    modal.stop()
    return modal


async def add_kit(world):
    """`/kit` uses every kind of option and message. Gives the list of what its controls were sent."""
    kit = app_commands.Group(name="kit", description="Try the page")
    club = app_commands.Group(name="club", description="A group", parent=kit)
    admin = app_commands.Group(
        name="kit-admin",
        description="For managers",
        guild_only=True,
        default_permissions=discord.Permissions(manage_guild=True),
    )
    heard = []

    @kit.command(description="Draw a message")
    async def show(interaction: discord.Interaction, laid_out: bool = False):
        await interaction.response.send_message(**(layout() if laid_out else classic()), ephemeral=True)

    async def cities(interaction, typed):
        return [
            app_commands.Choice(name=city, value=city) for city in CITIES if typed.lower() in city.lower()
        ]

    @club.command(description="Take a trip")
    @app_commands.autocomplete(city=cities)
    @app_commands.choices(mode=[app_commands.Choice(name="Autopilot plays", value="auto")])
    async def trip(
        interaction: discord.Interaction,
        city: str,
        mode: str = "",
        days: app_commands.Range[int, 1, 9] = 1,
        friend: discord.User | None = None,
        room: discord.TextChannel | None = None,
        role: discord.Role | None = None,
    ):
        names = [each.name for each in (friend, room, role) if each]
        await interaction.response.send_message(" ".join(["Off to", city, *names]))

    @admin.command(description="Close the club")
    async def close(interaction: discord.Interaction):
        await interaction.response.send_message("Closed")

    async def on_interaction(interaction):
        if interaction.data.get("custom_id") == "form":
            await interaction.response.send_modal(form())
        elif "custom_id" in interaction.data:
            heard.append(interaction.data)
            await interaction.response.defer()

    world.bot.on_interaction = on_interaction
    world.bot.tree.add_command(kit)
    world.bot.tree.add_command(admin)
    world.commands = await world.bot.tree.sync()
    return heard


@pytest.fixture
def running():
    """The simulator must end in the task that began it, so a test enters this itself."""

    @asynccontextmanager
    async def run(*, kit=False):
        async with open_world(people=2, seed=1) as world:
            feed = Feed(world)
            heard = await add_kit(world) if kit else None
            async with serving(world, feed, socket.create_server(("127.0.0.1", 0))) as address:
                yield SimpleNamespace(world=world, feed=feed, address=address, heard=heard)
            assert not world.env.errors

    return run


@pytest.fixture
def _needs_chromium():
    if find_chromium() is None:
        if os.environ.get("CI"):
            pytest.fail(MISSING)
        pytest.skip(MISSING)

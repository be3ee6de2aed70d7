"""Turns a screen into the arguments of a discord.py send or edit."""

import io
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any

import discord

from bot.chat.blocks import Image, Screen
from bot.chat.outgoing.command_links import CommandLinks
from bot.chat.outgoing.controls import controls
from bot.chat.outgoing.layout import Layout, lay_out
from bot.chat.outgoing.painters import Painters
from bot.chat.symbols import Symbols
from bot.workers.faults import WorkerError
from render import Picture

log = logging.getLogger(__name__)

Edit = Callable[[dict[str, Any]], Awaitable[discord.Message]]


class _Upload(discord.File):
    """discord.py leaves a sent buffer in a reference cycle, where hundreds pile up between collections."""

    def close(self) -> None:
        super().close()
        self.fp.close()


@dataclass
class Composer:
    _symbols: Symbols
    painters: Painters = field(default_factory=Painters)
    _urgent: bool = False
    commands: CommandLinks = field(default_factory=CommandLinks)

    def close(self) -> None:
        self.painters.close()

    def urgently(self) -> "Composer":
        """The same, for someone who is looking at the screen: their pictures are drawn before others."""
        return replace(self, _urgent=True)

    async def for_send(self, screen: Screen) -> dict[str, Any]:
        layout = lay_out(self.commands.linked(screen))
        message, files = await self._compose(layout, _worth_drawing(layout, ()))
        return {name: value for name, value in (message | {"files": files}).items() if value}

    async def edit(self, screen: Screen, showing: Sequence[str], apply: Edit) -> discord.Message:
        """Make a message show `screen`. `showing` is the `pictures_on` it when it was last seen."""
        layout = lay_out(self.commands.linked(screen))
        wanted = [image.name for image in layout.images]
        if showing and (screen.keep_picture or wanted == list(showing)):
            message, _ = await self._compose(layout, [])
            edited = await apply(message)
            showing = pictures_on(edited)
            if screen.keep_picture or wanted == showing:
                return edited
            # Another edit changed the picture meanwhile.
        message, files = await self._compose(layout, _worth_drawing(layout, showing))
        return await apply(message | {"attachments": files})

    async def _compose(
        self, layout: Layout, images: Sequence[Image]
    ) -> tuple[dict[str, Any], list[discord.File]]:
        embeds = [discord.Embed(description=layout.embed)] if layout.embed else []
        files: list[discord.File] = []
        for image in images:
            if picture := await self._paint(image):
                filename = image.name + PurePath(picture.filename).suffix if image.name else picture.filename
                if files:
                    # In an embed, so that Discord does not shrink the pictures into a mosaic.
                    embeds.append(discord.Embed().set_image(url=f"attachment://{filename}"))
                files.append(_Upload(io.BytesIO(picture.data), filename, description=picture.alt))
        files += [_Upload(io.BytesIO(each.data), each.filename) for each in layout.downloads]
        view = controls(layout.rows, self._symbols)
        return {"content": layout.content, "embeds": embeds, "view": view}, files

    async def _paint(self, image: Image) -> Picture | None:
        try:
            return await self.painters.paint(image.painting, image.name, urgent=self._urgent)
        except WorkerError as fault:
            log.warning("A message goes without its picture: %s", fault)
            return None
        except Exception:
            # The text says all that the game needs, so a fault in a picture must not hold up a turn.
            log.exception("A picture could not be drawn")
            return None


def pictures_on(message: discord.Message) -> list[str]:
    return [PurePath(attachment.filename).stem for attachment in message.attachments]


def _worth_drawing(layout: Layout, showing: Sequence[str]) -> list[Image]:
    return [image for image in layout.images if showing or not image.only_to_correct]

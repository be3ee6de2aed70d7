"""Turns a screen into the arguments of a discord.py send or edit."""

import io
import logging
from dataclasses import dataclass, field, replace
from typing import Any

import discord

from bot.chat.blocks import Painting, Screen
from bot.chat.outgoing.command_links import CommandLinks
from bot.chat.outgoing.controls import controls
from bot.chat.outgoing.layout import lay_out
from bot.chat.outgoing.painters import Painters
from bot.chat.symbols import Symbols
from render import Picture

log = logging.getLogger(__name__)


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
        message, files = await self._compose(screen, draw=True)
        return {name: value for name, value in (message | {"files": files}).items() if value}

    async def for_edit(self, screen: Screen, *, has_picture: bool = True) -> dict[str, Any]:
        keep = screen.keep_picture and has_picture
        message, files = await self._compose(screen, draw=not keep)
        return message if keep else message | {"attachments": files}

    async def _compose(self, screen: Screen, *, draw: bool) -> tuple[dict[str, Any], list[discord.File]]:
        layout = lay_out(self.commands.linked(screen))
        embeds = [discord.Embed(description=layout.embed)] if layout.embed else []
        files: list[discord.File] = []
        for painting in layout.paintings if draw else ():
            if picture := await self._paint(painting):
                if files:
                    # In an embed, so that Discord does not shrink the pictures into a mosaic.
                    embeds.append(discord.Embed().set_image(url=f"attachment://{picture.filename}"))
                files.append(_Upload(io.BytesIO(picture.data), picture.filename, description=picture.alt))
        files += [_Upload(io.BytesIO(each.data), each.filename) for each in layout.downloads]
        view = controls(layout.rows, self._symbols)
        return {"content": layout.content, "embeds": embeds, "view": view}, files

    async def _paint(self, painting: Painting) -> Picture | None:
        try:
            return await self.painters.paint(painting, urgent=self._urgent)
        except Exception:
            # The text says all that the game needs, so a fault in a picture must not hold up a turn.
            log.exception("A picture could not be drawn")
            return None

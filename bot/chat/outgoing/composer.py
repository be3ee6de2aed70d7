"""Turns a screen into the arguments of a discord.py send or edit, within Discord's limits."""

import io
import logging
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

import discord

from bot.chat.blocks import Button, Menu, Painting, Row, Screen, Style
from bot.chat.outgoing.painters import Painters
from bot.chat.wording.symbols import Symbols
from bot.chat.wording.text import shorten
from engine.cards import Card
from render import CARD_SYMBOLS, Picture

log = logging.getLogger(__name__)

MAX_CONTENT = 2000
MAX_EMBED = 4096
_STYLES = {
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.MAIN: discord.ButtonStyle.primary,
    Style.GO: discord.ButtonStyle.success,
    Style.DANGER: discord.ButtonStyle.danger,
}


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

    def close(self) -> None:
        self.painters.close()

    def urgently(self) -> "Composer":
        """The same, for someone who is looking at the screen: their pictures are drawn before others."""
        return replace(self, _urgent=True)

    async def for_send(self, screen: Screen) -> dict[str, Any]:
        message, files = await self._compose(screen, screen.picture)
        return {name: value for name, value in (message | {"files": files}).items() if value}

    async def for_edit(self, screen: Screen, *, has_picture: bool = True) -> dict[str, Any]:
        keep = screen.keep_picture and has_picture
        message, files = await self._compose(screen, None if keep else screen.picture)
        return message if keep else message | {"attachments": files}

    async def _compose(
        self, screen: Screen, painting: Painting | None
    ) -> tuple[dict[str, Any], list[discord.File]]:
        content, overflow = split_text(screen.text)
        embeds = [discord.Embed(description=overflow)] if overflow else []
        first, second = await self._paint(painting), await self._paint(screen.second_picture)
        if second:
            # In an embed, so that Discord does not shrink the two into a mosaic.
            embeds.append(discord.Embed().set_image(url=f"attachment://{second.filename}"))
        files: list[discord.File] = [
            _Upload(io.BytesIO(p.data), p.filename, description=p.alt) for p in (first, second) if p
        ]
        if screen.file:
            files.append(_Upload(io.BytesIO(screen.file[1]), screen.file[0]))
        return {"content": content, "embeds": embeds, "view": self._view(screen)}, files

    async def _paint(self, painting: Painting | None) -> Picture | None:
        if painting is None:
            return None
        try:
            return await self.painters.paint(painting, urgent=self._urgent)
        except Exception:
            # The text says all that the game needs, so a fault in a picture must not hold up a turn.
            log.exception("A picture could not be drawn")
            return None

    def _view(self, screen: Screen) -> discord.ui.View | None:
        rows: list[Row] = [row for row in screen.rows if (row.options if isinstance(row, Menu) else row)]
        if not rows:
            return None
        view = discord.ui.View(timeout=None)
        used: Counter[str] = Counter()
        for number, row in enumerate(rows):
            for control in [row] if isinstance(row, Menu) else row:
                custom_id = control.tap.custom_id
                used[custom_id] += 1
                if used[custom_id] > 1:
                    custom_id += f"#{used[custom_id]}"
                item = (
                    self._menu(control, custom_id)
                    if isinstance(control, Menu)
                    else self._button(control, custom_id)
                )
                item.row = number
                view.add_item(item)
        # A stopped view is not kept by discord.py. The router answers every tap from its id alone.
        view.stop()
        return view

    def _button(self, button: Button, custom_id: str) -> discord.ui.Item[Any]:
        label, emoji = self._with_symbol(button.label, button.symbol)
        return discord.ui.Button(
            label=shorten(label, 80),
            emoji=emoji,
            custom_id=custom_id,
            style=_STYLES[button.style],
            disabled=button.disabled,
        )

    def _menu(self, menu: Menu, custom_id: str) -> discord.ui.Item[Any]:
        select: discord.ui.Select[Any] = discord.ui.Select(
            custom_id=custom_id,
            placeholder=shorten(menu.placeholder, 150),
            min_values=menu.least,
            max_values=min(menu.most, len(menu.options)),
        )
        for option in menu.options:
            label, emoji = self._with_symbol(option.label, option.symbol)
            select.add_option(
                label=shorten(label, 100),
                value=option.value,
                description=shorten(option.description, 100) or None,
                emoji=emoji,
                default=option.chosen,
            )
        return select

    def _with_symbol(self, label: str, symbol: tuple[Card | None] | None) -> tuple[str, str | None]:
        if symbol is None:
            return label, None
        emoji = self._symbols.emojis.get(symbol[0])
        # Discord refuses a whole message over an emoji field that it does not count as an emoji.
        return (label, emoji) if emoji else (f"{CARD_SYMBOLS[symbol[0]]} {label}", None)


def split_text(text: str) -> tuple[str, str]:
    """The lines that fit a message's content, and the rest for an embed."""
    content = _fitting(text, MAX_CONTENT)
    rest = text[len(content) :].strip()
    overflow = _fitting(rest, MAX_EMBED - 2)
    return content, overflow if overflow == rest else f"{overflow}\n…"


def _fitting(text: str, limit: int) -> str:
    # Discord is not consistent about counting characters or UTF-16 units, so count the larger.
    start = text.encode("utf-16-le")[: limit * 2].decode("utf-16-le", "ignore")
    return text if start == text else start.rpartition("\n")[0] or start

"""A screen's buttons and menus as a discord.py view, within Discord's limits."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import discord

from bot.chat.blocks import Button, Buttons, Menu, Pick, Picker, Row, Style
from bot.chat.symbols import Symbols
from bot.chat.user_text import shorten
from engine.cards import Card
from render import CARD_SYMBOLS

_STYLES = {
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.MAIN: discord.ButtonStyle.primary,
    Style.GO: discord.ButtonStyle.success,
    Style.DANGER: discord.ButtonStyle.danger,
}


def controls(rows: Sequence[Row], symbols: Symbols) -> discord.ui.View | None:
    if not rows:
        return None
    view = discord.ui.View(timeout=None)
    used: Counter[str] = Counter()
    for number, row in enumerate(rows):
        for control in row.buttons if isinstance(row, Buttons) else (row,):
            custom_id = control.tap.custom_id
            used[custom_id] += 1
            if used[custom_id] > 1:
                custom_id += f"#{used[custom_id]}"
            if isinstance(control, Menu):
                item = _menu(control, custom_id, symbols)
            elif isinstance(control, Picker):
                item = _picker(control, custom_id)
            else:
                item = _button(control, custom_id, symbols)
            item.row = number
            view.add_item(item)
    # A stopped view is not kept by discord.py. The router answers every tap from its id alone.
    view.stop()
    return view


def _button(button: Button, custom_id: str, symbols: Symbols) -> discord.ui.Item[Any]:
    label, emoji = _with_symbol(button.label, button.symbol, symbols)
    return discord.ui.Button(
        label=shorten(label, 80),
        emoji=emoji,
        custom_id=custom_id,
        style=_STYLES[button.style],
        disabled=button.disabled,
    )


def _menu(menu: Menu, custom_id: str, symbols: Symbols) -> discord.ui.Item[Any]:
    select: discord.ui.Select[Any] = discord.ui.Select(
        custom_id=custom_id,
        placeholder=shorten(menu.placeholder, 150),
        min_values=menu.least,
        max_values=min(menu.most, len(menu.options)),
    )
    for option in menu.options:
        label, emoji = _with_symbol(option.label, option.symbol, symbols)
        select.add_option(
            label=shorten(label, 100),
            value=option.value,
            description=shorten(option.description, 100) or None,
            emoji=emoji,
            default=option.chosen,
        )
    return select


def _picker(picker: Picker, custom_id: str) -> discord.ui.Item[Any]:
    common: dict[str, Any] = {
        "custom_id": custom_id,
        "placeholder": shorten(picker.placeholder, 150),
        "min_values": picker.least,
        "max_values": picker.most,
        "default_values": [discord.Object(each) for each in picker.chosen],
    }
    if picker.kind is Pick.CHANNELS:
        kinds = [discord.ChannelType.text, discord.ChannelType.news, discord.ChannelType.forum]
        return discord.ui.ChannelSelect(channel_types=kinds, **common)
    if picker.kind is Pick.ROLES:
        return discord.ui.RoleSelect(**common)
    return discord.ui.UserSelect(**common)


def _with_symbol(label: str, symbol: tuple[Card | None] | None, symbols: Symbols) -> tuple[str, str | None]:
    if symbol is None:
        return label, None
    emoji = symbols.emojis.get(symbol[0])
    # Discord refuses a whole message over an emoji field that it does not count as an emoji.
    return (label, emoji) if emoji else (f"{CARD_SYMBOLS[symbol[0]]} {label}", None)

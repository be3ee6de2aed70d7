"""A message as plain data, so that screens are written and tested without Discord."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

from bot.chat.taps import Tap
from engine.cards import Card
from render import Picture

MAX_OPTIONS = 25
ROW_WIDTH = 5

_T = TypeVar("_T")


class Style(Enum):
    PLAIN = auto()
    MAIN = auto()
    GO = auto()
    DANGER = auto()


@dataclass(frozen=True)
class Button:
    label: str
    tap: Tap
    style: Style = Style.PLAIN
    symbol: tuple[Card | None] | None = None
    """A card colour to show beside the label; `(None,)` is gray."""
    disabled: bool = False


@dataclass(frozen=True)
class Option:
    label: str
    value: str
    """Becomes the last argument of the menu's tap."""
    description: str = ""
    symbol: tuple[Card | None] | None = None
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    placeholder: str
    tap: Tap
    options: Sequence[Option]
    least: int = 1
    most: int = 1


Row = Sequence[Button] | Menu
Painting = Callable[[], Picture]


@dataclass(frozen=True)
class Screen:
    text: str
    rows: Sequence[Row] = ()
    picture: Painting | None = None
    """Drawn only when the message is sent."""
    keep_picture: bool = False
    """When editing, leave the picture that is there."""
    second_picture: Painting | None = None
    file: tuple[str, bytes] | None = None
    is_panel: bool = False
    """The panel's front page, which may be redrawn when the game moves on."""


def lines(*parts: str | Iterable[str] | None) -> str:
    """Join text and lists of text, leaving out what is empty."""
    flat = (line for part in parts if part for line in ([part] if isinstance(part, str) else part))
    return "\n".join(line for line in flat if line)


def chunks(items: Sequence[_T], size: int = ROW_WIDTH) -> list[Sequence[_T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]

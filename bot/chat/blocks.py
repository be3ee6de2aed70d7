"""A screen as ordered blocks of plain data. `outgoing.layout` alone decides how they look in Discord."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from math import ceil
from typing import TypeAlias, TypeVar

from bot.chat.taps import Tap
from engine.cards import Card
from render import Picture

MAX_OPTIONS = 25
ROW_WIDTH = 5

Painting = Callable[[], Picture]
_T = TypeVar("_T")


@dataclass(frozen=True)
class Heading:
    text: str
    large: bool = False


@dataclass(frozen=True)
class Text:
    text: str


@dataclass(frozen=True)
class SmallPrint:
    text: str


@dataclass(frozen=True)
class Image:
    painting: Painting
    """Drawn only when the message is sent."""
    name: str = ""
    """If given, equal exactly when the picture is. A message that has it already is not sent it again."""
    only_to_correct: bool = False
    """Worth an upload only in place of another picture, and not on a message that has none."""


@dataclass(frozen=True)
class Download:
    filename: str
    data: bytes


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


class Buttons:
    """One row. A None among them is a button that does not apply."""

    def __init__(self, *buttons: Button | None) -> None:
        self.buttons = tuple(button for button in buttons if button)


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


class Pick(Enum):
    PEOPLE = auto()
    ROLES = auto()
    CHANNELS = auto()


@dataclass(frozen=True)
class Picker:
    """A menu that Discord fills from the server. The ids chosen become the last arguments of its tap."""

    placeholder: str
    tap: Tap
    kind: Pick = Pick.PEOPLE
    chosen: Sequence[int] = ()
    least: int = 1
    most: int = 1


Row = Buttons | Menu | Picker
Block = Heading | Text | SmallPrint | Image | Download | Row
Part: TypeAlias = "Block | str | Iterable[Part] | None"
"""What a screen is written from. A string is a `Text`, and whatever is None or empty is left out."""


class Screen:
    def __init__(self, *parts: Part, keep_picture: bool = False, is_panel: bool = False) -> None:
        self.blocks = tuple(_blocks(parts))
        self.keep_picture = keep_picture
        """When editing, leave the picture that is there."""
        self.is_panel = is_panel
        """The panel's front page, which may be redrawn when the game moves on."""

    @property
    def has_files(self) -> bool:
        return any(isinstance(block, Image | Download) for block in self.blocks)

    def keeping_picture(self) -> "Screen":
        return Screen(self.blocks, keep_picture=True, is_panel=self.is_panel)

    def without_files(self, excuse: str) -> "Screen":
        rest = [block for block in self.blocks if not isinstance(block, Image | Download)]
        return Screen(rest, SmallPrint(excuse), is_panel=self.is_panel)


def chunks(items: Sequence[_T], size: int) -> list[Sequence[_T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def menu_parts(items: Sequence[_T]) -> list[Sequence[_T]]:
    """In as few menus as will hold them, of about equal length."""
    menus = ceil(len(items) / MAX_OPTIONS)
    return chunks(items, ceil(len(items) / menus)) if items else []


def button_rows(buttons: Sequence[Button], width: int = ROW_WIDTH) -> list[Buttons]:
    return [Buttons(*row) for row in chunks(buttons, width)]


def _blocks(part: Part) -> Iterator[Block]:
    match part:
        case None | "" | Text("") | SmallPrint("") | Buttons(buttons=()) | Menu(options=[]):
            return
        case str():
            yield Text(part)
        case Iterable():
            for each in part:
                yield from _blocks(each)
        case _:
            yield part

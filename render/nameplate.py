"""Who sits in a seat, and how an untrusted name is shown."""

import unicodedata
from dataclasses import dataclass

from PIL import Image

from engine.words.language import ENGLISH, Language, capital
from engine.words.terms import player_color
from render.drawing.geometry import Point
from render.drawing.lettering import drawable, legible, write
from render.drawing.palette import PLAYERS, Color

_LONGEST_NAME = 32


@dataclass(frozen=True)
class Nameplate:
    name: str
    color: str

    def __post_init__(self) -> None:
        if self.color not in PLAYERS:
            raise ValueError(f"unknown player colour {self.color!r}; choose from {', '.join(PLAYERS)}")

    @property
    def written(self) -> str:
        return self.written_in(ENGLISH)

    @property
    def spoken(self) -> str:
        return self.spoken_in(ENGLISH)

    def written_in(self, language: Language) -> str:
        """The name as drawn. The colour stands in when too little of it can be."""
        return written_name(self.name) or capital(player_color(language, self.color))

    def spoken_in(self, language: Language) -> str:
        return spoken_name(self.name) or capital(player_color(language, self.color))


def write_name(canvas: Image.Image, at: Point, name: str, size: int, color: Color, room: int) -> None:
    write(canvas, at, legible(name, size, room), size, color, room=room)


def written_name(name: str, longest: int = _LONGEST_NAME) -> str:
    """What can be drawn of a name. Nothing if that is under half of it, as scraps would mislead."""
    name = name[: 2 * longest]
    kept = drawable(name)
    return kept if 2 * sum(map(str.isalnum, kept)) >= sum(map(str.isalnum, name)) else ""


def spoken_name(name: str, longest: int = _LONGEST_NAME) -> str:
    """The name in alt text: any script, but on one line and without characters that reorder the rest."""
    words = ("".join(c for c in word if unicodedata.category(c)[0] != "C") for word in name.split())
    return " ".join(words)[:longest].strip()

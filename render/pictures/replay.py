"""A finished game as an animation, one frame for each route, station or depot."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from PIL import GifImagePlugin, Image, ImageChops

from engine.cards import KINDS
from engine.events import Claimed, DepotPlaced, StationBuilt
from engine.replay import Frame
from engine.scoring.final import Result
from engine.words.language import ENGLISH, Language
from render.drawing.palette import BRASS, CARDS, CLOTH, CRIMSON, LAST_MOVE, PAPER, PLAYERS, SPACES, WHITE
from render.encoding import Picture, within_alt_limit
from render.nameplate import Nameplate
from render.pictures.board import draw_board
from render.saving import converted

_FIRST_MS, _MOVE_MS, _LAST_MS = 1200, 400, 5000
_SHOWN = Claimed | StationBuilt | DepotPlaced
_UNCHANGED = 255
_WHERE_SAME = [255] + [0] * 255


def replay_picture(
    frames: Sequence[Frame],
    plates: Sequence[Nameplate],
    result: Result,
    format: str = "gif",  # noqa: A002
    *,
    language: Language = ENGLISH,
) -> Picture:
    if format not in ("gif", "webp"):
        raise ValueError(f"a replay is a gif or a webp, not {format!r}")
    if not frames:
        raise ValueError("a replay needs at least one frame")
    moves = [each for each in frames[1:] if any(isinstance(event, _SHOWN) for event in each.events)]
    # A game's events do not tell the deck from the discards, so the piles are left out.
    ending = draw_board(frames[-1].view, plates, piles=False, language=language, result=result).reduce(2)

    def images() -> Iterator[tuple[Image.Image, int]]:
        yield draw_board(frames[0].view, plates, piles=False, language=language).reduce(2), _FIRST_MS
        for move in moves:
            yield (
                draw_board(move.view, plates, move.events, piles=False, language=language).reduce(2),
                _MOVE_MS,
            )
        yield ending, _LAST_MS

    data = converted(_gif(images(), _palette(ending)), format.upper())
    finals = ", ".join(
        f"{plate.spoken_in(language)} {score.total}"
        for plate, score in zip(plates, result.players, strict=True)
    )
    alt = language.say_plural(
        "Replay of {n} move on {board}. Final scores: {scores}.",
        "Replay of {n} moves on {board}. Final scores: {scores}.",
        len(moves),
        board=language.say(frames[0].view.board.title),
        scores=finals,
    )
    return Picture(data, f"replay.{format}", within_alt_limit(alt))


def _palette(sample: Image.Image) -> Image.Image:
    """One palette for all frames: the colours that carry meaning exactly, and the rest from a sample."""
    liveries = [*PLAYERS.values(), *SPACES.values(), *(CARDS[card] for card in KINDS)]
    exact = [*(livery.body for livery in liveries), BRASS, CLOTH, CRIMSON, LAST_MOVE, PAPER, WHITE]
    sparse = sample.resize((sample.width // 3, sample.height // 3), Image.Resampling.NEAREST)
    # Median cut serves the broad washes, and maximum coverage the rare, bright colours.
    washes = sparse.quantize(112, Image.Quantize.MEDIANCUT).getpalette() or []
    accents = sparse.quantize(_UNCHANGED - 112 - len(exact), Image.Quantize.MAXCOVERAGE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette([*(level for color in exact for level in color), *washes, *accents])
    return palette


def _gif(images: Iterator[tuple[Image.Image, int]], palette: Image.Image) -> bytes:
    """Writes each frame as it comes, and only what changed: Pillow's own writer would hold them all."""
    out = BytesIO()
    previous = None
    for image, duration in images:
        indexed = image.quantize(palette=palette, dither=Image.Dither.NONE)
        current = Image.frombytes("L", indexed.size, indexed.tobytes())
        if previous is None:
            out.writelines(GifImagePlugin.getheader(indexed, info={"loop": 0})[0])
            out.writelines(GifImagePlugin.getdata(indexed, duration=duration, disposal=1))
        else:
            indexed.paste(_UNCHANGED, mask=ImageChops.difference(current, previous).point(_WHERE_SAME))
            out.writelines(
                GifImagePlugin.getdata(indexed, duration=duration, disposal=1, transparency=_UNCHANGED)
            )
        previous = current
    return out.getvalue() + b";"

"""A finished picture, and its encoding."""

import math
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageSequence

ALT_LIMIT = 1024
_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".gif": "GIF"}


@dataclass(frozen=True)
class Picture:
    data: bytes = field(repr=False)
    filename: str
    alt: str


def _quantisation(base: float, slope: float) -> list[int]:
    return [8, *(round(base + slope * math.hypot(*divmod(cell, 8))) for cell in range(1, 64))]


# JPEG's own tables suit photographs and starve the fine detail that lettering is made of. These rise gently.
_FINE = [_quantisation(10.5, 2.4), _quantisation(12, 7)]
_LEAN = [_quantisation(12, 4), _quantisation(10, 3.5)]


def encode(image: Image.Image, *, lean: bool = False) -> bytes:
    """JPEG is the quickest encoder by far.

    `lean` is for the maps sent every turn. It keeps colour at half resolution, which halves the encoder's
    work. Their dark outlines hide that, where small coloured lettering would not.
    """
    buffer = BytesIO()
    image.save(buffer, "JPEG", qtables=_LEAN if lean else _FINE, subsampling="4:2:0" if lean else "4:4:4")
    return buffer.getvalue()


def still_picture(image: Image.Image, name: str, alt: str, *, lean: bool = False) -> Picture:
    return Picture(encode(image, lean=lean), f"{name}.jpg", within_alt_limit(alt))


def within_alt_limit(alt: str) -> str:
    # Discord counts UTF-16 units, and a name may be all emoji.
    units = alt.encode("utf-16-le")
    if len(units) <= 2 * ALT_LIMIT:
        return alt
    return units[: 2 * ALT_LIMIT - 2].decode("utf-16-le", "ignore") + "…"


def converted(data: bytes, wanted: str) -> bytes:
    """An image in another of Pillow's formats. An animation is cut to its last frame for PNG and JPEG."""
    buffer = BytesIO()
    with Image.open(BytesIO(data)) as image:
        if image.format == wanted:
            return data
        frames = getattr(image, "n_frames", 1)
        if frames > 1 and wanted in ("GIF", "WEBP"):
            durations = []
            for frame in ImageSequence.Iterator(image):
                frame.load()
                durations.append(frame.info["duration"])
            image.seek(0)
            # Without key frames, WebP stores only what changes.
            options = {"lossless": True, "quality": 0, "method": 0, "kmin": frames, "kmax": frames + 1}
            image.save(buffer, wanted, save_all=True, duration=durations, loop=0, **options)
        else:
            image.seek(frames - 1)
            image.convert("RGB").save(buffer, wanted, quality=90, subsampling="4:4:4")
    return buffer.getvalue()


def save_picture(picture: Picture, path: Path | str) -> None:
    """Writes the picture in the format that the path's suffix asks for."""
    path = Path(path)
    wanted = _FORMATS.get(path.suffix.lower())
    if wanted is None:
        raise ValueError(f"cannot tell the picture format of {path.name}; end it with {', '.join(_FORMATS)}")
    path.write_bytes(converted(picture.data, wanted))

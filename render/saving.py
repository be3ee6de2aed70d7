"""Turns a picture into the format that a file's name asks for."""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageSequence

from render.encoding import Picture

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".gif": "GIF"}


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

"""Adjusts simcord's page so that a game on it looks, loads and scrolls as it does in Discord."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from PIL import Image
from simcord.preview._media import MediaInfo, MediaWorker
from simcord.preview._server import PreviewServer

# Discord puts buttons under the picture, and keeps a picture's room while it loads. The page does neither, so
# after each move the buttons would jump away from the pointer. The newest buttons also stay in view,
# since the page opens on the top of a panel that is taller than most windows.
_STYLE = """
.channel-message { display: flex; flex-direction: column; }
.channel-message > .embed-card { order: 1; }
.channel-message > .message-components { order: 2; }
img.attachment-image:not([src]) {
  display: block; width: 550px; max-width: 100%; height: auto; aspect-ratio: 8 / 7; overflow: hidden;
  color: transparent; background: #2b2d31;
}
.channel-message:last-child > .message-components {
  position: sticky; bottom: 0; z-index: 1; padding-bottom: 6px; background: var(--discord-bg);
}
#channel-timeline { overflow-anchor: none; }
"""


@contextmanager
def restyled() -> Iterator[None]:
    serve, validate = PreviewServer._static, MediaWorker.validate

    async def static(server: PreviewServer, request: Any) -> Any:
        response = await serve(server, request)
        if request.path == "/preview.css":
            response.text += _STYLE
        return response

    # The page starts a process to encode each upload again, which lags behind play. These are our own.
    async def trust(
        worker: MediaWorker, key: str, blob: bytes, *, media_time: float | None = None
    ) -> MediaInfo:
        with Image.open(io.BytesIO(blob)) as image:
            if getattr(image, "is_animated", False) or image.format is None:
                return await validate(worker, key, blob, media_time=media_time)
            return MediaInfo(image.format, *image.size, 1, len(blob), blob, Image.MIME[image.format])

    with patch.object(PreviewServer, "_static", static), patch.object(MediaWorker, "validate", trust):
        yield

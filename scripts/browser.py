"""Opens the machine's own Chromium, for the demo's tests and the panel benchmark."""

import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Browser, async_playwright

MISSING = "no Chromium or Chrome was found: install one, or set CHROMIUM to its path"
_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_OFFLINE = ("--disable-background-networking", "--disable-component-update", "--disable-quic")


def find_chromium() -> str | None:
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else _NAMES
    return next(filter(None, map(shutil.which, names)), None)


@asynccontextmanager
async def chromium() -> AsyncIterator[Browser]:
    path = find_chromium()
    if path is None:
        raise SystemExit(MISSING)
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=path, args=_OFFLINE) as browser,
    ):
        yield browser

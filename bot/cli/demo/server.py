"""Serves the page and its requests, on loopback and to that page only."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from bot.cli.demo.actions import Action, Actions
from bot.cli.demo.feed import Feed
from bot.cli.demo.picker import suggest
from bot.cli.demo.world import Declined, World

_PAGE = Path(__file__).with_name("page")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_FOR_GOOD = {"Cache-Control": "max-age=86400, immutable"}
_LONGEST_WAIT = 20


class _From(msgspec.Struct, kw_only=True):
    person: int | None = None
    place: int | None = None


class _Look(_From):
    count: int
    seen: int | None = None
    """With a revision, the answer waits until there is a later one."""


class _Typing(_From):
    line: str


class _Act(_From):
    action: Action


@asynccontextmanager
async def serving(world: World, feed: Feed, listener: socket.socket) -> AsyncIterator[str]:
    """Gives the page's address."""
    runner = web.AppRunner(_Site(world, feed).app(), access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    clock = asyncio.create_task(world.keep_time())
    try:
        await web.SockSite(runner, listener).start()
        host, port = listener.getsockname()
        yield f"http://{host}:{port}/"
    finally:
        clock.cancel()
        await runner.cleanup()
        await asyncio.wait([clock])


class _Site:
    def __init__(self, world: World, feed: Feed) -> None:
        self._world = world
        self._feed = feed
        self._actions = Actions(feed)

    def app(self) -> web.Application:
        app = web.Application(middlewares=[_own_page_only, _in_words])
        app.router.add_post("/look", self._look)
        app.router.add_post("/suggest", self._suggest)
        app.router.add_post("/act", self._act)
        app.router.add_get("/files/{id:[0-9]{1,20}}/{name}", self._file)
        app.router.add_get("/emojis/{name}", self._emoji)
        app.router.add_get("/{name:([a-z]+[.][a-z]+)?}", _page)
        return app

    async def _look(self, request: web.Request) -> web.Response:
        asked = msgspec.json.decode(await request.read(), type=_Look, strict=False)
        if asked.seen is not None:
            await self._feed.wait_for_change(asked.seen, _LONGEST_WAIT)
        if request.transport is None:
            # The page has moved on, so nothing more has been read here.
            raise web.HTTPRequestTimeout
        visit = self._world.visit(asked.person, asked.place)
        return _json(await self._feed.view(visit, max(1, asked.count)))

    async def _suggest(self, request: web.Request) -> web.Response:
        asked = msgspec.json.decode(await request.read(), type=_Typing, strict=False)
        return _json(await suggest(asked.line, self._world.visit(asked.person, asked.place)))

    async def _act(self, request: web.Request) -> web.Response:
        asked = msgspec.json.decode(await request.read(), type=_Act, strict=False)
        visit = self._world.visit(asked.person, asked.place)
        if (asked.person, asked.place) != (visit.person.id, visit.place.id):
            raise Declined("That channel is no longer there.")
        return _json(await self._actions.do(visit, asked.action))

    async def _file(self, request: web.Request) -> web.Response:
        attachment = self._feed.files.get(int(request.match_info["id"]))
        if attachment is None:
            raise web.HTTPNotFound
        headers = _FOR_GOOD | {"Content-Disposition": "attachment"}
        return web.Response(
            body=await attachment.read(), content_type=attachment.content_type, headers=headers
        )

    async def _emoji(self, request: web.Request) -> web.Response:
        picture = self._feed.traffic.emojis.get(request.match_info["name"])
        if picture is None:
            raise web.HTTPNotFound
        return web.Response(body=picture, content_type="image/png", headers=_FOR_GOOD)


async def _page(request: web.Request) -> web.FileResponse:
    file = _PAGE / (request.match_info["name"] or "index.html")
    if file.suffix not in _TYPES:
        raise web.HTTPNotFound
    # The types are named here because Windows may call a script plain text, which a browser will not run.
    return web.FileResponse(file, headers={"Content-Type": _TYPES[file.suffix], "Cache-Control": "no-cache"})


@web.middleware
async def _own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Another site must not reach the demo through its player's browser, even by a name that points here."""
    own_origin = f"http://{request.host}"
    if request.host.partition(":")[0] not in ("127.0.0.1", "localhost"):
        raise web.HTTPForbidden(text="The demo answers only at 127.0.0.1 or localhost.")
    origin = request.headers.get("Origin")
    if origin != own_origin and (origin or request.method == "POST"):
        raise web.HTTPForbidden(text="The demo answers only its own page.")
    response = await handler(request)
    response.headers.update(_HEADERS)
    return response


@web.middleware
async def _in_words(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Declined as reason:
        return _json({"error": str(reason)})
    except (msgspec.DecodeError, UnicodeDecodeError) as fault:
        raise web.HTTPBadRequest(text=f"The demo could not read that: {fault}") from None


def _json(value: object) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), content_type="application/json")

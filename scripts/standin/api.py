"""A stand-in for Discord's HTTP API and gateway, on 127.0.0.1 only: the routes that the bot uses."""

import json
import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.typedefs import Handler

from scripts.standin import payloads
from scripts.standin.gateway import Gateway
from scripts.standin.payloads import APPLICATION_ID, EPHEMERAL, Json
from scripts.standin.weather import Weather
from scripts.standin.world import ACK_DEADLINE, Interaction, Shown, World

LOOPBACK = "127.0.0.1"
TOKEN = "stand-in.token.that-opens-nothing"

_NEW_MESSAGE, _THINKING = 4, 5
_NONCE_LIFE = 120
_LARGEST_JSON = 64 * 1024
_BODY = web.RequestKey("body", bytes)


class Refusal(Exception):
    def __init__(self, status: int, code: int) -> None:
        self.status, self.code = status, code


class StandIn:
    def __init__(self, weather: Weather, guilds: Sequence[int]) -> None:
        self.port = 0
        self.weather = weather
        self.gateway = Gateway(TOKEN, guilds)
        self.world = World(self.gateway)
        self.application = payloads.application()
        self.connections_left = 1000
        self.requests: Counter[str] = Counter()
        """Those that count against Discord's global limit, by method and route."""
        self.pictures = self.uploaded_bytes = 0
        self._commands: list[Json] = []
        self._emojis: list[Json] = []
        self._nonces: dict[str, tuple[float, Shown]] = {}

    def app(self) -> web.Application:
        app = web.Application(middlewares=[self._every_request])
        app.router.add_get("/", self.gateway.serve)
        for methods, path, handler in (
            ("GET", "/users/@me", self._me),
            ("GET", "/oauth2/applications/@me", self._application),
            ("GET", "/gateway/bot", self._gateway),
            ("GET PUT", "/applications/{app}/commands", self._command_list),
            ("GET POST", "/applications/{app}/emojis", self._emoji_list),
            ("POST", "/users/@me/channels", self._open_dm),
            ("POST", "/channels/{channel}/messages", self._send),
            ("GET PATCH DELETE", "/channels/{channel}/messages/{message}", self._message),
            ("POST", "/interactions/{id}/{token}/callback", self._acknowledge),
            ("PATCH DELETE", "/webhooks/{app}/{token}/messages/@original", self._original),
            ("POST", "/webhooks/{app}/{token}", self._follow_up),
        ):
            for method in methods.split():
                app.router.add_route(method, f"/api{path}", handler)
        return app

    @web.middleware
    async def _every_request(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if (route := request.match_info.route.resource) is None or request.path == "/":
            return await handler(request)
        try:
            request[_BODY] = await self._read(request)
        except ConnectionError:
            return web.Response(status=400)
        name = f"{request.method} {route.canonical.removeprefix('/api')}"
        if "token" not in request.match_info:
            self.requests[name] += 1
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return _json({"message": "401: Unauthorized", "code": 0}, 401)

        async def answer() -> web.StreamResponse:
            try:
                response = await handler(request)
            except Refusal as refusal:
                response = _json({"message": "Refused", "code": refusal.code}, refusal.status)
            limits = {"Bucket": name, "Limit": "5", "Remaining": "4", "Reset-After": "1", "Reset": "0"}
            response.headers.update({f"X-RateLimit-{key}": value for key, value in limits.items()})
            return response

        return await self.weather.pass_through(request, answer)

    async def _me(self, _: web.Request) -> web.Response:
        return _json(payloads.user(APPLICATION_ID))

    async def _application(self, _: web.Request) -> web.Response:
        return _json(self.application)

    async def _gateway(self, _: web.Request) -> web.Response:
        limit = {"total": 1000, "remaining": self.connections_left, "reset_after": 3_600_000}
        return _json({"url": self.gateway.url, "shards": 1, "session_start_limit": limit})

    async def _command_list(self, request: web.Request) -> web.Response:
        if request.method == "PUT":
            ids = {"id": "1", "application_id": str(APPLICATION_ID)}
            self._commands = [command | ids for command in json.loads(request[_BODY])]
        return _json(self._commands)

    async def _emoji_list(self, request: web.Request) -> web.Response:
        if request.method == "GET":
            return _json({"items": self._emojis})
        self._emojis.append({"id": str(self.world.new_id()), "name": self._body(request)["name"]})
        return _json(self._emojis[-1])

    async def _open_dm(self, request: web.Request) -> web.Response:
        return _json(payloads.dm_channel(int(self._body(request)["recipient_id"])))

    async def _send(self, request: web.Request) -> web.Response:
        channel_id, body, now = int(request.match_info["channel"]), self._body(request), time.monotonic()
        if channel_id in self.world.closed_dms:
            raise Refusal(403, 50007)
        earlier = self._nonces.get(body["nonce"]) if body.get("enforce_nonce") else None
        if earlier is None or now - earlier[0] > _NONCE_LIFE:
            earlier = self._nonces[body.get("nonce", "")] = now, self.world.post(channel_id, body)
        return _json(earlier[1].message)

    async def _message(self, request: web.Request) -> web.Response:
        message_id = int(request.match_info["message"])
        if self.world.messages.get(message_id, {"flags": EPHEMERAL})["flags"] & EPHEMERAL:
            raise Refusal(404, 10008)
        if request.method == "DELETE":
            del self.world.messages[message_id]
            return web.Response(status=204)
        if request.method == "PATCH":
            self.world.edit(message_id, self._body(request))
        return _json(self.world.messages[message_id])

    async def _acknowledge(self, request: web.Request) -> web.Response:
        interaction, body = self.world.interactions[request.match_info["token"]], self._body(request)
        if interaction.acked_at is not None:
            raise Refusal(400, 40060)
        if time.perf_counter() - interaction.sent_at > ACK_DEADLINE:
            raise Refusal(404, 10062)
        interaction.acked_at = time.perf_counter()
        if body["type"] in (_NEW_MESSAGE, _THINKING):
            shown = self.world.post(interaction.channel_id, body.get("data") or {})
            interaction.original = int(shown.message["id"])
            if body["type"] == _NEW_MESSAGE:
                interaction.answered(shown)
        return _json({"interaction": {"id": str(interaction.id), "type": 3}})

    async def _original(self, request: web.Request) -> web.Response:
        interaction = self._acknowledged(request)
        if interaction.original not in self.world.messages:
            raise Refusal(404, 10008)
        if request.method == "DELETE":
            del self.world.messages[interaction.original]
            return web.Response(status=204)
        shown = self.world.edit(interaction.original, self._body(request))
        self.world.answers += interaction.answer is None
        interaction.answered(shown)
        return _json(shown.message)

    async def _follow_up(self, request: web.Request) -> web.Response:
        interaction = self._acknowledged(request)
        shown = self.world.post(interaction.channel_id, self._body(request))
        interaction.answered(shown)
        return _json(shown.message)

    def _acknowledged(self, request: web.Request) -> Interaction:
        interaction = self.world.interactions[request.match_info["token"]]
        if interaction.acked_at is None:
            raise Refusal(404, 10015)
        return interaction

    async def _read(self, request: web.Request) -> bytes:
        """The start of a request, where its JSON is. Pictures are counted and thrown away."""
        start = b""
        async for chunk in request.content.iter_any():
            self.uploaded_bytes += len(chunk)
            start += chunk[: _LARGEST_JSON - len(start)]
        return start

    def _body(self, request: web.Request) -> Json:
        data = request[_BODY]
        if request.content_type == "multipart/form-data":
            start = data.index(b"\r\n\r\n", data.index(b'name="payload_json"'))
            data = data[start : data.index(b"\r\n--", start + 4)]
        body: Json = json.loads(data)
        self.pictures += len(body.get("attachments", ()))
        return body


def _json(value: object, status: int = 200) -> web.Response:
    # discord.py takes a reply for JSON only if its type names no charset.
    return web.Response(status=status, body=json.dumps(value).encode(), content_type="application/json")


@asynccontextmanager
async def standing_in(weather: Weather | None = None, guilds: Sequence[int] = (1,)) -> AsyncIterator[StandIn]:
    discord = StandIn(weather or Weather(), guilds)
    runner = web.AppRunner(discord.app(), access_log=None, shutdown_timeout=0.1, read_bufsize=1 << 20)
    await runner.setup()
    try:
        await web.TCPSite(runner, LOOPBACK, 0, backlog=1024).start()
        discord.port = runner.addresses[0][1]
        discord.gateway.url = f"ws://{LOOPBACK}:{discord.port}/"
        yield discord
    finally:
        await runner.cleanup()

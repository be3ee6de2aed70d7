"""A stand-in for Discord's HTTP API and gateway, on 127.0.0.1 only: the routes that the bot uses."""

import json
import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.typedefs import Handler

from scripts.standin import payloads
from scripts.standin.buckets import Buckets
from scripts.standin.gateway import Gateway
from scripts.standin.payloads import APPLICATION_ID, EPHEMERAL, Channel, Json, Kind
from scripts.standin.weather import UPLOAD_REFUSALS, Weather, json_response, rate_limited, refusal
from scripts.standin.world import ACK_DEADLINE, Interaction, Shown, World, uploads_in

LOOPBACK = "127.0.0.1"
TOKEN = "stand-in.token.that-opens-nothing"

_NEW_MESSAGE, _THINKING = 4, 5
_NONCE_LIFE = 120
_LONGEST_NONCE = 25
_THREAD_KINDS = {
    Kind.TEXT: (Kind.PUBLIC_THREAD, Kind.PRIVATE_THREAD),
    Kind.ANNOUNCEMENT: (Kind.ANNOUNCEMENT_THREAD,),
}
_LARGEST_JSON = 64 * 1024
_BODY = web.RequestKey("body", bytes)


class Refusal(Exception):
    def __init__(self, status: int, code: int) -> None:
        self.status, self.code = status, code


class StandIn:
    def __init__(self, weather: Weather, guilds: Sequence[int]) -> None:
        self.port = 0
        self.weather = weather
        self.buckets = Buckets()
        self.gateway = Gateway(TOKEN, guilds)
        self.world = World(self.gateway)
        self.application = payloads.application()
        self.connections_left = 1000
        self.requests: Counter[str] = Counter()
        """Those that count against Discord's global limit, by method and route."""
        self.limited: Counter[str] = Counter()
        """Those that their bucket had no room for."""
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
            ("GET", "/channels/{channel}", self._channel),
            ("POST", "/channels/{channel}/threads", self._open_thread),
            ("GET", "/guilds/{guild}/threads/active", self._active_threads),
            ("GET PUT", "/channels/{channel}/thread-members/{user}", self._thread_member),
            ("POST", "/channels/{channel}/messages", self._send),
            ("GET", "/channels/{channel}/messages", self._messages_after),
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
                return json_response({"message": "401: Unauthorized", "code": 0}, 401)

        async def answer() -> web.StreamResponse:
            bucket = self.buckets.of(
                name, request.match_info.get("channel") or request.match_info.get("token")
            )
            response: web.StreamResponse
            try:
                if bucket.take():
                    self._check_access(request)
                    response = await handler(request)
                else:
                    self.limited[name] += 1
                    response = rate_limited(bucket.reset_after, via=True)
            except Refusal as refused:
                response = refusal(refused.status, refused.code)
            response.headers.update(bucket.headers)
            return response

        return await self.weather.pass_through(request, answer)

    def _check_access(self, request: web.Request) -> None:
        """An interaction can be answered even where the bot cannot post."""
        channel_id = int(request.match_info.get("channel", 0))
        if channel_id in self.world.channels and self.world.channels[channel_id].hidden_from_bot:
            raise Refusal(403, 50001)
        if interaction := self.world.interactions.get(request.match_info.get("token", "")):
            channel_id = interaction.channel_id
        if request.content_type == "multipart/form-data" and channel_id in self.world.refused_uploads:
            code = self.world.refused_uploads[channel_id]
            raise Refusal(UPLOAD_REFUSALS[code], code)

    async def _me(self, _: web.Request) -> web.Response:
        return json_response(payloads.user(APPLICATION_ID))

    async def _application(self, _: web.Request) -> web.Response:
        return json_response(self.application)

    async def _gateway(self, _: web.Request) -> web.Response:
        limit = {"total": 1000, "remaining": self.connections_left, "reset_after": 3_600_000}
        return json_response({"url": self.gateway.url, "shards": 1, "session_start_limit": limit})

    async def _command_list(self, request: web.Request) -> web.Response:
        if request.method == "PUT":
            ids = {"id": "1", "application_id": str(APPLICATION_ID)}
            self._commands = [command | ids for command in json.loads(request[_BODY])]
        return json_response(self._commands)

    async def _emoji_list(self, request: web.Request) -> web.Response:
        if request.method == "GET":
            return json_response({"items": self._emojis})
        self._emojis.append({"id": str(self.world.new_id()), "name": self._body(request)["name"]})
        return json_response(self._emojis[-1])

    async def _open_dm(self, request: web.Request) -> web.Response:
        return json_response(payloads.dm_channel(int(self._body(request)["recipient_id"])))

    async def _channel(self, request: web.Request) -> web.Response:
        return json_response(payloads.channel(self._named_channel(request)))

    async def _open_thread(self, request: web.Request) -> web.Response:
        parent, body = self._named_channel(request), self._body(request)
        if body["type"] not in _THREAD_KINDS.get(parent.kind, ()):
            raise Refusal(400, 50035)
        thread = self.world.open_thread(parent, Kind(body["type"]), body["name"])
        await self.world.add_to_thread(thread, APPLICATION_ID)
        return json_response(payloads.channel(thread), 201)

    async def _active_threads(self, request: web.Request) -> web.Response:
        guild_id, channels = int(request.match_info["guild"]), self.world.channels.values()
        threads = [
            payloads.channel(each) for each in channels if each.parent_id and each.guild_id == guild_id
        ]
        return json_response({"threads": threads, "members": []})

    async def _thread_member(self, request: web.Request) -> web.Response:
        thread, named = self._named_channel(request), request.match_info["user"]
        user = APPLICATION_ID if named == "@me" else int(named)
        if thread.parent_id is None:
            raise Refusal(400, 50024)
        if request.method == "PUT":
            await self.world.add_to_thread(thread, user)
            return web.Response(status=204)
        if user not in thread.members:
            raise Refusal(404, 10007)
        return json_response(payloads.thread_member(thread.id, user))

    def _named_channel(self, request: web.Request) -> Channel:
        if (channel := self.world.channels.get(int(request.match_info["channel"]))) is None:
            raise Refusal(404, 10003)
        return channel

    async def _send(self, request: web.Request) -> web.Response:
        channel_id, body, now = int(request.match_info["channel"]), self._body(request), time.monotonic()
        if channel_id in self.world.closed_dms:
            raise Refusal(403, 50007)
        nonce = str(body.get("nonce", ""))
        if len(nonce) > _LONGEST_NONCE:
            raise Refusal(400, 50035)
        earlier = self._nonces.get(nonce) if nonce and body.get("enforce_nonce") else None
        if earlier is None or now - earlier[0] > _NONCE_LIFE:
            earlier = self._nonces[nonce] = now, self.world.post(channel_id, body)
        return json_response(earlier[1].message)

    async def _messages_after(self, request: web.Request) -> web.Response:
        channel, after = request.match_info["channel"], int(request.query["after"])
        found = [
            message
            for message_id, message in self.world.messages.items()
            if message_id > after and message["channel_id"] == channel and not message["flags"] & EPHEMERAL
        ]
        return json_response(found[: int(request.query["limit"])][::-1])

    async def _message(self, request: web.Request) -> web.Response:
        message_id = int(request.match_info["message"])
        if self.world.messages.get(message_id, {"flags": EPHEMERAL})["flags"] & EPHEMERAL:
            raise Refusal(404, 10008)
        if request.method == "DELETE":
            del self.world.messages[message_id]
            return web.Response(status=204)
        if request.method == "PATCH":
            self.world.edit(message_id, self._body(request))
        return json_response(self.world.messages[message_id])

    async def _acknowledge(self, request: web.Request) -> web.Response:
        interaction, body = self.world.interactions[request.match_info["token"]], self._body(request)
        if interaction.acked_at is not None:
            raise Refusal(400, 40060)
        if time.time() - interaction.sent_at > ACK_DEADLINE:
            raise Refusal(404, 10062)
        interaction.acked_at = time.time()
        if body["type"] in (_NEW_MESSAGE, _THINKING):
            shown = self.world.post(interaction.channel_id, body.get("data") or {})
            interaction.original = int(shown.message["id"])
            if body["type"] == _NEW_MESSAGE:
                interaction.answered(shown)
        return json_response({"interaction": {"id": str(interaction.id), "type": 3}})

    async def _original(self, request: web.Request) -> web.Response:
        interaction = self._acknowledged(request)
        if interaction.original not in self.world.messages:
            raise Refusal(404, 10008)
        if request.method == "DELETE":
            del self.world.messages[interaction.original]
            return web.Response(status=204)
        shown = self.world.edit(interaction.original, self._body(request))
        if interaction.answer is None:
            self.world.answers += 1
        interaction.answered(shown)
        return json_response(shown.message)

    async def _follow_up(self, request: web.Request) -> web.Response:
        interaction = self._acknowledged(request)
        shown = self.world.post(interaction.channel_id, self._body(request))
        interaction.answered(shown)
        return json_response(shown.message)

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
        self.pictures += uploads_in(body)
        return body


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

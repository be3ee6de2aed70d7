"""The stand-in's websocket: sessions that identify, resume and are cut off."""

import asyncio
import json
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto

from aiohttp import WSMsgType, web

from scripts.standin import payloads
from scripts.standin.payloads import Json

_DISPATCH = 0
_HEARTBEAT = 1
_IDENTIFY = 2
_RESUME = 6
_RECONNECT = 7
_INVALID = 9
_HELLO = 10
_HEARTBEAT_ACK = 11
_KEPT_FOR_RESUME = 1000


class Cut(Enum):
    ASK_TO_RECONNECT = auto()
    INVALIDATE_SESSION = auto()
    CLOSE = auto()
    RESET = auto()


class Gateway:
    def __init__(self, token: str, guilds: Sequence[int]) -> None:
        self.url = ""
        self.connected = asyncio.Event()
        self.identifies = self.resumes = 0
        self._token = token
        self._guilds = guilds
        self._socket: web.WebSocketResponse | None = None
        self._transport: asyncio.BaseTransport | None = None
        self._sequence = 0
        self._sent: deque[tuple[int, str]] = deque(maxlen=_KEPT_FOR_RESUME)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False, timeout=1)
        try:
            with suppress(ConnectionError):
                await socket.prepare(request)
                await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
                async for frame in socket:
                    if frame.type is WSMsgType.TEXT:
                        await self._hear(json.loads(frame.data), socket, request)
        finally:
            if self._socket is socket:
                self._detach()
        return socket

    async def dispatch(self, event: str, data: Json) -> None:
        """Send an event, keeping it for a session that resumes."""
        self._sequence += 1
        frame = json.dumps({"op": _DISPATCH, "t": event, "s": self._sequence, "d": data})
        self._sent.append((self._sequence, frame))
        if self._socket is not None:
            with suppress(ConnectionError):
                await self._socket.send_str(frame)

    async def cut(self, how: Cut) -> bool:
        """False if there was no connection to cut."""
        socket, transport = self._socket, self._transport
        if socket is None or not isinstance(transport, asyncio.Transport):
            return False
        self._detach()
        with suppress(ConnectionError):
            match how:
                case Cut.ASK_TO_RECONNECT:
                    await socket.send_json({"op": _RECONNECT, "d": None})
                case Cut.INVALIDATE_SESSION:
                    await socket.send_json({"op": _INVALID, "d": False})
                case Cut.CLOSE:
                    await socket.close(code=4000)
                case Cut.RESET:
                    transport.abort()
        return True

    async def _hear(self, frame: Json, socket: web.WebSocketResponse, request: web.Request) -> None:
        if frame["op"] == _HEARTBEAT:
            await socket.send_json({"op": _HEARTBEAT_ACK})
        elif frame["op"] not in (_IDENTIFY, _RESUME):
            return
        elif frame["d"]["token"] != self._token:
            await socket.close(code=4004)
        elif frame["op"] == _RESUME and frame["d"]["session_id"] != str(self.identifies):
            await socket.send_json({"op": _INVALID, "d": False})
        else:
            self._socket, self._transport = socket, request.transport
            await (self._identify() if frame["op"] == _IDENTIFY else self._resume(socket, frame["d"]["seq"]))
            if self._socket is socket:
                self.connected.set()

    async def _identify(self) -> None:
        self.identifies += 1
        self._sent.clear()
        ready = {
            "user": payloads.user(payloads.APPLICATION_ID),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in self._guilds],
            "session_id": str(self.identifies),
            "resume_gateway_url": self.url,
            "shard": [0, 1],
            "application": {"id": str(payloads.APPLICATION_ID), "flags": 0},
        }
        await self.dispatch("READY", ready)
        for guild in self._guilds:
            await self.dispatch("GUILD_CREATE", payloads.guild(guild))

    async def _resume(self, socket: web.WebSocketResponse, seen: int | None) -> None:
        self.resumes += 1
        for sequence, frame in list(self._sent):
            if sequence > (seen or 0):
                await socket.send_str(frame)
        await self.dispatch("RESUMED", {})

    def _detach(self) -> None:
        self._socket = self._transport = None
        self.connected.clear()

"""What goes wrong with a request on its way to Discord and back."""

import asyncio
import json
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Sequence
from enum import StrEnum
from random import Random

from aiohttp import web

Answer = Callable[[], Awaitable[web.StreamResponse]]

UPLOAD_REFUSALS = {400001: 403, 20009: 400}
"""The status of each error code: a server whose uploads are limited, and a picture taken for explicit."""

_BLOCKED_PAGE = "<!DOCTYPE html><html><title>Attention Required! | Cloudflare</title></html>"


class Fault(StrEnum):
    RATE_LIMITED = "429"
    SERVER_ERROR = "5xx"
    DROPPED = "dropped"
    SLOW = "slow"
    BLOCKED = "40333"
    """Cloudflare's 403, which passes."""
    BLOCKED_PAGE = "html_403"
    """The same, as a web page with no error code."""
    UPLOAD_REFUSED = "upload_refused"


class Weather:
    def __init__(
        self,
        chance: Random | None = None,
        fault_rate: float = 0,
        slowest: float = 4,
        kinds: Sequence[Fault] = tuple(Fault),
    ) -> None:
        self.fault_rate = fault_rate
        self.faults: Counter[str] = Counter()
        self.slow_channels: dict[int, float] = {}
        """Seconds that each request takes."""
        self.limited_channels: dict[int, float] = {}
        """Seconds that each request is told to wait."""
        self.forecast: defaultdict[int, list[Fault]] = defaultdict(list)
        """By channel, what its next posts will meet."""
        self._chance = chance or Random(0)
        self._slowest = slowest
        self._kinds = kinds

    async def pass_through(self, request: web.Request, answer: Answer) -> web.StreamResponse:
        channel = int(request.match_info.get("channel", 0))
        if channel in self.limited_channels:
            self.faults[Fault.RATE_LIMITED.value] += 1
            return rate_limited(self.limited_channels[channel], via=True)
        if channel in self.slow_channels:
            self.faults[Fault.SLOW.value] += 1
            await asyncio.sleep(self.slow_channels[channel])
        if request.method == "POST" and self.forecast.get(channel):
            return await self._strike(self.forecast[channel].pop(0), request, answer)
        has_files = request.content_type == "multipart/form-data"
        possible = [kind for kind in self._kinds if has_files or kind is not Fault.UPLOAD_REFUSED]
        if self._chance.random() >= self.fault_rate or not possible:
            return await answer()
        # The rarest so far, so that even a short run meets every kind.
        return await self._strike(min(reversed(possible), key=self.faults.__getitem__), request, answer)

    async def _strike(self, fault: Fault, request: web.Request, answer: Answer) -> web.StreamResponse:
        self.faults[fault.value] += 1
        match fault:
            case Fault.RATE_LIMITED:
                # Without Via it is the edge's refusal, which discord.py does not retry.
                return rate_limited(self._chance.uniform(0.05, 0.8), via=self._chance.random() < 0.8)
            case Fault.BLOCKED:
                return refusal(403, 40333)
            case Fault.BLOCKED_PAGE:
                return web.Response(status=403, text=_BLOCKED_PAGE, content_type="text/html")
            case Fault.UPLOAD_REFUSED:
                code = self._chance.choice(list(UPLOAD_REFUSALS))
                return refusal(UPLOAD_REFUSALS[code], code)
        # The harder half: the request takes effect, and only its answer goes astray.
        answered = await answer() if self._chance.random() < 0.5 else None
        if fault is Fault.SLOW:
            await asyncio.sleep(self._chance.uniform(0.2, self._slowest))
            return answered if answered is not None else await answer()
        if fault is Fault.DROPPED and request.transport is not None:
            request.transport.abort()
        return web.Response(status=self._chance.choice((500, 502, 503, 504)), text="upstream error")


def json_response(value: object, status: int = 200) -> web.Response:
    # discord.py takes a reply for JSON only if its type names no charset.
    return web.Response(status=status, body=json.dumps(value).encode(), content_type="application/json")


def refusal(status: int, code: int) -> web.Response:
    return json_response({"message": "Refused", "code": code}, status)


def rate_limited(seconds: float, *, via: bool) -> web.Response:
    response = json_response({"message": "Slow down", "retry_after": seconds, "global": False}, 429)
    if via:
        response.headers["Via"] = "1.1 google"
    return response

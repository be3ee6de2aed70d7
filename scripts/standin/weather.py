"""What goes wrong with a request on its way to Discord and back."""

import asyncio
import json
from collections import Counter
from collections.abc import Awaitable, Callable
from random import Random

from aiohttp import web

Answer = Callable[[], Awaitable[web.StreamResponse]]

_FAULTS = ("429", "5xx", "dropped", "slow")


class Weather:
    def __init__(self, chance: Random | None = None, fault_rate: float = 0, slowest: float = 4) -> None:
        self.fault_rate = fault_rate
        self.faults: Counter[str] = Counter()
        self.slow_channels: dict[int, float] = {}
        """Seconds that each request takes."""
        self.limited_channels: dict[int, float] = {}
        """Seconds that each request is told to wait."""
        self._chance = chance or Random(0)
        self._slowest = slowest

    async def pass_through(self, request: web.Request, answer: Answer) -> web.StreamResponse:
        channel = int(request.match_info.get("channel", 0))
        if channel in self.limited_channels:
            self.faults["429"] += 1
            return _rate_limited(self.limited_channels[channel], via=True)
        if channel in self.slow_channels:
            self.faults["slow"] += 1
            await asyncio.sleep(self.slow_channels[channel])
        if self._chance.random() >= self.fault_rate:
            return await answer()
        # In turn, so that even a short run meets every kind.
        fault = _FAULTS[self.faults.total() % len(_FAULTS)]
        self.faults[fault] += 1
        if fault == "429":
            # Without Via it is the edge's refusal, which discord.py does not retry.
            return _rate_limited(self._chance.uniform(0.05, 0.8), via=self._chance.random() < 0.8)
        # The harder half: the request takes effect, and only its answer goes astray.
        answered = await answer() if self._chance.random() < 0.5 else None
        if fault == "slow":
            await asyncio.sleep(self._chance.uniform(0.2, self._slowest))
            return answered if answered is not None else await answer()
        if fault == "dropped" and request.transport is not None:
            request.transport.abort()
        return web.Response(status=self._chance.choice((500, 502, 503, 504)), text="upstream error")


def _rate_limited(seconds: float, *, via: bool) -> web.Response:
    return web.Response(
        status=429,
        body=json.dumps({"message": "Slow down", "retry_after": seconds, "global": False}).encode(),
        headers={"Content-Type": "application/json"} | ({"Via": "1.1 google"} if via else {}),
    )

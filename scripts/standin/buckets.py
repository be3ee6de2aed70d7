"""Discord's rate limits: a bucket for each route in each channel, and the headers that describe it."""

import time
from typing import NamedTuple


class Limit(NamedTuple):
    requests: int
    seconds: float


# Discord does not publish its sizes. These have the shape of those that its users report.
_LIMITS = {
    "POST /channels/{channel}/messages": Limit(5, 5),
    "PATCH /channels/{channel}/messages/{message}": Limit(5, 5),
    "DELETE /channels/{channel}/messages/{message}": Limit(5, 1),
    "POST /channels/{channel}/threads": Limit(50, 300),
    "PATCH /webhooks/{app}/{token}/messages/@original": Limit(5, 2),
    "POST /webhooks/{app}/{token}": Limit(5, 2),
}
_OTHER_ROUTES = Limit(50, 1)


class Bucket:
    def __init__(self, route: str, limit: Limit) -> None:
        self._route, self._limit = route, limit
        self._remaining = 0
        self._resets_at = 0.0

    def take(self) -> bool:
        """False if the request is one too many."""
        if self.reset_after == 0:
            self._remaining, self._resets_at = self._limit.requests, time.time() + self._limit.seconds
        if self._remaining == 0:
            return False
        self._remaining -= 1
        return True

    @property
    def reset_after(self) -> float:
        return max(0, self._resets_at - time.time())

    @property
    def headers(self) -> dict[str, str]:
        return {
            "X-RateLimit-Bucket": self._route,
            "X-RateLimit-Limit": str(self._limit.requests),
            "X-RateLimit-Remaining": str(self._remaining),
            "X-RateLimit-Reset": f"{self._resets_at:.3f}",
            "X-RateLimit-Reset-After": f"{self.reset_after:.3f}",
        }


class Buckets:
    def __init__(self) -> None:
        self.limits = dict(_LIMITS)
        self._buckets: dict[tuple[str, str | None], Bucket] = {}

    def of(self, route: str, channel_or_token: str | None) -> Bucket:
        if (route, channel_or_token) not in self._buckets:
            self._buckets[route, channel_or_token] = Bucket(route, self.limits.get(route, _OTHER_ROUTES))
        return self._buckets[route, channel_or_token]

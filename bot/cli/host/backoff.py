"""How long to wait before logging in, so that a bot restarted in a loop is neither banned nor locked out."""

import hashlib
from contextlib import suppress
from pathlib import Path

import msgspec

from bot.cli.host.login import Allowance
from bot.cli.host.tokens import Token

FAILURES_FILE = "failed-logins.json"
FREE_TRIES = 3
FIRST_WAIT = 5
LONGEST_WAIT = 5 * 60


class _Failures(msgspec.Struct):
    token: str
    """A fingerprint, so that a corrected token is tried at once."""
    count: int = 0
    last: float = 0


class Backoff:
    """Counts failed logins in a file, because a supervisor's restart forgets everything else."""

    def __init__(self, data_dir: Path, token: Token) -> None:
        self._path = data_dir / FAILURES_FILE
        self._failures = _Failures(hashlib.sha256(token.secret.encode()).hexdigest()[:8])
        with suppress(OSError, msgspec.MsgspecError):
            stored = msgspec.json.decode(self._path.read_bytes(), type=_Failures)
            if stored.token == self._failures.token:
                self._failures = stored

    def wait(self, now: float) -> float:
        beyond = self._failures.count - FREE_TRIES
        if beyond < 0:
            return 0
        span = min(LONGEST_WAIT, FIRST_WAIT * 2.0 ** min(beyond, 16))
        # A computer without a battery can wake with its clock set back.
        return max(0, span - max(0, now - self._failures.last))

    def failed(self, now: float) -> None:
        self._failures.count += 1
        self._failures.last = now
        with suppress(OSError):
            self._path.write_bytes(msgspec.json.encode(self._failures))

    def succeeded(self) -> None:
        self._failures.count = 0
        with suppress(OSError):
            self._path.unlink()


def wait_to_connect(allowance: Allowance) -> float:
    """Once a crash loop has used half the day's connections, the rest are spread to last the day."""
    if allowance.remaining >= allowance.total / 2 and allowance.remaining >= allowance.shards:
        return 0
    starts_left = allowance.remaining // allowance.shards
    return allowance.seconds_to_reset / max(1, starts_left / 2)

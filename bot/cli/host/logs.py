"""Logging to standard error, with every token taken out on the way."""

import logging
import re
import sys
import threading

# An interaction's token is part of its URLs, and is base64 that starts with "interaction:".
_SECRETS = (
    r"(?P<path>/(?:webhooks|interactions)/\d+/)[^\s/?'\"]+",
    r"aW50ZXJhY3Rpb246[\w.=-]*",
    r"[\w-]{23,28}\.[\w-]{6,7}\.[\w-]{27,}",
)


class Redacting(logging.Formatter):
    """Works on the finished text, so arguments, tracebacks and other libraries' lines are all covered."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets = re.compile("|".join((*_SECRETS, re.escape(token))))

    def format(self, record: logging.LogRecord) -> str:
        return self._secrets.sub(r"\g<path>[hidden]", super().format(record))


def start_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    handler.addFilter(_without_noise)
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(logging.INFO)
    # Each of these would otherwise print around the formatter.
    logging.raiseExceptions = False
    logging.captureWarnings(True)
    log = logging.getLogger(__name__)
    sys.excepthook = lambda _kind, fault, _trace: log.critical("ttr stopped on an error", exc_info=fault)
    threading.excepthook = lambda each: log.error("A thread failed", exc_info=each.exc_value)
    sys.unraisablehook = lambda each: log.error("An error was ignored", exc_info=each.exc_value)


def _without_noise(record: logging.LogRecord) -> bool:
    """An outage is a line for each try, not a traceback, and a board game has no use for voice."""
    if record.name == "discord.shard" and record.exc_info:
        record.msg, record.args = f"{record.getMessage()} ({type(record.exc_info[1]).__name__})", ()
        record.levelno, record.levelname, record.exc_info = logging.WARNING, "WARNING", None
    return "voice will NOT be supported" not in str(record.msg)

"""How work that was handed out fails, and what may be logged of it."""

import traceback


class WorkerError(Exception):
    """The work raised, or its worker died or took too long. Its text is safe to log."""


def outline(fault: BaseException) -> str:
    """What kind of error it was, and where. Its own message is left out, as that may quote a hand."""
    if isinstance(fault, WorkerError):
        return str(fault)
    return f"{type(fault).__name__}\n{''.join(traceback.format_tb(fault.__traceback__))}".rstrip()

"""A worker process: answers each pickled call on its standard input, until that closes."""

import os
import pickle
import signal
import sys
from contextlib import suppress

from bot.workers.faults import outline
from bot.workers.wire import packed, receive, send


def serve(niceness: int) -> None:
    # Ctrl-C reaches a whole console, and the bot needs its workers to finish the moves in flight.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, OSError):
        while True:
            send(answers, _answer(receive(sys.stdin.buffer)))
    # The bot has gone, so there is nobody to flush anything to.
    os._exit(0)


def _answer(call: bytes) -> bytes:
    """The outline of a fault or None, then the result."""
    try:
        return packed((None, pickle.loads(call)()))
    except Exception as fault:
        return packed((outline(fault), None))

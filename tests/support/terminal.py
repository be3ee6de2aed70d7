"""Runs `ttr` in this process, as a user at a terminal would see it."""

from contextlib import redirect_stderr, redirect_stdout
from io import StringIO

from bot.cli.main import run


def _run(arguments):
    with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as errors:
        return run([str(argument) for argument in arguments]), out.getvalue(), errors.getvalue()


def ttr(*arguments):
    """What a command prints, having succeeded."""
    status, out, errors = _run(arguments)
    assert (status, errors) == (0, "")
    return out


def ttr_refuses(*arguments):
    """The cause that a command gives, having printed that one line and exited with status 2."""
    status, out, errors = _run(arguments)
    assert (status, out, errors.count("\n")) == (2, "", 1)
    assert errors.startswith("ttr: ")
    return errors.removeprefix("ttr: ").rstrip()

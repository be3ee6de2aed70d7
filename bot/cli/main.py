"""Lists the commands of `ttr`, and turns bad input to any of them into one line and exit status 2.

Every command's module is imported on every run, so each imports Discord and Pillow inside its function.
"""

import io
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from bot.cli.errors import BadInput
from bot.cli.terminal import plain

BAD_INPUT = 2

# Typer's own tracebacks can print local variables, and those hold the token and the players' hands.
app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"ttr {version('ttr-discord')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def ttr(
    context: typer.Context,
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Ticket to Ride in Discord."""
    if context.invoked_subcommand is None:
        print(context.get_help())


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    try:
        status = app(args=arguments, prog_name="ttr", standalone_mode=False)
    except BadInput as fault:
        return _refuse(fault.message)
    except typer.TyperException as fault:
        return _refuse(fault.format_message())
    except typer.Abort:
        return 1
    return status if isinstance(status, int) else 0


def main() -> None:
    # A console or a pipe that is not UTF-8 cannot show every city's or player's name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    sys.exit(run())


def _refuse(cause: str) -> int:
    print(f"ttr: {plain(cause)}", file=sys.stderr)
    return BAD_INPUT

"""Lists the commands of `ttr`, and turns bad input to any of them into one line and exit status 2."""

import io
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import Annotated

import typer

from bot.cli.errors import BadInput
from bot.cli.host.settings import data_folder
from bot.cli.terminal import plain
from engine.boards.catalog import BoardError, use_own_boards

COMMANDS = {
    "doctor": "host",
    "health": "host",
    "backup": "host",
    "restore": "host",
    "board": "boards",
    "demo": "demo",
    "score": "tools",
    "render": "tools",
    "review": "tools",
    "selfplay": "tools",
}
"""Each is the function or group of that name, in the module of that name, in this folder."""


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"ttr {version('ttr-discord')}")
        raise typer.Exit


def ttr(
    context: typer.Context,
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Ticket to Ride in Discord. With no command, runs the bot.

    Its token comes from DISCORD_TOKEN, a .env file or a first-run prompt. TTR_DATA_DIR moves its saved games.
    """
    if context.invoked_subcommand is None:
        from bot.cli.host.serve import serve

        serve()


def build_app(commands: Iterable[str] = COMMANDS) -> typer.Typer:
    # Typer's own tracebacks can print local variables, and those hold the token and the players' hands.
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(ttr)
    for name in commands:
        command = getattr(import_module(f"bot.cli.{COMMANDS[name]}.{name}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command()(command)
    return app


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    # A command that needs the data folder says what is wrong with it.
    with suppress(BadInput):
        use_own_boards(data_folder())
    # Importing only the command asked for spares `ttr score` the wait for Pillow and Discord.
    app = build_app([name for name in arguments[:1] if name in COMMANDS] or (COMMANDS if arguments else ()))
    try:
        status = app(args=arguments, prog_name="ttr", standalone_mode=False)
    except BadInput as fault:
        return _refuse(fault.message, fault.status)
    except BoardError as fault:
        for cause in fault.faults:
            _refuse(cause)
        return BadInput.status
    except typer.TyperException as fault:
        return _refuse(fault.format_message())
    except typer.Abort:
        return 1
    return status if isinstance(status, int) else 0


def main() -> None:
    # A console or a pipe that is not UTF-8 cannot show every city's or player's name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    if sys.argv[1:2] in ([], ["doctor"]):
        from bot.cli.host.certificates import trust_the_system

        trust_the_system()
    sys.exit(run(sys.argv[1:]))


def _refuse(cause: str, status: int = BadInput.status) -> int:
    print(f"ttr: {plain(cause)}", file=sys.stderr)
    return status

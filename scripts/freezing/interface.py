"""The slash commands and the command line as lines of text, so that a removal is a missing line."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import discord
import typer

from bot.app import create_bot
from bot.cli.main import build_app


def interface() -> list[str]:
    return [*_slash_commands(), *_terminal_command("ttr", typer.main.get_command(build_app()))]


def _slash_commands() -> Iterator[str]:
    tree = create_bot(Path("never-opened")).tree
    for command in tree.get_commands():
        yield from _slash_command(f"/{command.name}", command.to_dict(tree))


def _slash_command(path: str, command: Mapping[str, Any]) -> Iterator[str]:
    options = command.get("options", [])
    kinds = [discord.AppCommandOptionType(option["type"]).name for option in options]
    if not any(kind.startswith("subcommand") for kind in kinds):
        yield _with_required(path, [option["name"] for option in options if option.get("required")])
    for option, kind in zip(options, kinds, strict=True):
        if kind.startswith("subcommand"):
            yield from _slash_command(f"{path} {option['name']}", option)
        else:
            yield f"{path} {option['name']}:<{kind}>"
            yield from (f"{path} {option['name']}:{choice['value']}" for choice in option.get("choices", []))


def _terminal_command(path: str, command: Any) -> Iterator[str]:
    yield _with_required(path, [parameter.opts[0] for parameter in command.params if parameter.required])
    for parameter in command.params:
        yield from (f"{path} {spelling}" for spelling in (*parameter.opts, *parameter.secondary_opts))
    for name, each in getattr(command, "commands", {}).items():
        yield from _terminal_command(f"{path} {name}", each)


def _with_required(path: str, required: list[str]) -> str:
    """A new required option breaks old habits as surely as a removed one, so it changes this line."""
    return f"{path} (needs {', '.join(required) or 'nothing'})"

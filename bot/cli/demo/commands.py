"""Reads a typed line such as `/ttr new pace:async computers:2` as a command and its options."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from discord import AppCommandOptionType as Kind
from discord.app_commands import AppCommand, AppCommandGroup, Argument
from simcord import ChannelHandle

from bot.cli.demo.world import Declined, Entity, Visit

_OPTION = re.compile(r"(?:^|(?<=\s))([^\W\d][\w-]*):")
_ENTITIES = (Kind.user, Kind.channel, Kind.role, Kind.mentionable)


@dataclass(frozen=True)
class Command:
    name: str
    """With its groups: `ttr table pace`."""
    description: str
    """In the reader's language."""
    options: dict[str, Argument]


@dataclass(frozen=True)
class Given:
    """An option as it stands in the line."""

    option: Argument
    text: str
    start: int
    """Where it begins in what follows the command's name."""


def commands(visit: Visit) -> list[Command]:
    """Those that this person may use here."""
    allowed = visit.command_names()
    every = (command for root in visit.world.commands for command in _leaves(root, visit))
    return [command for command in every if command.name in allowed]


def _leaves(node: AppCommand | AppCommandGroup, visit: Visit, parents: str = "") -> Iterator[Command]:
    groups = [option for option in node.options if isinstance(option, AppCommandGroup)]
    for group in groups:
        yield from _leaves(group, visit, f"{parents}{node.name} ")
    if not groups:
        options = {option.name: option for option in node.options if isinstance(option, Argument)}
        yield Command(parents + node.name, described(node, visit), options)


def described(part: AppCommand | AppCommandGroup | Argument, visit: Visit) -> str:
    return part.description_localizations.get(visit.locale, part.description)


def split(line: str, known: Iterable[Command]) -> tuple[Command, str] | None:
    """The command that the line begins with, and the rest of the line."""
    for command in known:
        words = r"\s+".join(map(re.escape, command.name.split()))
        if match := re.match(rf"\s*/{words}(?!\S)", line, re.IGNORECASE):
            return command, line[match.end() :]
    return None


def given(command: Command, rest: str) -> list[Given]:
    """A value runs up to the next option's name. Text before any name belongs to the first option."""
    marks = [mark for mark in _OPTION.finditer(rest) if mark[1].lower() in command.options]
    starts = [*(mark.start() for mark in marks), len(rest)]
    found = [
        Given(command.options[mark[1].lower()], rest[mark.end() : end].strip(), mark.start())
        for mark, end in zip(marks, starts[1:], strict=True)
    ]
    if (unnamed := rest[: starts[0]].strip()) and command.options:
        found.insert(0, Given(next(iter(command.options.values())), unnamed, rest.index(unnamed)))
    return found


def read(line: str, visit: Visit) -> tuple[Command, dict[str, Any]]:
    known = commands(visit)
    found = split(line, known)
    if found is None:
        raise Declined(_no_such_command(line, known, visit))
    command, rest = found
    if rest.strip() and not command.options:
        raise Declined(f"/{command.name} takes no options.")
    for mark in _OPTION.finditer(rest):
        if _is_misspelt(mark, command, rest):
            raise Declined(f"/{command.name} has no option “{mark[1]}”. It has {_listed(command.options)}.")
    values = {}
    for each in given(command, rest):
        if each.option.name in values:
            raise Declined(f"“{each.option.name}” is given twice.")
        values[each.option.name] = value_of(each, visit)
    for name, option in command.options.items():
        if option.required and name not in values:
            raise Declined(f"/{command.name} needs “{name}:”. {option.description}")
    return command, values


def _is_misspelt(mark: re.Match[str], command: Command, rest: str) -> bool:
    """`word: text` may be part of a value, as in `name:Cup: the final`. `word:text` is meant as an option."""
    if mark[1].lower() in command.options:
        return False
    first = not rest[: mark.start()].strip()
    return first or bool(rest[mark.end() : mark.end() + 1].strip("/ "))


def _no_such_command(line: str, known: list[Command], visit: Visit) -> str:
    if elsewhere := split(
        line, (command for root in visit.world.commands for command in _leaves(root, visit))
    ):
        return f"{visit.person.name} can't use /{elsewhere[0].name} here."
    typed = " ".join(_OPTION.split(line)[0].lower().split()).removeprefix("/")
    names = [command.name for command in known]
    if not typed or any(name.startswith(f"{typed} ") for name in names):
        return f"/{typed} is only the start of a command. Pick one from the list."
    guess = get_close_matches(typed, names, n=1, cutoff=0.75)
    advice = f"Did you mean /{guess[0]}?" if guess else "Type / to see them all."
    return f"There is no command /{typed[:50]}. {advice}"


def choices(option: Argument, visit: Visit) -> dict[str, Any] | None:
    """Every value that the option takes, by the name shown for it. None if it takes free text or a number."""
    if option.choices:
        # A name marked for translation can be a subclass of `str`, which msgspec does not encode.
        return {
            str(choice.name_localizations.get(visit.locale, choice.name)): choice.value
            for choice in option.choices
        }
    if option.type is Kind.boolean:
        return {"True": True, "False": False}
    if option.type in _ENTITIES:
        return {_label(entity): entity for entity in visit.entities(option.type.name)}
    return None


def _label(entity: Entity) -> str:
    sign = "#" if isinstance(entity, ChannelHandle) else "@"
    return sign + (entity.name or "").removeprefix("@")


def value_of(each: Given, visit: Visit) -> Any:
    option, text = each.option, each.text
    if not text:
        raise Declined(f"“{option.name}:” needs a value. {option.description}")
    if (offered := choices(option, visit)) is not None:
        for name, value in offered.items():
            spellings = (name, name.lstrip("@#"), value.mention if option.type in _ENTITIES else str(value))
            if text.casefold() in map(str.casefold, spellings):
                return value
        allowed = _listed((spelling(name, value) for name, value in offered.items()), "or")
        raise Declined(f"“{option.name}” can be {allowed or 'nothing here'}, not “{text[:50]}”.")
    if option.type in (Kind.integer, Kind.number):
        return _number(option, text)
    if option.type is not Kind.string:
        raise Declined(f"“{option.name}” takes a file, which the demo can't upload.")
    if option.max_length is not None and len(text) > option.max_length:
        raise Declined(f"“{option.name}” takes at most {option.max_length} characters.")
    return text


def spelling(name: str, value: object) -> str:
    """How a choice is written in a line: `easy` rather than `Easy`, but `5 minutes` rather than `300`."""
    readable = isinstance(value, str) and not value.isdigit() and value.casefold() in name.casefold()
    return str(value) if readable else name


def _number(option: Argument, text: str) -> float:
    whole = option.type is Kind.integer
    if not re.fullmatch(r"-?[0-9]{1,15}" if whole else r"-?[0-9]{1,15}(\.[0-9]+)?", text):
        raise Declined(f"“{option.name}” takes a {'whole number' if whole else 'number'}, not “{text[:50]}”.")
    number = int(text) if whole else float(text)
    if option.min_value is not None and number < option.min_value:
        raise Declined(f"“{option.name}” must be at least {option.min_value}.")
    if option.max_value is not None and number > option.max_value:
        raise Declined(f"“{option.name}” must be at most {option.max_value}.")
    return number


def _listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final

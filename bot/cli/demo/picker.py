"""What to offer while a command is being typed: commands, then options, then values."""

from contextlib import suppress
from dataclasses import dataclass

from bot.cli.demo.commands import (
    Command,
    Given,
    choices,
    commands,
    described,
    given,
    spelling,
    split,
    value_of,
)
from bot.cli.demo.world import Declined, Visit


@dataclass(frozen=True)
class Suggestion:
    label: str
    detail: str
    line: str
    """The whole line once this is picked."""


@dataclass(frozen=True)
class Picker:
    title: str
    suggestions: list[Suggestion]


async def suggest(line: str, visit: Visit) -> Picker:
    known = commands(visit)
    found = split(line, known)
    if found is None:
        return _commands(line, known)
    command, rest = found
    options = given(command, rest)
    unused = [name for name in command.options if all(each.option.name != name for each in options)]
    word = rest.rpartition(" ")[2]
    begun = [name for name in unused if name.startswith(word.lower())]
    if options and rest.strip() == word and ":" not in word:
        # A first word may be the start of any option's name, or of the first option's value.
        begun = [name for name in command.options if name.startswith(word.lower())]
    before = line.removesuffix(word).rstrip()
    names = [
        Suggestion(f"{name}:", described(command.options[name], visit), f"{before} {name}:") for name in begun
    ]
    about_command = f"/{command.name} · {command.description}"
    if not options:
        return Picker(about_command, names)
    last = options[-1]
    values = await _values(command, options, line[: len(line) - len(rest) + last.start], visit)
    if last.text and not word:
        unfinished = [each for each in values if each.line.casefold() != line.casefold()]
        if not unfinished or len(unfinished) < len(values):
            return Picker(about_command, names)
    if not last.text:
        names = []
    if names and not values:
        return Picker(about_command, names)
    return Picker(f"{last.option.name} · {described(last.option, visit)}", [*values, *names])


def _commands(line: str, known: list[Command]) -> Picker:
    typed = " ".join(line.lower().split()).removeprefix("/")
    matching = [command for command in known if all(word in command.name for word in typed.split())]
    matching.sort(key=lambda command: not command.name.startswith(typed))
    suggestions = [Suggestion(f"/{each.name}", each.description, f"/{each.name} ") for each in matching]
    return Picker("Commands" if suggestions else "No command matches", suggestions)


async def _values(command: Command, options: list[Given], before: str, visit: Visit) -> list[Suggestion]:
    *earlier, last = options
    if last.option.autocomplete:
        filled = {}
        for each in earlier:
            if each.option is not last.option:
                with suppress(Declined):
                    filled[each.option.name] = value_of(each, visit)
        async with visit.world.acting():
            offered = await visit.autocomplete(command.name, last.option.name, last.text[:100], filled)
        spellings = {choice["name"]: str(choice["value"]) for choice in offered}
    else:
        spellings = {
            name: spelling(name, value)
            for name, value in (choices(last.option, visit) or {}).items()
            if last.text.casefold() in name.casefold()
        }
    return [Suggestion(name, "", f"{before}{last.option.name}:{text} ") for name, text in spellings.items()]

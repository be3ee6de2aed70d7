"""What a person can do on the page, and how each is played in the simulator."""

from dataclasses import dataclass
from typing import Any, Literal

import msgspec
import simcord
from simcord import InteractionResult

from bot.cli.demo.commands import read
from bot.cli.demo.feed import Feed
from bot.cli.demo.world import Declined, Entity, Visit
from engine.words.language import language_for

_LONGEST_MESSAGE = 2000


class Picked(msgspec.Struct, frozen=True):
    """The entries chosen in a menu."""

    values: list[str]
    kind: str = "string"
    """Or `user`, `role`, `mentionable` or `channel`, whose values are ids."""


class Send(msgspec.Struct, tag="send"):
    text: str


class Press(msgspec.Struct, tag="press"):
    message: int
    custom_id: str


class Choose(msgspec.Struct, tag="choose"):
    message: int
    custom_id: str
    picked: Picked


class Submit(msgspec.Struct, tag="submit"):
    fields: dict[str, str | bool | Picked]


class Dismiss(msgspec.Struct, tag="dismiss"):
    message: int


class Speak(msgspec.Struct, tag="speak"):
    """Set Discord's language."""

    whose: Literal["person", "server"]
    language: str


Action = Send | Press | Choose | Submit | Dismiss | Speak


@dataclass(frozen=True)
class Outcome:
    answer: str | None = None
    """The id of the message to look at."""
    modal: dict[str, Any] | None = None


class Actions:
    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._modals: dict[int, InteractionResult] = {}
        """By person: the form that they have open."""

    async def do(self, visit: Visit, action: Action) -> Outcome:
        try:
            async with visit.world.acting():
                return await self._do(visit, action)
        except (simcord.OptionError, simcord.BackendError) as refusal:
            raise Declined(f"Discord would refuse that: {refusal}") from None
        except simcord.SetupError as refusal:
            if isinstance(action, Press | Choose):
                raise Declined("That message has just changed. Have another look.") from None
            raise Declined(f"Discord would refuse that: {refusal}") from None

    async def _do(self, visit: Visit, action: Action) -> Outcome:
        match action:
            case Send(text) if text.lstrip().startswith("/"):
                command, options = read(text, visit)
                return self._answered(visit, await visit.slash(command.name, options), command.name)
            case Send(text):
                if not 0 < len(text.strip()) <= _LONGEST_MESSAGE:
                    raise Declined(f"A message has 1 to {_LONGEST_MESSAGE} characters.")
                said = await visit.say(text.strip())
                self._feed.touch()
                return Outcome(str(said.id))
            case Press(message_id, custom_id):
                message = await self._feed.find(visit, message_id)
                return self._answered(visit, await visit.actor.click(message, custom_id=custom_id))
            case Choose(message_id, custom_id, picked):
                message, values = await self._feed.find(visit, message_id), _values(picked, visit)
                return self._answered(visit, await visit.actor.select(message, values, custom_id=custom_id))
            case Submit(fields):
                if visit.person.id not in self._modals:
                    raise Declined("That form is no longer open.")
                filled = {
                    name: _values(value, visit) if isinstance(value, Picked) else value
                    for name, value in fields.items()
                }
                return self._answered(
                    visit, await visit.actor.submit_modal(self._modals[visit.person.id], filled)
                )
            case Dismiss(message_id):
                self._feed.dismiss(visit, message_id)
                return Outcome()
            case Speak(whose, code):
                visit.world.speak(visit.person if whose == "person" else None, language_for(code))
                self._feed.touch()
                return Outcome()

    def _answered(self, visit: Visit, result: InteractionResult, command: str | None = None) -> Outcome:
        if not result.acknowledged:
            raise Declined("The bot did not answer. The terminal that runs the demo may say why.")
        if result.modal:
            self._modals[visit.person.id] = result
        answer = self._feed.record(visit, result, command)
        return Outcome(str(answer) if answer else None, result.modal)


def _values(picked: Picked, visit: Visit) -> list[str] | list[Entity]:
    if picked.kind == "string":
        return picked.values
    return [entity for entity in visit.entities(picked.kind) if str(entity.id) in picked.values]

"""What people do between turns: undo, queue a move, go away, and hand a seat to a substitute.

They type the commands, which are the same in every release.
"""

import asyncio
from enum import Enum, auto
from typing import TYPE_CHECKING

from bot.chat.taps import Verb
from scripts.standin.controls import Control, Controls

if TYPE_CHECKING:
    from scripts.standin.players.person import Person

_LONGEST_ABSENCE = 2
_MOST_TRIES = 20


class Errand(Enum):
    UNDO = auto()
    QUEUE = auto()
    AUTOPILOT = auto()
    SUBSTITUTE = auto()
    AWAY = auto()


async def run_one(person: "Person", last_move: Control) -> "Person":
    """One of those that their table has tried least. Gives whoever has the seat afterwards."""
    party = person.party
    possible = [Errand.QUEUE]
    if last_move.tap.verb is Verb.PAY:
        possible = [Errand.UNDO]
    # One at a time, since a table closes behind its last person.
    elif party.may_be_absent and not party.absent:
        possible += [Errand.AUTOPILOT, Errand.SUBSTITUTE, Errand.AWAY]
    party.chance.shuffle(possible)
    errand = min(possible, key=party.errands.__getitem__)
    party.errands[errand] += 1
    if errand is Errand.QUEUE:
        await person.command("queue", take="blind", turns=party.chance.randint(1, 3))
        return person
    if errand is Errand.UNDO:
        await person.command("table undo")
    else:
        party.absent += 1
        try:
            person = await (_hand_over(person) if errand is Errand.SUBSTITUTE else _go_away(person, errand))
        finally:
            party.absent -= 1
    # The bot sends no notice of a turn that someone has brought about themselves.
    await person.take_turn(await person.insist("hand"))
    return person


async def _go_away(person: "Person", errand: Errand) -> "Person":
    # A live game does not wait for one player.
    if errand is Errand.AUTOPILOT or person.party.seating.pace == "live":
        await person.insist("away", mode="autopilot")
    else:
        await person.insist("away", until="3 days")
    await asyncio.sleep(person.party.chance.uniform(0, _LONGEST_ABSENCE))
    await person.insist("join")
    return person


async def _hand_over(person: "Person") -> "Person":
    for _ in range(_MOST_TRIES):
        question = await person.insist("leave")
        if leave := Controls(question).first(Verb.LEAVE):
            break
    else:
        return person
    person.seated, substitute = False, person.party.newcomer()
    # Both answers may have no controls, so only the substitute's panel shows that it has worked.
    while True:
        await person.tap(question, leave)
        if await substitute.command("join"):
            return substitute

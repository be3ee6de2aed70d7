"""A table whose moves are chosen from the position itself, so that any two bots are given the same game."""

import asyncio
from random import Random

from bot.chat.purchase import SURCHARGE, station_key
from bot.chat.taps import Tap, Verb, pack_cards
from engine import actions as do
from engine.ai import choose
from engine.game import apply
from engine.state import State
from scripts.standin.controls import BLIND, DOORS, TWO_BLIND, Control, Controls
from scripts.standin.payloads import Json
from scripts.standin.players.manners import Manners
from scripts.standin.players.party import Party, Seating
from scripts.standin.world import World

_PATIENCE = 60
_BLIND_DRAW = do.DrawCard(None)


class ScriptedTable:
    """`seating` names its people in the order of their seats. Each plays by DM, as `normal` would."""

    def __init__(self, world: World, seating: Seating, state: State) -> None:
        self.party = Party(world, seating, Manners(), Random(0))
        self.turns = self.card_taps = self.card_tap_pictures = 0
        self.unoffered = 0
        """Taps that were sent by their id, since the screens tried did not offer them."""
        self._state = state
        self._user = 0
        self._screen: Json = {}

    async def play_turn(self) -> None:
        """Returns when the channel has the new board, and the next player their notice."""
        public = self._state.public
        # The last turn would bring the result, which is no ordinary turn's work.
        if public.turns_left == 1:
            return
        person = self.party.people[public.turn]
        self._user, self._screen = person.user, person.notice
        version = Controls(self._screen).version
        actions = self._choose_turn()
        if actions == [_BLIND_DRAW, _BLIND_DRAW]:
            await self._tap(Verb.DRAW, TWO_BLIND)
            version += 1
        else:
            for action in actions:
                await self._make(action)
            version += len(actions)
        following = self.party.people[self._state.public.turn]
        async with asyncio.timeout(_PATIENCE):
            await self.party.board_shows(version)
            await following.hears_of(version)
        self.turns += 1

    def _choose_turn(self) -> list[do.Action]:
        seat, played = self._state.public.turn, self._state.public.turns_played
        actions = []
        while self._state.public.turns_played == played:
            actions.append(choose("normal", self._state.view(seat), (), played))
            self._state, _ = apply(self._state, seat, actions[-1])
        return actions

    async def _make(self, action: do.Action) -> None:
        match action:
            case do.DrawCard(slot):
                await self._tap(Verb.DRAW, BLIND if slot is None else str(slot))
            case do.Claim(route, payment):
                await self._tap(Verb.PRICE, route.key, doors=(Verb.CITIES,))
                await self._tap(Verb.PAY, route.key, pack_cards(payment))
            case do.BuildStation(city, payment):
                await self._tap(Verb.STATIONS, doors=DOORS)
                await self._tap(Verb.PRICE, station_key(city))
                await self._tap(Verb.PAY, station_key(city), pack_cards(payment))
            case do.PaySurcharge(payment):
                await self._tap(Verb.PAY, SURCHARGE, pack_cards(payment))
            case do.Withdraw():
                await self._tap(Verb.WITHDRAW)
            case do.DrawTickets():
                await self._tap(Verb.TICKETS, doors=DOORS)
                await self._tap(Verb.DRAW_TICKETS)
            case do.KeepTickets(chosen):
                for count in range(1, len(chosen) + 1):
                    await self._tap(Verb.CHOOSE, "".join(map(str, chosen[:count])))
                await self._tap(Verb.KEEP, "".join(map(str, chosen)))
            case do.Pass():
                await self._tap(Verb.PASS, doors=DOORS)

    async def _tap(self, verb: Verb, *args: str, doors: tuple[Verb, ...] = ()) -> None:
        """A control that is not on the screen costs a tap on one of `doors` first."""
        if self._offered(verb, args) is None and (door := Controls(self._screen).first(*doors)):
            await self._send(door)
        control = self._offered(verb, args)
        if control is None:
            self.unoffered += 1
            controls = Controls(self._screen)
            control = Control(Tap(verb, args, controls.table, controls.version).custom_id)
        await self._send(control)

    def _offered(self, verb: Verb, args: tuple[str, ...]) -> Control | None:
        offered = Controls(self._screen).every(verb)
        return next((each for each in offered if each.tap.args[: len(args)] == args), None)

    async def _send(self, control: Control) -> None:
        interaction = await self.party.send(self._user, self._screen, control)
        await asyncio.wait_for(interaction.settled.wait(), _PATIENCE)
        if interaction.answer is None or Controls(interaction.answer.message).version < 0:
            raise RuntimeError(f"{control.custom_id} was not answered with a screen")
        self._screen = interaction.answer.message
        if control.tap.verb is Verb.DRAW:
            self.card_taps += 1
            self.card_tap_pictures += interaction.answer.uploads

"""What every screen of a tournament is written from, and ways to name its parts."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from bot.chat.blocks import Button, Style
from bot.chat.taps import Verb, event_tap
from bot.chat.user_text import escaped, plain
from bot.chat.wording.markup import dotted
from bot.tournaments.model import LONGEST_NAME, Match, Stage, Tournament
from bot.tournaments.standings import Standing, standings
from engine.boards.names import fold
from engine.words.language import Language
from engine.words.score import rank_text


@dataclass(frozen=True)
class EventContext:
    tournament: Tournament
    language: Language
    downtime: float = 0
    """Added to one of the tournament's times, it gives the date."""

    @property
    def title(self) -> str:
        return f"**{escaped(self.tournament.name, LONGEST_NAME)}**"

    @cached_property
    def standings(self) -> list[Standing]:
        return standings(self.tournament)

    @cached_property
    def labels(self) -> list[str]:
        """Each entrant's name where there is no markup. Namesakes are told apart by their numbers."""
        say = self.language.say
        names = [plain(e.name) if e.user_id else say("Former player") for e in self.tournament.entrants]
        bearers = Counter(map(fold, names))
        return [
            name if bearers[fold(name)] == 1 else say("#{n} {name}", n=number, name=name)
            for number, name in enumerate(names, 1)
        ]

    def name(self, entrant: int) -> str:
        return escaped(self.labels[entrant], 40)

    def names(self, entrants: Iterable[int]) -> str:
        return self.language.all_of(f"**{self.name(each)}**" for each in entrants)

    @property
    def stage(self) -> str:
        say, tournament = self.language.say, self.tournament
        if tournament.stage is Stage.CANCELLED:
            return say("Cancelled")
        if tournament.stage is Stage.FINISHED:
            return say("Final standings")
        if tournament.is_league:
            played = len(tournament.matches) - len(tournament.unfinished)
            return self.language.say_plural("League, {n} game played", "League, {n} games played", played)
        if tournament.is_final(tournament.round):
            return say("The final")
        if tournament.between_rounds:
            return say("After round {n} of {rounds}", n=tournament.round, rounds=tournament.terms.rounds)
        # Translators: A round of a tournament.
        return say("Round {n} of {rounds}", n=tournament.round, rounds=tournament.terms.rounds)

    def match_title(self, match: Match) -> str:
        if self.tournament.is_league:
            return self.language.say("Game {n}", n=match.number)
        if self.tournament.is_final(match.round):
            return self.language.say("The final")
        return self.language.say("Round {round}, table {n}", round=match.round, n=match.number)

    def result(self, match: Match) -> str:
        say = self.language.say
        placed = zip(match.entrants, match.placings or (), strict=False)
        return dotted(
            *(
                say("{rank} {name}", rank=rank_text(self.language, placing.rank), name=self.names([entrant]))
                if placing.rank
                else say("{name} forfeits", name=self.names([entrant]))
                for entrant, placing in sorted(placed, key=lambda each: (not each[1].rank, each[1].rank))
            )
        )

    def button(self, label: str, verb: Verb, *args: object, style: Style = Style.PLAIN) -> Button:
        return Button(label, event_tap(verb, self.tournament.id, *args), style)

    @property
    def my_game(self) -> Button:
        return self.button(self.language.say("My game"), Verb.EVENT_MINE, style=Style.MAIN)

    @property
    def standings_button(self) -> Button:
        return self.button(self.language.say("Standings"), Verb.EVENT_STANDINGS)

    @property
    def withdraw(self) -> Button:
        # Translators: Leave an event.
        return self.button(self.language.say("Withdraw"), Verb.EVENT_ASK_WITHDRAW)

    @property
    def next_round(self) -> Button | None:
        if not self.tournament.between_rounds:
            return None
        say, number = self.language.say, self.tournament.round + 1
        label = (
            say("Start the final") if self.tournament.is_final(number) else say("Start round {n}", n=number)
        )
        return self.button(label, Verb.EVENT_ROUND, number, style=Style.GO)

"""A review in sentences, spoken to its player."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.ai.review.model import (
    Cause,
    Deed,
    Facts,
    LostTicket,
    Moment,
    Move,
    Race,
    Reason,
    TurningPoint,
    Why,
)
from engine.boards.board import Board
from engine.words import terms
from engine.words.language import Language, mark

_MOVES = {
    # Translators: This and the next are moves, after “Played:” or “Better:”.
    Deed.BLIND: mark("draw a card blind"),
    Deed.TAKE: mark("take the face-up {card}"),
    Deed.CLAIM: mark("claim {route} with {cards}"),
    Deed.SURCHARGE: mark("pay {cards} more for {route}"),
    Deed.WITHDRAW: mark("withdraw from {route}"),
    Deed.STATION: mark("build a station in {city}"),
    Deed.DRAW_TICKETS: mark("draw tickets"),
    Deed.KEEP: mark("keep {tickets}"),
    Deed.PASS: mark("pass"),
}
_DEEDS = {
    Deed.BLIND: mark("Turn {turn}: {player} drew cards."),
    Deed.TAKE: mark("Turn {turn}: {player} took a face-up {card}."),
    Deed.CLAIM: mark("Turn {turn}: {player} claimed {route}."),
    Deed.WITHDRAW: mark("Turn {turn}: {player} fell short at the {route} tunnel."),
    Deed.STATION: mark("Turn {turn}: {player} built a station in {city}."),
    Deed.KEEP: mark("Turn {turn}: {player} drew tickets and kept {tickets}."),
    Deed.PASS: mark("Turn {turn}: {player} passed."),
}
_REASONS = {
    Why.OUT_OF_REACH: mark("You could no longer build {ticket}, and a failed ticket costs its {n_points}."),
    Why.TOO_AMBITIOUS: mark(
        "{ticket} needed at least {n_trains}, and with {trains} left the risk outweighed what it pays."
    ),
    Why.BETTER_FIT: mark("{ticket} was a better fit with the rest of your plans, for its {n_points}."),
    Why.CHEAP_TICKET: mark("{ticket} was within reach, and worth {n_points}."),
    Why.FREE_TICKET: mark("Your routes already joined {ticket}, so it was {n_points} for nothing."),
    Why.TICKETS_TOO_LATE: mark(
        "You must keep a ticket, and with about {n_turns} to come it was likely to count against you."
    ),
    Why.TICKETS_TOO_SOON: mark(
        "You had {trains} left, and the tickets you held still needed about {n_trains}."
    ),
    Why.TICKETS_COST_TURN: mark(
        "With about {n_turns} to come, new tickets were unlikely to repay the turn and the risk."
    ),
    Why.ROOM_FOR_TICKETS: mark("You had no ticket left to work on, and still had {trains} to use."),
    Why.ENDED_TOO_SOON: mark("That started the last round with {ticket} unfinished."),
    Why.STRANDED: mark("That left you too few trains to finish {ticket}."),
    Why.OFF_THE_WAY: mark(
        "{route} brought none of your tickets closer, and used up a turn, cards and trains."
    ),
    Why.SPENT_LOCOMOTIVES: mark("{route} used up locomotives that were worth more on a later route."),
    Why.SPENT_CARDS: mark("That spent cards which {route} needed, on the way for {ticket}."),
    Why.SPENT_TRAINS: mark("{route} scored only {n_points}, and your turn and trains could earn more."),
    Why.PAYMENT: mark("The route was right, but the other payment keeps the cards that you needed next."),
    Why.FINISHES: mark("{route} would have completed {ticket}, worth {n_points}."),
    Why.ONLY_WAY: mark("You could not finish {ticket} without {route}, and you left it open to others."),
    Why.SECURES: mark("{route} was on your way for {ticket}, and losing it meant laying {n_trains} more."),
    Why.ADVANCES: mark("{route} was on your way for {ticket}, which still needed {n_trains}."),
    Why.CARDS_SHORT: mark(
        "You still lacked the cards for {route}, on the way for {ticket}: they came first."
    ),
    Why.LONGER_PATH: mark("{route} would have made your path {n_trains} long, in the race for the bonus."),
    Why.CROWDS: mark("{route} leads out of {rival}'s network, so taking it could have cost them their way."),
    Why.ENDS_GAME: mark("{route} would have started the last round, before anyone else could score more."),
    Why.LONGEST_PATH: mark("{route} would have made your path {n_trains} long, and nobody had a longer one."),
    Why.CUTS: mark("{route} was the gap between two parts of {rival}'s network."),
    Why.LAST_POINTS: mark("The end was near, and {route} would have turned cards in hand into {n_points}."),
    Why.POINTS: mark("You held the cards for {route}, worth {n_points}, and waiting risked losing it."),
    Why.STATION_HELPS: mark("A station there would have borrowed a route for {ticket}."),
    Why.STATION_WASTED: mark("A station costs a turn and 4 points, and this one did too little for that."),
    Why.COLOR_NEEDED: mark("You were short of that colour for {route}, on the way for {ticket}."),
    Why.CARDS_FIRST: mark("{route} scored only {n_points} and could wait, while you needed more cards."),
    Why.TUNNEL_TOO_DEAR: mark("The extra cards were worth more to you than having the tunnel at once."),
    Why.PLAYS_OUT_BETTER: mark(
        "No one thing explains it, but it ended better when the game was played out many times from here."
    ),
}
_CAUSES = {
    Cause.HOPELESS: mark("{ticket} was out of reach from turn {turn}, when you kept it."),
    Cause.BLOCKED: mark("{ticket} was lost on turn {turn}, when {rival} claimed {route}."),
    Cause.TRAINS: mark("{ticket} was lost on turn {turn}, when {route} left you too few trains."),
    Cause.TIME: mark("{ticket} ran out of time on turn {turn}."),
}
_MOST_ROUTES_NAMED = 3


@dataclass(frozen=True)
class Teller:
    language: Language
    board: Board
    names: Sequence[str]
    """By seat, ready to be shown."""
    seat: int

    def move(self, move: Move) -> str:
        return self.language.say(_MOVES[move.deed], **self._parts(move))

    def heading(self, moment: Moment) -> str:
        say, points = self.language.say, terms.points(self.language, round(moment.cost))
        if not moment.turn:
            return say("Your first tickets: about {points}", points=points)
        return say("Turn {turn}: about {points}", turn=moment.turn, points=points)

    def reason(self, reason: Reason) -> str:
        language = self.language
        if reason.why is Why.TICKETS_TOO_LATE and not reason.n:
            return language.say(
                "It was your last turn, so only a ticket that was already joined could score."
            )
        return language.say(
            _REASONS[reason.why],
            ticket=reason.ticket.name if reason.ticket else "",
            route=self._route(reason.route),
            rival=self.names[reason.rival],
            trains=terms.trains(language, reason.trains),
            n_points=terms.points(language, reason.n),
            n_trains=terms.trains(language, reason.n),
            n_turns=terms.turns(language, reason.n),
        )

    def turning_point(self, point: TurningPoint) -> str:
        say = self.language.say
        deed = say(
            _DEEDS[point.move.deed],
            turn=point.turn,
            player=self.names[point.mover],
            **self._parts(point.move),
        )
        if point.seat == self.seat:
            swing = mark("Your chance went from {before}% to {after}%.")
        else:
            swing = mark("{player}'s chance went from {before}% to {after}%.")
        return f"{deed} {say(swing, player=self.names[point.seat], before=point.before, after=point.after)}"

    def lost_ticket(self, lost: LostTicket) -> str:
        if lost.cause is Cause.HOPELESS and not lost.turn:
            cause = self.language.say(
                "{ticket} needed more turns than the game had.", ticket=lost.ticket.name
            )
        else:
            cause = self.language.say(
                _CAUSES[lost.cause],
                ticket=lost.ticket.name,
                turn=lost.turn,
                rival=self.names[lost.rival],
                route=self._route(lost.route),
            )
        return f"{cause} {self._remedy(lost)}".strip()

    def totals(self, facts: Facts) -> list[str]:
        language = self.language
        say = language.say
        told = [
            language.say_plural(
                "You completed {done} of {n} ticket.",
                "You completed {done} of {n} tickets.",
                facts.tickets,
                done=facts.tickets - len(facts.lost),
            ),
            say(
                "You ended with {cards} and {trains} unused.",
                cards=terms.cards(language, facts.cards_left),
                trains=terms.trains(language, facts.trains_left),
            ),
        ]
        if facts.longest_path:
            told.append(self._path(facts.longest_path))
        if facts.most_tickets:
            told.append(self._most_tickets(facts.most_tickets))
        if facts.mandala_points is not None:
            told.append(
                say("Your mandalas scored {points}.", points=terms.points(language, facts.mandala_points))
            )
        return told

    def _remedy(self, lost: LostTicket) -> str:
        language = self.language
        if lost.station:
            return language.say("A station in {city} would have saved it.", city=lost.station)
        if lost.cause is Cause.BLOCKED and lost.affordable_on:
            return language.say(
                "You had the cards to claim it first, on turn {turn}.", turn=lost.affordable_on
            )
        if lost.cause is Cause.BLOCKED:
            return language.say("You never held the cards for that route: they had to be collected sooner.")
        if len(lost.way) > _MOST_ROUTES_NAMED:
            return language.say_plural(
                "It still needed {n} route.", "It still needed {n} routes.", len(lost.way)
            )
        if lost.way:
            routes = language.all_of(map(self._route, lost.way))
            return language.say("Saving it would have taken {routes}.", routes=routes)
        return ""

    def _path(self, race: Race) -> str:
        if race.own >= race.best_other and race.own:
            sentence = mark("Your longest path won its {points}: {own} trains against {other}.")
        else:
            sentence = mark("Your longest path was {gap} short of its {points}: {own} against {other}.")
        return self._race(sentence, race, terms.trains(self.language, max(1, race.best_other - race.own)))

    def _most_tickets(self, race: Race) -> str:
        if race.own >= race.best_other and race.own:
            sentence = mark("You won the {points} for the most tickets: {own} against {other}.")
        else:
            sentence = mark(
                "You were {gap} short of the {points} for the most tickets: {own} against {other}."
            )
        return self._race(sentence, race, terms.tickets(self.language, max(1, race.best_other - race.own)))

    def _race(self, sentence: str, race: Race, gap: str) -> str:
        points = terms.points(self.language, race.points)
        return self.language.say(sentence, points=points, own=race.own, other=race.best_other, gap=gap)

    def _route(self, key: str) -> str:
        return self.board.route_by_key[key].name if key else ""

    def _parts(self, move: Move) -> dict[str, str]:
        return {
            "route": self._route(move.route),
            "city": move.city,
            "card": terms.card_name(self.language, move.card),
            "cards": terms.payment(self.language, move.cards),
            "tickets": self.language.all_of(ticket.name for ticket in move.tickets),
        }

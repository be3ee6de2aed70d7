"""A review in sentences, spoken to its player."""

from collections.abc import Iterator, Sequence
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
    Deed.DEPOT: mark("place a depot in {city}"),
    Deed.DRAW_TICKETS: mark("draw tickets"),
    Deed.KEEP: mark("keep {tickets}"),
    Deed.PASS: mark("pass"),
}
_DEEDS = {
    # Translators: {cards} is like "1 red + 1 locomotive".
    Deed.BLIND: mark("Turn {turn}: {player} drew {cards}."),
    Deed.CLAIM: mark("Turn {turn}: {player} claimed {route}."),
    Deed.WITHDRAW: mark("Turn {turn}: {player} fell short at the {route} tunnel."),
    Deed.STATION: mark("Turn {turn}: {player} built a station in {city}."),
    Deed.KEEP: mark("Turn {turn}: {player} drew tickets and kept {tickets}."),
    Deed.PASS: mark("Turn {turn}: {player} passed."),
}
_REASONS = {
    # Translators: In this and the next, {trains} and {n_trains} are like "5 trains", "5 taxis" or "5 buses".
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
    Why.STRANDED: mark("That left you {n_trains}, not enough to finish {ticket}."),
    Why.OFF_THE_WAY: mark("{route} brought none of your tickets closer, and used up a turn and {n_trains}."),
    Why.SPENT_LOCOMOTIVES: mark("{route} used up locomotives that were worth more on a later route."),
    Why.SPENT_CARDS: mark("That spent cards which {route} needed, on the way for {ticket}."),
    Why.SPENT_TRAINS: mark("{route} scored only {n_points}, and the turn could have earned more."),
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
    Why.DIVERTS: mark("{route} lay on the shortest way between two parts of {rival}'s network."),
    Why.LAST_POINTS: mark("The end was near, and {route} would have turned cards in hand into {n_points}."),
    Why.POINTS: mark("You held the cards for {route}, worth {n_points}, and waiting risked losing it."),
    Why.STATION_HELPS: mark("A station there would have borrowed a route for {ticket}."),
    Why.STATION_WASTED: mark("A station costs a turn and 4 points, and this one did too little for that."),
    Why.COLOR_NEEDED: mark("You were short of that colour for {route}, on the way for {ticket}."),
    Why.CARDS_FIRST: mark("{route} scored only {n_points} and could wait, while you needed more cards."),
    Why.TUNNEL_TOO_DEAR: mark("The extra cards were worth more to you than having the tunnel at once."),
    Why.SPARE_TRAINS: mark(
        "Your tickets needed only about {n_trains}, and you had {trains} left: room for more."
    ),
    Why.HAND_EMPTIED: mark("{route} could wait: it left you {n_cards}, with more routes still to pay for."),
    Why.WRONG_ORDER: mark(
        "The order mattered: after {route}, you would still have held the cards for the route that you took."
    ),
    Why.HASTENED_END: mark("That started the last round, when you still had {n_cards} to turn into points."),
    Why.DISTRICT: mark("{route} would have completed a district, for {n_points} more."),
    Why.ATTRACTION: mark("{route} would have scored {n_points}, counting the attractions that it reaches."),
    # Translators: {n} is never less than 2.
    Why.MOST_CITIES: mark("{route} would have joined {n} cities in your network, in the race for the bonus."),
    Why.MOUNTAINS: mark("Crossing mountains, {route} used up {n_trains}, and you had only {trains} left."),
    Why.COLLECTS: mark("{route} reaches a depot, so you could have collected {n_cards} with it."),
    Why.DEPOT_SPENT: mark(
        "That used up a depot, and whoever has the most left at the end scores {n_points}."
    ),
    Why.DEPOT_ON_WAY: mark(
        "That city is on your way for {ticket}, so {route} could have collected your warehouse."
    ),
    Why.DEPOT_OPENS: mark(
        "With a depot there, claiming {route} could have collected {n_cards} in the same turn."
    ),
}
_CAUSES = {
    Cause.HOPELESS: mark("{ticket} was out of reach from turn {turn}, when you kept it."),
    Cause.BLOCKED: mark("{ticket} was lost on turn {turn}, when {rival} claimed {route}."),
    Cause.TRAINS: mark("{ticket} was lost on turn {turn}, when {route} left you only {trains}."),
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
        if move.collected:
            # Translators: A move, after “Played:” or “Better:”. {stored} is like "7 cards".
            return self.language.say("claim {route} with {cards}, and collect {stored}", **self._parts(move))
        return self.language.say(_MOVES[move.deed], **self._parts(move))

    def heading(self, moment: Moment) -> str:
        say, points = self.language.say, terms.points(self.language, round(moment.cost))
        if not moment.turn and moment.played.deed is Deed.DEPOT:
            return say("Your first depot: about {points}", points=points)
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
            trains=self._trains(reason.trains),
            n_points=terms.points(language, reason.n),
            n_trains=self._trains(reason.n),
            n=reason.n,
            n_cards=terms.cards(language, reason.n),
            n_turns=terms.turns(language, reason.n),
        )

    def turning_point(self, point: TurningPoint) -> str:
        say = self.language.say
        sentence = _DEEDS[point.move.deed]
        if point.move.collected:
            sentence = mark("Turn {turn}: {player} claimed {route} and collected {stored}.")
        deed = say(
            sentence,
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
                trains=self._trains(lost.trains),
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
                trains=self._trains(facts.trains_left),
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
        if facts.most_cities:
            told.append(self._most_cities(facts.most_cities))
        if facts.most_depots:
            told.append(self._most_depots(facts.most_depots))
        return [*told, *self._landmarks(facts)]

    def _landmarks(self, facts: Facts) -> Iterator[str]:
        language = self.language
        if facts.attraction_points is not None:
            points = terms.points(language, facts.attraction_points)
            yield language.say("Your attractions scored {points}.", points=points)
        if facts.district_points is not None:
            points = terms.points(language, facts.district_points)
            yield language.say("Your districts scored {points}.", points=points)
        for number, city in sorted(facts.near_districts, reverse=True)[:1]:
            yield language.say(
                "Only {city} was missing from a district worth {points}.",
                city=city,
                points=terms.points(language, number),
            )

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
            sentence = mark("Your longest path won its {points}: {own} against {other}.")
        else:
            sentence = mark("Your longest path was {gap} short of its {points}: {own} against {other}.")
        return self._race(sentence, race, self._trains(max(1, race.best_other - race.own)))

    def _most_tickets(self, race: Race) -> str:
        if race.own >= race.best_other and race.own:
            sentence = mark("You won the {points} for the most tickets: {own} against {other}.")
        else:
            sentence = mark(
                "You were {gap} short of the {points} for the most tickets: {own} against {other}."
            )
        return self._race(sentence, race, terms.tickets(self.language, max(1, race.best_other - race.own)))

    def _most_cities(self, race: Race) -> str:
        if race.own >= race.best_other and race.own:
            return self._race(mark("You won {points} for the most cities: {own} against {other}."), race)
        return self._race(mark("You missed {points} for the most cities: {own} against {other}."), race)

    def _most_depots(self, race: Race) -> str:
        if race.own >= race.best_other and race.own:
            return self._race(mark("You won {points} for the most depots left: {own} against {other}."), race)
        return self._race(mark("You missed {points} for the most depots left: {own} against {other}."), race)

    def _trains(self, n: int) -> str:
        return terms.trains(self.language, n, self.board.rules.piece)

    def _race(self, sentence: str, race: Race, gap: str = "") -> str:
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
            "stored": terms.cards(self.language, move.collected),
            "tickets": self.language.all_of(ticket.name for ticket in move.tickets),
        }

"""The final score: tickets, the best use of stations, bonuses and tie-breaks."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import Literal

from msgspec import Struct

from engine.boards.board import Board, Route, Ticket
from engine.depots import MOST_DEPOTS_POINTS
from engine.scoring.cities import attractions_reached, districts_joined, largest_network
from engine.scoring.connections import groups, longest_path, loop_groups
from engine.state import State
from engine.views import PublicView

UNBUILT_STATION_POINTS = 4

TieBreak = Literal["tickets", "stations", "longest_path", "mountains", "shared"]


class TicketScore(Struct, frozen=True):
    ticket: Ticket
    reached: str | None
    """The best target joined to the origin."""
    points: int

    @property
    def completed(self) -> bool:
        return self.reached is not None


class Loan(Struct, frozen=True):
    station: str
    route: Route | None
    """The opponent's route that it borrows; None where none helps."""


class PlayerScore(Struct, frozen=True):
    route_points: int
    tickets: tuple[TicketScore, ...]
    loans: tuple[Loan, ...]
    station_points: int
    path: tuple[Route, ...]
    """The longest path, in the order travelled."""
    path_bonus: int
    most_tickets_bonus: int
    mandalas: int
    mandala_bonus: int
    path_breaks_ties: bool = False
    """Whether the path's length is a tie-break, where otherwise its bonus is."""
    attractions: tuple[str, ...] = ()
    attraction_points: int = 0
    districts: tuple[int, ...] = ()
    """The numbers of those joined, which are their points."""
    network_cities: int = 0
    """The cities in the largest network, where that can earn a bonus."""
    most_cities_bonus: int = 0
    mountain_routes: int = 0
    depots_left: int = 0
    most_depots_bonus: int = 0

    @property
    def completed(self) -> int:
        return sum(each.completed for each in self.tickets)

    @property
    def ticket_points(self) -> int:
        return sum(each.points for each in self.tickets)

    @property
    def longest_path(self) -> int:
        return sum(route.length for route in self.path)

    @property
    def bonus_points(self) -> int:
        contests = self.path_bonus + self.most_tickets_bonus + self.most_cities_bonus + self.most_depots_bonus
        return contests + self.mandala_bonus + self.attraction_points + sum(self.districts)

    @property
    def total(self) -> int:
        return self.route_points + self.ticket_points + self.station_points + self.bonus_points

    @property
    def standing(self) -> tuple[int, ...]:
        """Higher is better: the total, then each tie-break in turn."""
        path = self.longest_path if self.path_breaks_ties else self.path_bonus
        return self.total, self.completed, -len(self.loans), path, self.mountain_routes


class Result(Struct, frozen=True):
    players: tuple[PlayerScore, ...]
    winners: tuple[int, ...]
    tie_break: TieBreak | None
    """What settled a tie on the highest total."""
    ranks: tuple[int, ...] = ()
    """By seat, where something other than the scores decided them, such as a resignation."""

    def rank(self, seat: int) -> int:
        """1 for a winner; tied players share a rank."""
        if self.ranks:
            return self.ranks[seat]
        return 1 + sum(other.standing > self.players[seat].standing for other in self.players)

    place = rank
    """Its name in earlier releases."""


def final_score(state: State) -> Result:
    return score(state.public, [own.tickets for own in state.secrets])


def score(public: PublicView, tickets: Sequence[Sequence[Ticket]]) -> Result:
    """Score the position as if the game ended now, `tickets` being each seat's."""
    board, deck, players = public.board, public.setup.deck, public.players
    outcomes = [score_tickets(public, seat, held) for seat, held in enumerate(tickets)]
    paths = [longest_path(player.routes) for player in players]
    path_bonuses = _award([sum(route.length for route in path) for path in paths], deck.longest_path)
    ticket_bonuses = _award([sum(t.completed for t in scored) for scored, _ in outcomes], deck.most_tickets)
    networks = [largest_network(player.routes) if deck.most_cities else 0 for player in players]
    network_bonuses = _award(networks, deck.most_cities)
    depot_bonuses = _award([player.depots_left for player in players], MOST_DEPOTS_POINTS)
    scores = []
    for seat, player in enumerate(players):
        mandalas = count_mandalas(board, player.routes, tickets[seat]) if deck.mandala else 0
        attractions = attractions_reached(board, player.routes)
        scores.append(
            PlayerScore(
                route_points=player.score,
                tickets=outcomes[seat][0],
                loans=outcomes[seat][1],
                station_points=UNBUILT_STATION_POINTS * (board.rules.stations - len(player.stations)),
                path=paths[seat],
                path_bonus=path_bonuses[seat],
                most_tickets_bonus=ticket_bonuses[seat],
                mandalas=mandalas,
                mandala_bonus=deck.mandala[min(mandalas, len(deck.mandala)) - 1] if mandalas else 0,
                path_breaks_ties=board.rules.longer_path_breaks_ties,
                attractions=attractions,
                attraction_points=sum(board.attractions[city] for city in attractions),
                districts=districts_joined(board, player.routes),
                network_cities=networks[seat],
                most_cities_bonus=network_bonuses[seat],
                mountain_routes=sum(route.mountains > 0 for route in player.routes),
                depots_left=player.depots_left,
                most_depots_bonus=depot_bonuses[seat],
            )
        )
    standings = [each.standing for each in scores]
    best, second = sorted(standings, reverse=True)[:2]
    steps: tuple[TieBreak | None, ...] = (None, "tickets", "stations", "longest_path", "mountains")
    deciding = [step for step, a, b in zip(steps, best, second, strict=True) if a != b]
    tie_break: TieBreak | None = deciding[0] if deciding else "shared"
    return Result(tuple(scores), tuple(s for s, each in enumerate(standings) if each == best), tie_break)


def score_tickets(
    public: PublicView, seat: int, tickets: Sequence[Ticket]
) -> tuple[tuple[TicketScore, ...], tuple[Loan, ...]]:
    """A seat's tickets, with its stations borrowing for the most points, then the most tickets."""
    board, player = public.board, public.players[seat]
    own = groups(player.routes)
    theirs = [r for other, rival in enumerate(public.players) if other != seat for r in rival.routes]

    def attempt(borrowed: tuple[Route | None, ...]) -> tuple[tuple[TicketScore, ...], tuple[Loan, ...]]:
        joined = _extended(own, [route for route in borrowed if route])
        scored = tuple(_score_ticket(board, ticket, joined) for ticket in tickets)
        return scored, tuple(map(Loan, player.stations, borrowed))

    def choices(city: str) -> list[Route | None]:
        """One route for each part of the network that a loan could newly reach."""
        here = (route for route in theirs if city in (route.a, route.b))
        reaching = {own.get(route.other(city), route.other(city)): route for route in here}
        reaching.pop(own.get(city, city), None)
        return [None, *reaching.values()]

    return max(
        map(attempt, product(*map(choices, player.stations))),
        key=lambda each: (
            sum(ticket.points for ticket in each[0]),
            sum(ticket.reached is not None for ticket in each[0]),
            sum(loan.route is None for loan in each[1]),
        ),
    )


def count_mandalas(board: Board, routes: Sequence[Route], tickets: Sequence[Ticket]) -> int:
    """How many of `tickets` the routes complete by two paths that share no route."""
    joined = _extended(loop_groups(routes), [])
    return sum(_score_ticket(board, ticket, joined).completed for ticket in tickets)


def _extended(own: Mapping[str, str], borrowed: Sequence[Route]) -> Callable[[str], str]:
    """The group of a city, once the `borrowed` routes join some of the `own` groups."""
    merged: dict[str, str] = {}

    def group(city: str) -> str:
        found = own.get(city, city)
        while found in merged:
            found = merged[found]
        return found

    for route in borrowed:
        if (a := group(route.a)) != (b := group(route.b)):
            merged[a] = b
    return group


def _score_ticket(board: Board, ticket: Ticket, group: Callable[[str], str]) -> TicketScore:
    places = board.places
    start = set(map(group, places[ticket.origin]))
    reached, points = None, -ticket.penalty
    for target, value in zip(ticket.targets, ticket.values, strict=True):
        if value > points and not start.isdisjoint(map(group, places[target])):
            reached, points = target, value
    return TicketScore(ticket, reached, points)


def _award(amounts: Sequence[int], bonus: int) -> list[int]:
    """The bonus for all who tie on the most, unless that is nothing."""
    return [bonus if amount == max(amounts) > 0 else 0 for amount in amounts]

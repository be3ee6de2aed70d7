"""A seat's last turn, where the plan no longer matters and each move can be scored outright."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine import legal
from engine.actions import BuildStation, Claim, DrawTickets, KeepTickets
from engine.ai.decision import Decision, Why
from engine.ai.planning.city_bonuses import city_points, most_joined
from engine.ai.planning.graph import graph_of
from engine.ai.planning.odds import tunnel_chance
from engine.ai.planning.outlook import track_of
from engine.ai.planning.seat_graph import SeatGraph, points_within, seat_graph_of
from engine.ai.planning.spending import plainest_payment, thrifty_payments
from engine.ai.planning.tickets import drawable_tickets, expected_keep
from engine.bits import mask_of
from engine.boards.board import Route, Ticket
from engine.cards import NO_CARDS, Cards
from engine.scoring.final import UNBUILT_STATION_POINTS, count_mandalas, score_tickets
from engine.views import Player, SeatView

_SURE_CLAIMS = 3
_TICKET_GAMBLE = 1.0
"""The lead that a draw of tickets needs over a sure claim: rivals tend to hold the best ones."""


def last_moves(view: SeatView, unseen: Cards, new_tickets: bool) -> list[tuple[float, Decision]]:
    """The best few moves that change the score, best first, with the points each is expected to gain."""
    seat_graph = seat_graph_of(view.public, view.seat)
    graph = seat_graph.graph
    hoped = _hoped_for(view, seat_graph)
    moves = _stations(view, seat_graph, hoped)
    certain = 0
    for gain, route in route_gains(view):
        ways = thrifty_payments(route.cost, view.hand, NO_CARDS)
        chances = [tunnel_chance(view, unseen, way) if route.tunnel else 1.0 for way in ways]
        chance = max(chances)
        moves.append((gain * chance, Decision(Claim(route, ways[chances.index(chance)]), Why.LAST_TURN)))
        certain += chance == 1
        if certain == _SURE_CLAIMS:
            break
    if new_tickets:
        gains = [points_within(graph.goal(ticket), seat_graph.parts) for ticket in drawable_tickets(view)]
        moves.append((expected_keep(view, gains) - _TICKET_GAMBLE, Decision(DrawTickets(), Why.LAST_TURN)))
    return sorted([move for move in moves if move[0] > 0], key=lambda move: -move[0])


def last_keep(view: SeatView) -> Decision:
    def points(chosen: tuple[int, ...]) -> int:
        return _ticket_points(view, view.me, (*view.tickets, *(view.offer[index] for index in chosen)))

    return Decision(KeepTickets(max(legal.ticket_choices(view), key=points)), Why.LAST_TURN)


def route_gains(view: SeatView) -> list[tuple[float, Route]]:
    """What each claimable route would add to the score, most first."""
    seat_graph = seat_graph_of(view.public, view.seat)
    hoped = _hoped_for(view, seat_graph)
    me, graph = view.me, seat_graph.graph
    tickets_now, bonuses_now = _ticket_points(view, me, hoped), _bonuses(view, me)
    # A ticket can only be completed between places that are on it or that own or borrowed track reaches.
    reached = seat_graph.cities | seat_graph.stations
    for goal in map(graph.goal, hoped):
        reached |= goal.target_mask | mask_of(goal.origins)
    reached |= graph.cities_on(
        mask_of(k for k in seat_graph.lendable if graph.cities_on(1 << k) & seat_graph.stations)
    )
    gains = []
    for route in view.board.routes_in(legal.claimable(view)):
        gain, ends = float(route.points), mask_of(graph.ends[graph.link_of[route]])
        after = replace(me, routes=(*me.routes, route))
        if hoped and ends & reached == ends:
            gain += _ticket_points(view, after, hoped) - tickets_now
        if ends & seat_graph.cities or graph.attractions or graph.districts:
            gain += _bonuses(view, after) - bonuses_now
        gains.append((gain, route))
    return sorted(gains, key=lambda each: -each[0])


def _hoped_for(view: SeatView, seat_graph: SeatGraph) -> list[Ticket]:
    """The tickets that could score more than the seat's own routes make of them."""
    return [each for each in view.tickets if seat_graph.scored(seat_graph.graph.goal(each)) < each.points]


def _stations(view: SeatView, seat_graph: SeatGraph, hoped: Sequence[Ticket]) -> list[tuple[float, Decision]]:
    me, graph = view.me, seat_graph.graph
    sites = legal.station_sites(view) if hoped else []
    if not sites or not (fee := plainest_payment(legal.station_cost(view), view.hand)):
        return []
    now = _ticket_points(view, me, hoped)
    useful = seat_graph.cities | mask_of(city for ticket in hoped for city in graph.goal(ticket).origins)
    lenders = graph.cities_on(mask_of(seat_graph.lendable)) & (-1 if me.stations else useful)
    moves = []
    for city in sites:
        if lenders >> graph.numbers[city] & 1:
            gain = _ticket_points(view, replace(me, stations=(*me.stations, city)), hoped) - now
            moves.append(
                (float(gain - UNBUILT_STATION_POINTS), Decision(BuildStation(city, fee), Why.LAST_TURN))
            )
    return moves


def _ticket_points(view: SeatView, me: Player, tickets: Sequence[Ticket]) -> int:
    if not tickets:
        return 0
    players = tuple(me if seat == view.seat else each for seat, each in enumerate(view.public.players))
    scored, _ = score_tickets(replace(view.public, players=players), view.seat, tickets)
    return sum(each.points for each in scored)


def _bonuses(view: SeatView, me: Player) -> float:
    """The seat's bonuses, less those that it takes from the nearest rival."""
    graph, deck = graph_of(view.board), view.public.setup.deck
    rivals = [each for seat, each in enumerate(view.public.players) if seat != view.seat]
    lead = track_of(graph, me.routes)[1] - max(track_of(graph, rival.routes)[1] for rival in rivals)
    # A wider lead is a little better, as a rival may still have a turn.
    points = deck.longest_path * ((lead > 0) - (lead < 0) + 0.01 * lead)

    def parts_of(player: Player) -> list[int]:
        return graph.parts(mask_of(graph.link_of[route] for route in player.routes))

    if graph.attractions or graph.districts:
        points += city_points(graph, parts_of(me), 0.0)
    if deck.most_cities:
        lead = most_joined(parts_of(me)) - max(most_joined(parts_of(rival)) for rival in rivals)
        points += deck.most_cities * ((lead > 0) - (lead < 0) + 0.01 * lead)
    if deck.mandala and (mandalas := count_mandalas(view.board, me.routes, view.tickets)):
        points += deck.mandala[min(mandalas, len(deck.mandala)) - 1]
    return points

"""A seat's last turn, where the plan no longer matters and each move can be scored outright."""

from msgspec.structs import replace

from engine import legal
from engine.actions import BuildStation, Claim, DrawTickets, KeepTickets
from engine.ai.atlas import atlas_of
from engine.ai.decision import Decision, Why
from engine.ai.odds import tunnel_chance
from engine.ai.outlook import track_of
from engine.ai.spending import plainest_payment, thrifty_payments
from engine.ai.survey import points_within, survey_of
from engine.ai.tickets import drawable_tickets, expected_keep
from engine.board import Ticket
from engine.cards import NO_CARDS, Cards
from engine.scoring import UNBUILT_STATION_POINTS, count_mandalas, score_tickets
from engine.views import Player, SeatView

_TICKET_GAMBLE = 1.0
"""The lead that a draw of tickets needs over a sure claim: rivals tend to hold the best ones."""


def last_moves(view: SeatView, unseen: Cards, new_tickets: bool) -> list[tuple[float, Decision]]:
    """The moves that could change the score, best first, with the points each is expected to gain."""
    me, survey = view.me, survey_of(view.public, view.seat)
    atlas = survey.atlas
    tickets_now, bonuses_now = _ticket_points(view, me, view.tickets), _bonuses(view, me)
    unfinished = tickets_now < sum(ticket.points for ticket in view.tickets)
    moves = []
    for route in view.board.routes_in(legal.claimable(view)):
        gain = float(route.points)
        after = replace(me, routes=(*me.routes, route))
        if unfinished:
            gain += _ticket_points(view, after, view.tickets) - tickets_now
        if survey.cities & (1 << atlas.numbers[route.a] | 1 << atlas.numbers[route.b]):
            gain += _bonuses(view, after) - bonuses_now
        chance, payment = max(
            (tunnel_chance(view, unseen, paid) if route.tunnel else 1.0, paid)
            for paid in thrifty_payments(route.cost, view.hand, NO_CARDS)
        )
        if not route.tunnel:
            payment = plainest_payment(route.cost, view.hand) or payment
        moves.append((gain * chance, Decision(Claim(route, payment), Why.LAST_TURN)))
    if unfinished and (fee := plainest_payment(legal.station_cost(view), view.hand)):
        lenders = {city for route in survey.lendable.values() for city in (route.a, route.b)}
        for city in legal.station_sites(view):
            if city in lenders and (me.stations or survey.cities >> atlas.numbers[city] & 1):
                after = replace(me, stations=(*me.stations, city))
                gain = _ticket_points(view, after, view.tickets) - tickets_now - UNBUILT_STATION_POINTS
                moves.append((gain, Decision(BuildStation(city, fee), Why.LAST_TURN)))
    if new_tickets:
        gains = [points_within(atlas.goal(ticket), survey.parts) for ticket in drawable_tickets(view)]
        moves.append((expected_keep(view, gains) - _TICKET_GAMBLE, Decision(DrawTickets(), Why.LAST_TURN)))
    return sorted([move for move in moves if move[0] > 0], key=lambda move: -move[0])


def last_keep(view: SeatView) -> Decision:
    def points(chosen: tuple[int, ...]) -> int:
        return _ticket_points(view, view.me, (*view.tickets, *(view.offer[place] for place in chosen)))

    return Decision(KeepTickets(max(legal.ticket_choices(view), key=points)), Why.LAST_TURN)


def _ticket_points(view: SeatView, me: Player, tickets: tuple[Ticket, ...]) -> int:
    players = tuple(me if seat == view.seat else each for seat, each in enumerate(view.public.players))
    scored, _ = score_tickets(replace(view.public, players=players), view.seat, tickets)
    return sum(each.points for each in scored)


def _bonuses(view: SeatView, me: Player) -> float:
    """The seat's bonuses, less the longest-path bonus of the nearest rival."""
    atlas, deck = atlas_of(view.board), view.public.setup.deck
    rivals = [each for seat, each in enumerate(view.public.players) if seat != view.seat]
    lead = track_of(atlas, me.routes)[1] - max(track_of(atlas, rival.routes)[1] for rival in rivals)
    # A wider lead is a little better, as a rival may still have a turn.
    points = deck.longest_path * ((lead > 0) - (lead < 0) + 0.01 * lead)
    if deck.mandala and (mandalas := count_mandalas(view.board, me.routes, view.tickets)):
        points += deck.mandala[min(mandalas, len(deck.mandala)) - 1]
    return points

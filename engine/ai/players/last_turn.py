"""A seat's last turn, where the plan no longer matters and each move can be scored outright."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine import legal
from engine.actions import BuildStation, Claim, DrawTickets, KeepTickets
from engine.ai.decision import Decision, Why
from engine.ai.planning.graph import atlas_of, mask_of
from engine.ai.planning.odds import tunnel_chance
from engine.ai.planning.outlook import track_of
from engine.ai.planning.seat_graph import Survey, points_within, survey_of
from engine.ai.planning.spending import plainest_payment, thrifty_payments
from engine.ai.planning.tickets import drawable_tickets, expected_keep
from engine.boards.board import Route, Ticket
from engine.cards import NO_CARDS, Cards
from engine.scoring.final import UNBUILT_STATION_POINTS, count_mandalas, score_tickets
from engine.views import Player, SeatView

_SURE_CLAIMS = 3
_TICKET_GAMBLE = 1.0
"""The lead that a draw of tickets needs over a sure claim: rivals tend to hold the best ones."""


def last_moves(view: SeatView, unseen: Cards, new_tickets: bool) -> list[tuple[float, Decision]]:
    """The best few moves that change the score, best first, with the points each is expected to gain."""
    survey = survey_of(view.public, view.seat)
    atlas = survey.atlas
    hoped = [ticket for ticket in view.tickets if survey.scored(atlas.goal(ticket)) < ticket.points]
    moves = _stations(view, survey, hoped)
    certain = 0
    for gain, route in _route_gains(view, survey, hoped):
        ways = thrifty_payments(route.cost, view.hand, NO_CARDS)
        chances = [tunnel_chance(view, unseen, way) if route.tunnel else 1.0 for way in ways]
        chance = max(chances)
        moves.append((gain * chance, Decision(Claim(route, ways[chances.index(chance)]), Why.LAST_TURN)))
        certain += chance == 1
        if certain == _SURE_CLAIMS:
            break
    if new_tickets:
        gains = [points_within(atlas.goal(ticket), survey.parts) for ticket in drawable_tickets(view)]
        moves.append((expected_keep(view, gains) - _TICKET_GAMBLE, Decision(DrawTickets(), Why.LAST_TURN)))
    return sorted([move for move in moves if move[0] > 0], key=lambda move: -move[0])


def last_keep(view: SeatView) -> Decision:
    def points(chosen: tuple[int, ...]) -> int:
        return _ticket_points(view, view.me, (*view.tickets, *(view.offer[place] for place in chosen)))

    return Decision(KeepTickets(max(legal.ticket_choices(view), key=points)), Why.LAST_TURN)


def _route_gains(view: SeatView, survey: Survey, hoped: Sequence[Ticket]) -> list[tuple[float, Route]]:
    """What each claimable route would add to the score, most first."""
    me, atlas = view.me, survey.atlas
    tickets_now, bonuses_now = _ticket_points(view, me, hoped), _bonuses(view, me)
    # A ticket can only be completed between places that are on it or that own or borrowed track reaches.
    reached = survey.cities | survey.stations
    for goal in map(atlas.goal, hoped):
        reached |= goal.target_mask | mask_of(goal.origins)
    reached |= atlas.cities_on(
        mask_of(k for k in survey.lendable if atlas.cities_on(1 << k) & survey.stations)
    )
    gains = []
    for route in view.board.routes_in(legal.claimable(view)):
        gain, ends = float(route.points), mask_of(atlas.ends[atlas.link_of[route]])
        after = replace(me, routes=(*me.routes, route))
        if hoped and ends & reached == ends:
            gain += _ticket_points(view, after, hoped) - tickets_now
        if ends & survey.cities:
            gain += _bonuses(view, after) - bonuses_now
        gains.append((gain, route))
    return sorted(gains, key=lambda each: -each[0])


def _stations(view: SeatView, survey: Survey, hoped: Sequence[Ticket]) -> list[tuple[float, Decision]]:
    me, atlas = view.me, survey.atlas
    sites = legal.station_sites(view) if hoped else []
    if not sites or not (fee := plainest_payment(legal.station_cost(view), view.hand)):
        return []
    now = _ticket_points(view, me, hoped)
    useful = survey.cities | mask_of(city for ticket in hoped for city in atlas.goal(ticket).origins)
    lenders = atlas.cities_on(mask_of(survey.lendable)) & (-1 if me.stations else useful)
    moves = []
    for city in sites:
        if lenders >> atlas.numbers[city] & 1:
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
    """The seat's bonuses, less the longest-path bonus of the nearest rival."""
    atlas, deck = atlas_of(view.board), view.public.setup.deck
    rivals = [each for seat, each in enumerate(view.public.players) if seat != view.seat]
    lead = track_of(atlas, me.routes)[1] - max(track_of(atlas, rival.routes)[1] for rival in rivals)
    # A wider lead is a little better, as a rival may still have a turn.
    points = deck.longest_path * ((lead > 0) - (lead < 0) + 0.01 * lead)
    if deck.mandala and (mandalas := count_mandalas(view.board, me.routes, view.tickets)):
        points += deck.mandala[min(mandalas, len(deck.mandala)) - 1]
    return points

"""How far a seat is from its tickets."""

import pytest
from msgspec.structs import replace

from engine.scoring.final import score_tickets
from engine.scoring.progress import ticket_progress
from tests.support.playouts import whole_game
from tests.support.positions import Seat, chain, position, ticket


def progress(*seats, **table):
    return [
        (each.status, each.trains, [route.name for route in each.routes], each.points)
        for each in ticket_progress(position(*seats, **table).view())
    ]


def test_an_open_ticket_gives_the_shortest_way():
    assert progress(Seat(tickets=["Denver/El Paso/4"])) == [
        ("open", 4, ["Denver–Santa Fe", "El Paso–Santa Fe"], -4)
    ]


def test_the_players_own_routes_cost_nothing():
    seat = Seat(routes=["Denver/Phoenix"], tickets=["Denver/El Paso/4", "Denver/Phoenix/5"])
    assert progress(seat) == [("open", 3, ["El Paso–Phoenix"], -4), ("done", 0, [], 5)]


def test_the_way_goes_round_an_opponents_route():
    [(status, trains, *_)] = progress(Seat(tickets=["Denver/El Paso/4"]), Seat(routes=["Denver/Santa Fe"]))
    assert (status, trains) == ("open", 8)


@pytest.mark.parametrize(("players", "status"), [(3, "cut off"), (4, "open")])
def test_a_ticket_is_cut_off_when_no_open_route_reaches_its_city(players, status):
    rival = Seat(routes=["Edinburgh/London"])
    [found] = progress(Seat(tickets=["Edinburgh/Paris/7"]), rival, board="europe", players=players)
    assert found[0] == status


def test_an_idle_station_opens_the_way_it_could_borrow():
    mine = Seat(stations=["London"], tickets=["Edinburgh/Paris/7"])
    assert progress(mine, Seat(routes=["Edinburgh/London"]), board="europe") == [
        ("open", 3, ["Dieppe–London", "Dieppe–Paris"], -7)
    ]


def test_a_way_does_not_borrow_two_routes_at_one_station():
    mine = Seat(stations=["Wien"], tickets=["Berlin/Zágráb/5"])
    rival = Seat(routes=chain("Berlin", "Wien", "Zágráb"))
    assert progress(mine, rival, board="europe") == [("open", 3, ["Budapest–Wien", "Budapest–Zágráb"], -5)]


def test_a_way_can_borrow_at_each_of_two_neighbouring_stations():
    mine = Seat(stations=["Edinburgh", "London"], tickets=["Edinburgh/Paris/7", "Paris/Edinburgh/7"])
    rival = Seat(routes=chain("Edinburgh", "London", "Dieppe"))
    assert progress(mine, rival, board="europe") == [("open", 1, ["Dieppe–Paris"], -7)] * 2


def test_a_way_does_not_count_on_a_station_that_another_ticket_needs():
    mine = Seat(stations=["London", "Dieppe"], tickets=["Edinburgh/London/9", "London/Paris/3"])
    rival = Seat(routes=chain("Edinburgh", "London", "Dieppe", "Paris"))
    done, other = progress(mine, rival, board="europe")
    assert (done[0], other[:2]) == ("done", ("open", 4))


def test_a_country_ticket_heads_for_the_nearest_border():
    seat = Seat(tickets=["Lugano/France|Italia/14|2"])
    assert progress(seat, board="switzerland") == [("open", 2, ["Italia (Lugano)–Lugano"], -2)]


def test_an_offer_is_weighed_along_with_the_tickets_held():
    view = position(Seat(routes=["Denver/Omaha"], tickets=["Boston/Miami/12"])).view()
    [offered] = ticket_progress(view, [ticket("Denver/Omaha/4")])
    assert (offered.ticket.name, offered.status) == ("Denver–Omaha", "done")
    assert ticket_progress(view, []) == ()


@pytest.mark.parametrize(("board", "seed"), [*(("europe", s) for s in range(6)), ("switzerland", 1)])
def test_claiming_the_way_would_complete_the_ticket(board, seed):
    for state in whole_game(board, players=3, seed=seed)[0][40::40]:
        view = state.view(0)
        for each in ticket_progress(view):
            if each.status == "open":
                me = replace(view.me, routes=view.me.routes + each.routes)
                after = replace(view.public, players=(me, *view.public.players[1:]))
                assert each.trains > 0
                assert not any(route.bit & view.me.barred for route in each.routes)
                assert score_tickets(after, 0, [each.ticket])[0][0].completed

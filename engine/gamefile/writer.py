"""The game file as a value, and writing one. `engine.gamefile.reader` reads one."""

import json
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from engine import events as ev
from engine.boards.board import Route, Ticket
from engine.boards.catalog import board_of
from engine.cards import Cards, spread
from engine.scoring.final import PlayerScore, Result, score
from engine.scoring.lines import ScoreKind, points_by_kind
from engine.state import State
from engine.views import Player, PublicView

FORMAT = 1


class GameFile(Struct, frozen=True):
    """A position with every ticket showing, and the events that led to it where they are known."""

    public: PublicView
    names: tuple[str, ...]
    tickets: tuple[tuple[Ticket, ...], ...]
    events: tuple[ev.Event, ...] = ()
    events_fault: str | None = None
    """Why a file's events were left out. The position scores without them."""

    def result(self) -> Result:
        return score(self.public, self.tickets)


def record(state: State, names: Sequence[str], events: Sequence[ev.Event]) -> GameFile:
    """The file of a game. It holds every secret, so it is for games that are over."""
    return GameFile(state.public, tuple(names), tuple(own.tickets for own in state.secrets), tuple(events))


def write_game_file(game: GameFile) -> bytes:
    """UTF-8 JSON, one player or event a line."""
    setup = game.public.setup
    players = [
        {
            "name": name,
            "routes": [_route(route) for route in player.routes],
            "stations": list(player.stations),
            **(_depots(player) if setup.has_depots else {}),
            "tickets": [_ticket(ticket) for ticket in tickets],
        }
        for name, player, tickets in zip(game.names, game.public.players, game.tickets, strict=True)
    ]
    fields = {
        "format": _json(FORMAT),
        "board": _json(setup.board.name),
        **({"edition": _json(setup.board.edition)} if setup.board.edition else {}),
        "deck": _json(setup.deck_name),
        "house_rules": _json(sorted(setup.house_rules)),
        **({"variants": _json(sorted(setup.variants))} if setup.variants else {}),
        "players": _lines(players),
        "events": _lines([written for event in game.events if (written := _event(event))]),
        "result": _json(result_json(game.result())),
    }
    return ("{" + ",\n ".join(f'"{name}": {text}' for name, text in fields.items()) + "}\n").encode()


def result_json(result: Result) -> dict[str, Any]:
    return {"winners": list(result.winners), "players": [_score(player) for player in result.players]}


def _score(player: PlayerScore) -> dict[str, object]:
    points = points_by_kind(player)
    return {
        "route_points": points[ScoreKind.ROUTES],
        "tickets_completed": [ticket.completed for ticket in player.tickets],
        "ticket_points": points[ScoreKind.TICKETS],
        "station_points": points[ScoreKind.STATIONS],
        "longest_path": player.longest_path,
        "bonus_points": sum(amount for kind, amount in points.items() if kind.is_bonus),
        "total": sum(points.values()),
    }


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _lines(items: Sequence[object]) -> str:
    return "[" + ",".join(f"\n  {_json(item)}" for item in items) + "]"


def _route(route: Route) -> list[object]:
    written: list[object] = [route.a, route.b, route.color_word]
    twin = board_of(route).twin(route)
    if twin and twin.color is route.color and twin.mountains != route.mountains:
        written.append(route.mountains)
    return written


def _depots(player: Player) -> dict[str, object]:
    return {"depots": list(player.depots), "depots_left": player.depots_left}


def _ticket(ticket: Ticket) -> list[object]:
    if len(ticket.targets) == 1:
        return [ticket.origin, ticket.targets[0], ticket.values[0]]
    return [ticket.origin, list(ticket.targets), list(ticket.values)]


def _cards(cards: Cards) -> list[str]:
    return [card.word for card in spread(cards)]


def _event(event: ev.Event) -> dict[str, object] | None:
    match event:
        case ev.Dealt(seat, cards):
            return {"type": "deal", "seat": seat, "cards": _cards(cards)}
        case ev.RowChanged(row):
            return {"type": "row", "cards": [card.word for card in row if card is not None]}
        case ev.Offered(seat, tickets) | ev.Kept(seat, tickets):
            kind = "offer" if isinstance(event, ev.Offered) else "keep"
            return {"type": kind, "seat": seat, "tickets": [_ticket(ticket) for ticket in tickets]}
        case ev.DrewBlind(seat, card) | ev.TookFromRow(seat, card):
            source = "deck" if isinstance(event, ev.DrewBlind) else "row"
            return {"type": "draw", "seat": seat, "source": source, "card": card.word}
        case ev.TunnelTried(seat, route, laid, revealed, surcharge):
            return {
                "type": "tunnel",
                "seat": seat,
                "route": _route(route),
                "laid": _cards(laid),
                "revealed": [card.word for card in revealed],
                "surcharge": surcharge,
            }
        case ev.Claimed(seat, route, paid):
            return {"type": "claim", "seat": seat, "route": _route(route), "paid": _cards(paid)}
        case ev.StationBuilt(seat, city, paid):
            return {"type": "station", "seat": seat, "city": city, "paid": _cards(paid)}
        case ev.DepotPlaced(seat, city):
            return {"type": "depot", "seat": seat, "city": city}
        case ev.Stored(seat, warehouse, card):
            return {"type": "store", "seat": seat, "warehouse": warehouse, "card": card.word}
        case ev.Collected(seat, warehouse, cards):
            return {"type": "collect", "seat": seat, "warehouse": warehouse, "cards": _cards(cards)}
        case ev.Restocked(seat, size):
            return {"type": "restock", "seat": seat, "count": size}
        case ev.Withdrew(seat):
            return {"type": "withdraw", "seat": seat}
        case ev.Passed(seat):
            return {"type": "pass", "seat": seat}
    return None

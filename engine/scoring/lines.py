"""A seat's score as lines, which text, pictures and game files all walk."""

from collections.abc import Callable
from enum import StrEnum

from msgspec import Struct

from engine.scoring.final import PlayerScore, Result
from engine.setup import Setup
from engine.views import PublicView


class ScoreKind(StrEnum):
    ROUTES = "routes"
    TICKETS = "tickets"
    STATIONS = "stations"
    LONGEST_PATH = "longest_path"
    MOST_TICKETS = "most_tickets"
    MANDALAS = "mandalas"
    ATTRACTIONS = "attractions"
    DISTRICTS = "districts"
    MOST_CITIES = "most_cities"
    MOST_DEPOTS = "most_depots"

    @property
    def is_bonus(self) -> bool:
        return self not in (ScoreKind.ROUTES, ScoreKind.TICKETS, ScoreKind.STATIONS)


class ScoreLine(Struct, frozen=True):
    kind: ScoreKind
    count: int
    """What the points are for: routes claimed, tickets completed, stations unbuilt, trains in the path…"""
    points: int
    out_of: int | None = None
    """The tickets held, on the line for tickets."""
    piece: str = "train"
    """What a path is counted in: the board's `Rules.piece`."""


class _Source(Struct, frozen=True):
    in_play: Callable[[Setup], object]
    count: Callable[[PublicView, int, PlayerScore], int]
    points: Callable[[PlayerScore], int]


# In the order shown. A new way to score is one more entry, and its words in engine/words/score.py.
_SOURCES = {
    ScoreKind.ROUTES: _Source(
        in_play=lambda setup: True,
        count=lambda public, seat, score: len(public.players[seat].routes),
        points=lambda score: score.route_points,
    ),
    ScoreKind.TICKETS: _Source(
        in_play=lambda setup: True,
        count=lambda public, seat, score: score.completed,
        points=lambda score: score.ticket_points,
    ),
    ScoreKind.STATIONS: _Source(
        in_play=lambda setup: setup.board.rules.stations,
        count=lambda public, seat, score: public.board.rules.stations - len(score.loans),
        points=lambda score: score.station_points,
    ),
    ScoreKind.LONGEST_PATH: _Source(
        in_play=lambda setup: setup.deck.longest_path,
        count=lambda public, seat, score: score.longest_path,
        points=lambda score: score.path_bonus,
    ),
    ScoreKind.MOST_TICKETS: _Source(
        in_play=lambda setup: setup.deck.most_tickets,
        count=lambda public, seat, score: score.completed,
        points=lambda score: score.most_tickets_bonus,
    ),
    ScoreKind.MANDALAS: _Source(
        in_play=lambda setup: setup.deck.mandala,
        count=lambda public, seat, score: score.mandalas,
        points=lambda score: score.mandala_bonus,
    ),
    ScoreKind.ATTRACTIONS: _Source(
        in_play=lambda setup: setup.board.attractions,
        count=lambda public, seat, score: len(score.attractions),
        points=lambda score: score.attraction_points,
    ),
    ScoreKind.DISTRICTS: _Source(
        in_play=lambda setup: setup.board.districts,
        count=lambda public, seat, score: len(score.districts),
        points=lambda score: sum(score.districts),
    ),
    ScoreKind.MOST_CITIES: _Source(
        in_play=lambda setup: setup.deck.most_cities,
        count=lambda public, seat, score: score.network_cities,
        points=lambda score: score.most_cities_bonus,
    ),
    ScoreKind.MOST_DEPOTS: _Source(
        in_play=lambda setup: setup.has_depots,
        count=lambda public, seat, score: score.depots_left,
        points=lambda score: score.most_depots_bonus,
    ),
}


def kinds_in_play(setup: Setup) -> tuple[ScoreKind, ...]:
    return tuple(kind for kind, source in _SOURCES.items() if source.in_play(setup))


def score_lines(public: PublicView, result: Result, seat: int) -> tuple[ScoreLine, ...]:
    """A line for each way to score under this game's rules. Their points add up to the seat's total."""
    score = result.players[seat]
    return tuple(
        ScoreLine(
            kind,
            _SOURCES[kind].count(public, seat, score),
            _SOURCES[kind].points(score),
            len(score.tickets) if kind is ScoreKind.TICKETS else None,
            public.board.rules.piece,
        )
        for kind in kinds_in_play(public.setup)
    )


def points_by_kind(score: PlayerScore) -> dict[ScoreKind, int]:
    """Every kind's points, with 0 for those that are not in play."""
    return {kind: source.points(score) for kind, source in _SOURCES.items()}

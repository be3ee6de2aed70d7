"""The track that some tickets need, grown one way at a time."""

from engine.ai.planning.graph import FAR, Goal, Search, Trail
from engine.ai.planning.seat_graph import SeatGraph
from engine.bits import mask_of
from engine.boards.board import Ticket


class Network:
    """The links to claim and the stations to build for some of the tickets."""

    def __init__(self, seat_graph: SeatGraph) -> None:
        self.seat_graph = seat_graph
        self.links = 0
        self.serves: dict[int, Ticket] = {}
        """For each link to claim or borrow, the first ticket that wanted it."""
        self.borrowed: list[int] = []
        self.stations: list[tuple[int, int]] = []
        """Each new station's city, and the link it borrows."""
        self.trains = 0
        self.most_trains = seat_graph.trains
        self.cost = 0.0
        self.gain = 0.0
        """The points it adds to the tickets and their bonuses."""
        self.order: list[int] = []
        """The links to claim, those with the least choice of colour first."""
        self.trail = seat_graph.trail
        self._tails: dict[int, Trail] = {}

    def join(self, goal: Goal, costs: list[float]) -> bool:
        """Add a ticket's cheapest way if trains and stations allow. Its links become free in `costs`."""
        one_target = len(goal.targets) == 1
        for _ in range(3):
            search = Search(self.seat_graph.graph, costs, goal.origins, goal.target_mask if one_target else 0)
            distance = search.distance
            ranked = sorted([(distance[city] - value, city) for city, value in goal.targets])
            ways = [search.way_to(city) for _, city in ranked if distance[city] < FAR]
            way = next((way for way in ways if self._fits(way)), None)
            if way is None:
                return False
            if self.add(way, goal.ticket, costs):
                return True
            costs[self._to_borrow(way)[-1]] = FAR
        return False

    def add(self, way: list[int], ticket: Ticket, costs: list[float]) -> bool:
        seat_graph = self.seat_graph
        if not self._fits(way):
            return False
        if loans := self._to_borrow(way):
            stations = seat_graph.new_stations(self.borrowed + loans)
            if stations is None:
                return False
            self.borrowed, self.stations = self.borrowed + loans, stations
        for link in way:
            if link not in self.serves and not seat_graph.own >> link & 1:
                self.serves[link] = ticket
                self.cost += costs[link]
                costs[link] = 0.0
                if seat_graph.options[link]:
                    self.links |= 1 << link
                    self.trains += seat_graph.takes[link]
        return True

    def copy(self) -> "Network":
        twin = Network(self.seat_graph)
        twin.links, twin.trains, twin.cost = self.links, self.trains, self.cost
        twin.serves, twin.borrowed, twin.stations = dict(self.serves), self.borrowed, self.stations
        return twin

    def parts(self) -> list[int]:
        return self.seat_graph.graph.parts(self.seat_graph.own | self.links | mask_of(self.borrowed))

    def tail(self, city: int) -> Trail:
        """The track that the trail would gain by reaching `city`."""
        if city not in self._tails:
            seat_graph = self.seat_graph
            unused = (seat_graph.own | self.links) ^ self.trail.links
            self._tails[city] = seat_graph.graph.trail_from(city, unused, seat_graph.lengths)
        return self._tails[city]

    def _fits(self, way: list[int]) -> bool:
        seat_graph, trains = self.seat_graph, self.trains
        for link in way:
            if seat_graph.options[link] and link not in self.serves:
                trains += seat_graph.takes[link]
        return trains <= self.most_trains

    def _to_borrow(self, way: list[int]) -> list[int]:
        seat_graph = self.seat_graph
        return [
            k for k in way if k in seat_graph.lendable and not seat_graph.options[k] and k not in self.serves
        ]

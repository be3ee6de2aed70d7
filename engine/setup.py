"""The choices made before a game: board, ticket deck, house rules and variants."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from engine.boards.board import Board, Deck, Ticket
from engine.boards.catalog import BoardError, load_board
from engine.boards.names import fold
from engine.cards import ALL_CARDS

FULL_SIZE_TRAINS = 40


class HouseRule(StrEnum):
    BLIND_LOCOMOTIVE_ENDS_DRAW = "blind_locomotive_ends_draw"
    TUNNELS_IGNORE_LOCOMOTIVES = "tunnels_ignore_locomotives"
    MIXED_STATION_CARDS = "mixed_station_cards"

    def matters_on(self, board: Board) -> bool:
        if self is HouseRule.TUNNELS_IGNORE_LOCOMOTIVES:
            return board.has_tunnels
        return self is not HouseRule.MIXED_STATION_CARDS or board.rules.stations > 0


class Variant(StrEnum):
    DEPOTS = "depots"

    def fits(self, board: Board) -> bool:
        """Warehouses & Depots needs a full-size board, with a city for everyone's first depot."""
        rules, cities = board.rules, sum(not city.country for city in board.cities.values())
        whole_deck = sum(board.train_cards) >= sum(ALL_CARDS)
        return whole_deck and rules.trains >= FULL_SIZE_TRAINS and cities >= rules.max_players


class Setup(Struct, frozen=True):
    board: Board
    deck_name: str
    house_rules: frozenset[HouseRule] = frozenset()
    variants: frozenset[Variant] = frozenset()

    @property
    def has_depots(self) -> bool:
        return Variant.DEPOTS in self.variants

    @property
    def deck(self) -> Deck:
        return self.board.decks[self.deck_name]

    @property
    def tickets(self) -> tuple[Ticket, ...]:
        return self.board.tickets[self.deck_name]


def make_setup(
    board: str, deck: str | None = None, house_rules: Iterable[str] = (), variants: Iterable[str] = ()
) -> Setup:
    """The setup with these names, whatever their case. Raises `BoardError` for one it does not know."""
    loaded = load_board(board)
    deck_name = _pick(deck, loaded.decks, f"{loaded.key} deck") if deck else next(iter(loaded.decks))
    rules = frozenset(HouseRule(_pick(rule, HouseRule, "house rule")) for rule in house_rules)
    chosen = frozenset(Variant(_pick(variant, Variant, "variant")) for variant in variants)
    for variant in chosen:
        if not variant.fits(loaded):
            raise BoardError(f"the {variant} variant needs a full-size board, and {loaded.name} is not one")
    return Setup(loaded, deck_name, rules, chosen)


def check_player_count(board: Board, players: int) -> None:
    low, high = board.rules.min_players, board.rules.max_players
    if not low <= players <= high:
        raise BoardError(f"{board.key} takes {low} to {high} players, not {players}")


def _pick(typed: str, names: Iterable[str], kind: str) -> str:
    known = {fold(name): name for name in names}
    if fold(typed) not in known:
        raise BoardError(f"unknown {kind} {typed!r}; choose from {', '.join(known.values())}")
    return known[fold(typed)]

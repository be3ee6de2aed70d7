"""Reads a board's folder, and names the file, row and cause of every fault in it."""

from collections.abc import Mapping, Sequence
from importlib.resources.abc import Traversable

from engine.boards.board import Board, City, Ticket
from engine.boards.design import Design, Link, Manifest, assemble
from engine.boards.faults import BoardError, Findings
from engine.boards.manifest import (
    MANIFEST,
    Options,
    check_deck_name,
    completed,
    faults_in,
    read_options,
    title_of,
)
from engine.boards.names import fold
from engine.boards.rows import (
    CITIES,
    COLUMNS,
    MOST_ROWS,
    ROUTES,
    TICKETS,
    CheckName,
    Names,
    TicketRow,
    fitted,
    read_cities,
    read_links,
    read_tickets,
)
from engine.boards.scale import Distances
from engine.boards.sheets import Sheet, parts, read_sheet

__all__ = ["MANIFEST", "BoardError", "read_board", "read_design"]


def read_board(folder: Traversable) -> Board:
    return assemble(read_design(folder, Findings(folder.name)), folder.name, folder)


def read_design(
    folder: Traversable, findings: Findings, check_name: CheckName | None = None, scenery: str = ""
) -> Design:
    """Raises `BoardError` with every fault, those already in `findings` too."""
    options = read_options(folder, findings)
    sheets = {file: _sheet(folder, file, findings) for file in COLUMNS}
    cities = read_cities(sheets[CITIES], findings, check_name)
    links = read_links(sheets[ROUTES], Names.of_cities(cities.values()), findings)
    tickets = read_tickets(sheets[TICKETS], Names.of_cities(cities.values(), countries=True), findings)
    decks = _sort_into_decks(sheets[TICKETS], tickets, options, findings)
    _check_every_city_has_a_route(cities, sheets[ROUTES], findings)
    needs = _trains_needed(tickets, list(cities.values()), links, findings)
    _check_geography_has_places(folder, sheets[CITIES], findings)

    placed = fitted(cities.values())
    defaults = {
        "title": title_of(folder.name) or "Board",
        "description": f"{len(cities)} cities and {len(links)} routes.",
        "upright": (not options or placed != list(cities.values())) and _is_tall(placed),
    }
    piles = {name: sum(row.copies for row in rows) for name, rows in decks.items()}
    manifest = completed(options, defaults, links, piles, max(needs.values(), default=0))
    design = Design(
        manifest, placed, links, {name: _pile(manifest, name, decks[name]) for name in decks}, scenery
    )
    if not findings.has_faults(MANIFEST):
        known = {file: not findings.has_faults(file) for file in (ROUTES, TICKETS)}
        board = assemble(design, folder.name)
        for fault in faults_in(board, routes_known=known[ROUTES], tickets_known=known[TICKETS]):
            findings.fault(MANIFEST if options else TICKETS, None, fault)
    findings.raise_faults()
    _note_what_is_idle(manifest, tickets, needs, findings)
    return design


def _sheet(folder: Traversable, file: str, findings: Findings) -> Sheet:
    sheet = read_sheet(folder, file, COLUMNS[file], findings)
    if len(sheet.rows) <= MOST_ROWS[file]:
        return sheet
    cause = f"there are {len(sheet.rows)} {file.removesuffix('.csv')}, and the limit is {MOST_ROWS[file]}"
    findings.fault(file, list(sheet.rows)[MOST_ROWS[file]], cause)
    return Sheet({})


def _sort_into_decks(
    sheet: Sheet, tickets: Sequence[TicketRow], options: Options, findings: Findings
) -> dict[str, list[TicketRow]]:
    """The decks are those of board.toml, else those that the tickets name, else one."""
    decks: dict[str, list[TicketRow]] = {name: [] for name in options.get("decks", ())}
    for name in decks:
        with findings.blaming(MANIFEST):
            check_deck_name(name)
    if not sheet.uses("decks"):
        return {name: list(tickets) for name in decks or ["base"]}
    spellings = {fold(name): name for name in decks}
    by_number = {ticket.number: ticket for ticket in tickets}
    for number, row in sheet.rows.items():
        if not parts(row["decks"]):
            findings.fault(TICKETS, number, "the ticket is in no deck")
        for cell in parts(row["decks"]):
            with findings.blaming(TICKETS, number):
                if not options.get("decks"):
                    check_deck_name(cell)
                    spellings.setdefault(fold(cell), cell)
                pile = decks.setdefault(Names("deck", spellings).find(cell), [])
                if number in by_number and by_number[number] not in pile[-1:]:
                    pile.append(by_number[number])
    return decks or {"base": []}


def _pile(manifest: Manifest, name: str, rows: Sequence[TicketRow]) -> list[Ticket]:
    deck, pile = manifest.decks[name], []
    for row in rows:
        values = row.revised_values if deck.revised_points else row.values
        pile += [Ticket(row.origin, row.targets, values, row.long and deck.deal_long > 0)] * row.copies
    return pile


def _check_every_city_has_a_route(cities: Mapping[int, City], routes: Sheet, findings: Findings) -> None:
    """This is also what catches a row of totals."""
    named = {fold(row[end]) for row in routes.rows.values() for end in "ab"}
    for number, city in cities.items():
        if named and named.isdisjoint(map(fold, (city.name, *city.aliases))):
            findings.fault(CITIES, number, f"no route in {ROUTES} reaches {city.name}")


def _check_geography_has_places(folder: Traversable, cities: Sheet, findings: Findings) -> None:
    if cities.rows and not cities.uses("lat") and (folder / "geography.geojson").is_file():
        findings.fault(CITIES, None, "geography.geojson cannot be placed without the columns lat and lon")


def _trains_needed(
    tickets: Sequence[TicketRow], cities: Sequence[City], links: Sequence[Link], findings: Findings
) -> dict[int, int]:
    """For each ticket, by row."""
    if findings.has_faults(ROUTES) or not cities:
        return {}

    def at(*places: str) -> list[str]:
        return [city.name for city in cities if city.name in places or city.country in places]

    distances, needs = Distances(links), {}
    for ticket in tickets:
        trains = distances.between(at(ticket.origin), at(*ticket.targets))
        if trains is None:
            cause = f"no routes lead from {ticket.origin} to {' or '.join(ticket.targets)}"
            findings.fault(TICKETS, ticket.number, cause)
        else:
            needs[ticket.number] = trains
    return needs


def _is_tall(cities: Sequence[City]) -> bool:
    xs, ys = [city.x for city in cities], [city.y for city in cities]
    return bool(cities) and max(ys) - min(ys) > 1.1 * (max(xs) - min(xs))


def _note_what_is_idle(
    manifest: Manifest, tickets: Sequence[TicketRow], needs: Mapping[int, int], findings: Findings
) -> None:
    decks, trains = manifest.decks.values(), manifest.rules.trains
    if any(row.long for row in tickets) and not any(deck.deal_long for deck in decks):
        findings.note(
            TICKETS, None, f"long tickets are dealt like the rest, as no deck in {MANIFEST} has deal_long"
        )
    if any(row.revised_values != row.values for row in tickets) and not any(d.revised_points for d in decks):
        findings.note(TICKETS, None, f"revised_points is not used, as no deck in {MANIFEST} asks for it")
    for number, needed in needs.items():
        if needed > trains:
            findings.note(TICKETS, number, f"the ticket needs {needed} trains, and a player has {trains}")

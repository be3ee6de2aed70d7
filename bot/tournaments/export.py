"""The results as CSV files that a spreadsheet opens without running anything in them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence

from bot.tournaments.model import Tournament
from bot.tournaments.standings import points_for, standings, walkovers

_FORMULA = ("=", "+", "-", "@")
# Where a spreadsheet splits lines at semicolons, it ignores quotes that began in the middle of its cell.
_AFTER_SEMICOLON = re.compile(r"""(?<=;)(?=[\s"]*[=+\-@＝＋－＠])""")

Cell = str | int | float | None


def standings_csv(tournament: Tournament) -> bytes:
    header = ("rank", "entrant", "name", "points", "opponents_points", "margin", "games", "wins")
    unplayed = walkovers(tournament)
    rows: list[Sequence[Cell]] = [(*header, "walkovers", "status")]
    for row in standings(tournament):
        entrant = tournament.entrants[row.entrant]
        figures = (row.points, round(float(row.opponents), 2), row.margin, row.games, row.wins)
        rows.append(
            (row.rank, row.entrant + 1, entrant.name, *figures, unplayed[row.entrant], entrant.presence)
        )
    return _written(rows)


def games_csv(tournament: Tournament) -> bytes:
    rows: list[Sequence[Cell]] = [
        ("round", "table", "seat", "entrant", "name", "place", "score", "points", "note")
    ]
    for match in tournament.matches:
        final = tournament.is_final(match.round)
        for seat, (entrant, placing) in enumerate(zip(match.entrants, match.placings or (), strict=False), 1):
            notes = {
                "final": final,
                "bye": match.is_bye,
                "forfeit": placing.rank is None,
                "corrected": match.corrected,
            }
            points = None if final else points_for(placing.rank, len(match.entrants))
            who = (seat, entrant + 1, tournament.entrants[entrant].name)
            note = " ".join(word for word, applies in notes.items() if applies)
            rows.append((match.round, match.number, *who, placing.rank, placing.score, points, note))
    return _written(rows)


def _written(rows: Iterable[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    # Without the byte-order mark, Excel misreads accents.
    return text.getvalue().encode("utf-8-sig")


def _inert(text: str) -> str:
    """An apostrophe keeps what looks like a formula as text."""
    text = _AFTER_SEMICOLON.sub("'", " ".join(text.split()))
    return f"'{text}" if unicodedata.normalize("NFKC", text).startswith(_FORMULA) else text

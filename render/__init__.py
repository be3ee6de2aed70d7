"""Views in, pictures out. Every function is pure and safe to call from any thread."""

import engine  # noqa: F401  It installs the table of moves, which must come before any module below.
from render.drawing.cards import card_emoji
from render.drawing.symbols import CARD_SYMBOLS, PLAYER_MARKERS
from render.encoding import Picture
from render.map.layout import LayoutError
from render.nameplate import Nameplate
from render.pictures.board import board_picture, preview_picture
from render.pictures.chart import score_chart
from render.pictures.replay import replay_picture
from render.pictures.results import results_picture
from render.pictures.review import chance_chart, decision_picture
from render.pictures.seat import seat_picture, seat_picture_key
from render.pictures.standings import StandingsRow, standings_picture
from render.pictures.tunnel import tunnel_picture
from render.pictures.zoom import zoom_picture
from render.saving import save_picture

__all__ = [
    "CARD_SYMBOLS",
    "PLAYER_MARKERS",
    "LayoutError",
    "Nameplate",
    "Picture",
    "StandingsRow",
    "board_picture",
    "card_emoji",
    "chance_chart",
    "decision_picture",
    "preview_picture",
    "replay_picture",
    "results_picture",
    "save_picture",
    "score_chart",
    "seat_picture",
    "seat_picture_key",
    "standings_picture",
    "tunnel_picture",
    "zoom_picture",
]

"""Views in, pictures out. Every function is pure and safe to call from any thread."""

from render.board import board_picture, preview_picture
from render.cards import card_emoji
from render.chart import score_chart
from render.layout import LayoutError
from render.nameplate import Nameplate
from render.picture import Picture, save_picture
from render.replay import replay_picture
from render.results import results_picture
from render.seat import seat_picture
from render.symbols import CARD_SYMBOLS, PLAYER_MARKERS
from render.tunnel import tunnel_picture
from render.zoom import zoom_picture

__all__ = [
    "CARD_SYMBOLS",
    "PLAYER_MARKERS",
    "LayoutError",
    "Nameplate",
    "Picture",
    "board_picture",
    "card_emoji",
    "preview_picture",
    "replay_picture",
    "results_picture",
    "save_picture",
    "score_chart",
    "seat_picture",
    "tunnel_picture",
    "zoom_picture",
]

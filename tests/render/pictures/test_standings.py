"""The standings picture."""

import io

from PIL import Image

from render import StandingsRow, standings_picture
from render.drawing import lettering

PHONE = 330
NAMES = ["W" * 32, "田中太郎", "\u202eevil", "🚂🚂", "=1+1", "Z̸̢̛͓a̷l̶g̵o̴"]


def rows(first=1):
    return [StandingsRow(first + n, name, n + 1, 1512, 756.25, -1200) for n, name in enumerate(NAMES)]


def test_every_name_is_drawn_or_stood_in_for_and_no_figure_is_cut(lettered):
    picture = standings_picture("東京", "Round 2 of 5", rows(123), "123 to 128 of 128")
    assert {"Standings", "Player 2", "evil", "Player 4", "=1+1", "Zalgo", "128", "−1200"} <= set(lettered)
    assert "124. 田中太郎, 1512 points." in picture.alt
    assert "\u202e" not in picture.alt


def test_at_phone_width_no_lettering_is_under_ten_pixels(monkeypatch):
    sizes, line = {}, lettering._line

    def record(text, size, face):
        sizes[text] = size
        return line(text, size, face)

    monkeypatch.setattr(lettering, "_line", record)
    lettering._inked.cache_clear()
    width, _ = Image.open(io.BytesIO(standings_picture("Cup", "The final", rows()).data)).size
    assert min(sizes.values()) * PHONE / width >= 10

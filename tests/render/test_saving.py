"""Saving a picture in the format that a file name asks for."""

from io import BytesIO

import pytest
from PIL import Image

from render import Picture, save_picture


@pytest.fixture
def animation():
    first, second = (Image.new("RGB", (40, 30), color) for color in ("red", "blue"))
    buffer = BytesIO()
    first.save(buffer, "GIF", save_all=True, append_images=[second], duration=[400, 5000])
    return Picture(buffer.getvalue(), "replay.gif", "")


@pytest.mark.parametrize(
    ("name", "kind", "frames"),
    [("a.png", "PNG", 1), ("a.JPG", "JPEG", 1), ("a.webp", "WEBP", 2), ("a.gif", "GIF", 2)],
)
def test_the_suffix_decides_the_format_and_a_still_keeps_the_last_frame(
    animation, tmp_path, name, kind, frames
):
    save_picture(animation, tmp_path / name)
    with Image.open(tmp_path / name) as image:
        assert (image.format, getattr(image, "n_frames", 1)) == (kind, frames)
        image.seek(frames - 1)
        assert image.convert("RGB").getpixel((5, 5)) == pytest.approx((0, 0, 255), abs=2)
        assert frames == 1 or image.info["duration"] == 5000


def test_a_picture_already_in_the_format_is_written_untouched(animation, tmp_path):
    save_picture(animation, tmp_path / "a.gif")
    assert (tmp_path / "a.gif").read_bytes() == animation.data


def test_an_unknown_suffix_is_refused_and_nothing_is_written(animation, tmp_path):
    with pytest.raises(ValueError, match=r"a\.svg; end it with \.png"):
        save_picture(animation, tmp_path / "a.svg")
    assert list(tmp_path.iterdir()) == []

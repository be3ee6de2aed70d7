"""Reads a picture back from its pixels."""

import math
from io import BytesIO

from PIL import Image, ImageChops

from engine.boards.catalog import load_board
from render.map.layout import layout_of
from scripts.baking.sample_game import PLATES

EUROPE = load_board("europe")
TWO = PLATES[:2]


def opened(picture):
    return Image.open(BytesIO(picture.data))


def shows(image, point, color):
    """Whether a pixel is the colour, allowing for JPEG."""
    return math.dist(image.getpixel((round(point[0]), round(point[1]))), color) < 42


def area(image, color):
    gaps = ImageChops.difference(image.convert("RGB"), Image.new("RGB", image.size, color)).split()
    return sum(ImageChops.lighter(ImageChops.lighter(*gaps[:2]), gaps[2]).histogram()[:24])


def on_track(board, which, offset=0):
    """A point in a route's first space, clear of its symbol."""
    track = layout_of(board).tracks[which.key]
    return track.curve.at(track.start + 8, offset)


def on_pin(city):
    x, y = layout_of(EUROPE).cities[city]
    return x, y + 13

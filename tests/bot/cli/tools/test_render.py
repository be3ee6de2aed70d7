"""`ttr render`."""

import json
from pathlib import Path

import pytest
from PIL import Image

from bot.cli.tools.render import seat_colors
from engine.gamefile.writer import record, write_game_file
from tests.support.positions import Seat, position
from tests.support.terminal import ttr, ttr_refuses

SAMPLE = Path(__file__).parents[3] / "fixtures" / "europe-stations.json"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def short_game(tmp_path):
    game = position(Seat(), Seat(), board="europe", top="2 pink, 2 blue")
    game.draw_two()
    game.draw_two()
    game.claim("Dieppe/Paris", "pink")
    game.claim("Berlin/Essen", "2 blue")
    (tmp_path / "short.json").write_bytes(write_game_file(record(game.state, ["Ann", "Bob"], game.events)))
    return tmp_path / "short.json"


def described(path):
    with Image.open(path) as image:
        return image.format, getattr(image, "n_frames", 1)


def test_the_picture_is_named_after_the_file_unless_told():
    assert ttr("render", SAMPLE) == "europe-stations.png\n"
    assert described("europe-stations.png") == ("PNG", 1)


def test_the_ending_picks_the_format_and_results_are_another_picture():
    ttr("render", SAMPLE, "-o", "board.JPG")
    ttr("render", SAMPLE, "-o", "results.jpg", "--results")
    assert described("board.JPG") == described("results.jpg") == ("JPEG", 1)
    assert Path("board.JPG").read_bytes() != Path("results.jpg").read_bytes()


def test_a_replay_has_the_start_each_claim_and_the_end(short_game):
    assert ttr("render", short_game, "--replay") == "short.gif\n"
    assert described("short.gif") == ("GIF", 4)


def test_nothing_is_drawn_that_the_file_does_not_say(short_game, monkeypatch):
    written = []
    monkeypatch.setattr(
        "render.pictures.legend.write", lambda _, __, text, *a, **k: written.append(text) or 0
    )
    monkeypatch.setattr("render.pictures.board.draw_row", lambda *_: written.append("the row"))
    ttr("render", SAMPLE, "-o", "board.jpg")
    assert {"trains", "tickets"} <= set(written)
    assert not {"the row", "cards", "Deck", "Discards", "Tickets", "GAME OVER"} & set(written)
    ttr("render", short_game, "-o", "board.jpg")
    assert "the row" in written
    assert "Deck" not in written


def test_faulty_events_stop_only_the_replay(short_game):
    document = json.loads(short_game.read_bytes())
    document["events"][0]["card"] = "teal"
    short_game.write_text(json.dumps(document))
    assert ttr_refuses("render", short_game, "--replay").endswith("events[0].card: unknown card 'teal'")
    assert ttr("render", short_game, "-o", "board.jpg") == "board.jpg\n"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--replay"], "no events to replay"),
        (["--replay", "--results"], "choose one of --replay and --results"),
        (["-o", "board.txt"], "cannot write board.txt: its name must end in .png, .jpg, .jpeg or .webp"),
        (["-o", "nowhere/board.jpg"], "No such file or directory"),
    ],
)
def test_what_cannot_be_drawn_or_saved_is_refused_and_nothing_is_written(options, cause):
    assert cause in ttr_refuses("render", SAMPLE, *options)
    assert list(Path().iterdir()) == []


def test_a_replay_is_not_saved_as_a_still(short_game):
    assert ttr_refuses("render", short_game, "--replay", "-o", "game.png").endswith("end in .gif or .webp")


@pytest.mark.parametrize(
    ("names", "colors"),
    [
        (["Ann", "Bob"], ["blue", "red"]),
        (["Ann", " BLUE", "Black"], ["red", "blue", "black"]),
        (["Red"] * 5, ["red", "blue", "green", "yellow", "black"]),
    ],
)
def test_a_player_named_after_a_colour_gets_it(names, colors):
    assert seat_colors(names) == colors

"""`ttr review`."""

import json

import pytest

from engine.ai.review import making
from engine.gamefile.writer import record, write_game_file
from tests.support.playouts import whole_game
from tests.support.reviewed import played, reviewed
from tests.support.terminal import ttr, ttr_refuses


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "game.json"
    path.write_bytes(write_game_file(played()))
    return path


def test_it_prints_words_or_json(file, monkeypatch):
    review = reviewed()
    monkeypatch.setattr(making, "review", lambda *_: review)
    told = json.loads(ttr("review", file, "--seat", 0, "--json"))
    assert [moment["cost"] for moment in told["moments"]] == [moment.cost for moment in review.moments]
    assert all(moment["turn"] % 2 == 1 and moment["played"] != moment["better"] for moment in told["moments"])
    assert told["facts"][0] in ttr("review", file, "--seat", 0)


def test_it_refuses_what_it_cannot_review(file, monkeypatch):
    assert "from 0 to 1" in ttr_refuses("review", file, "--seat", 2)
    whole = json.loads(file.read_bytes())
    file.write_text(json.dumps(whole | {"events": []}))
    assert "no events" in ttr_refuses("review", file, "--seat", 0)
    file.write_text(json.dumps(whole | {"events": whole["events"][:40]}))
    assert "never claims" in ttr_refuses("review", file, "--seat", 0)
    states, events = whole_game("usa")
    course = making.reviewable(record(states[-1], "ab", events))
    stopped = record(course.after[20], "ab", events[: course.steps_of(21)[0].events_before])
    file.write_bytes(write_game_file(stopped))
    assert "unfinished" in ttr_refuses("review", file, "--seat", 0)
    monkeypatch.setattr(making, "supports", lambda _: False)
    assert "too large" in ttr_refuses("review", file, "--seat", 0)

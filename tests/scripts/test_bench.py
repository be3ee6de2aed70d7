"""`scripts/bench.py`: a benchmark's arguments are its flags, and an empty sample is no crash."""

import json

import pytest

from scripts import bench
from scripts.benchmarks import load
from scripts.benchmarks.crowd import milliseconds, ratio


@pytest.fixture
def command(monkeypatch):
    def run(tables=200, calm_seconds=40.0):
        return {"tables": tables, "calm_seconds": calm_seconds}

    def main(*arguments):
        monkeypatch.setattr("sys.argv", ["bench.py", *arguments])
        bench.main()

    monkeypatch.setattr(load, "run", run)
    monkeypatch.setattr("sys.path", list(bench.sys.path))
    return main


def test_flags_reach_the_benchmark(command, capsys):
    command("load", "--calm-seconds", "1.5", "--json")
    assert json.loads(capsys.readouterr().out) == {"tables": 200, "calm_seconds": 1.5}


@pytest.mark.parametrize("flags", [("--tables", "many"), ("--kills", "3")])
def test_a_wrong_flag_is_refused_by_name(command, capsys, flags):
    with pytest.raises(SystemExit, match="2"):
        command("load", *flags)
    assert flags[0] in capsys.readouterr().err


def test_an_empty_sample_gives_no_figure():
    assert (milliseconds([], 99), ratio(5, 0)) == (None, None)
    assert [milliseconds([0.003, 0.001, 0.002, 0.1], rank) for rank in (50, 95)] == [2, 100]

"""Runs one benchmark from scripts/benchmarks/: `uv run python scripts/bench.py NAME [--json]`.

Each argument of a benchmark's `run` is a flag, which `NAME --help` lists.
"""

import argparse
import importlib
import inspect
import json
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def benchmark_names() -> list[str]:
    """The modules that define `run`, found without importing them."""
    modules = sorted((ROOT / "scripts" / "benchmarks").glob("*.py"))
    return [path.stem for path in modules if re.search(r"^def run\(", path.read_text("utf-8"), re.MULTILINE)]


def table(figures: Mapping[str, object]) -> str:
    rows = list(_rows(figures, ""))
    width = max((len(label) for label, _ in rows), default=0)
    return "\n".join(f"{label:<{width}}  {value}" for label, value in rows)


def _rows(value: object, label: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, list) and any(isinstance(item, Mapping) for item in value):
        value = dict(enumerate(value))
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from _rows(item, f"{label}.{key}" if label else str(key))
    else:
        yield label, str(round(value, 4) if isinstance(value, float) else value)


def _add_flags(parser: argparse.ArgumentParser, run: Callable[..., object]) -> None:
    for name, parameter in inspect.signature(run).parameters.items():
        flag, default = f"--{name.replace('_', '-')}", parameter.default
        if isinstance(default, bool):
            parser.add_argument(flag, action=argparse.BooleanOptionalAction, default=default)
        else:
            parser.add_argument(flag, type=type(default), default=default, help="%(default)s by default")


def main() -> None:
    names = benchmark_names()
    parser = _Parser(description="Run a benchmark and print its figures.", add_help=False, allow_abbrev=False)
    parser.add_argument("name", nargs="?", choices=names, help="leave it out to list the benchmarks")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    name = parser.parse_known_args()[0].name
    parser.add_argument("-h", "--help", action="help", help="show this, with the benchmark's own flags")
    if name is None:
        parser.parse_args()
        print("\n".join(names))
        return
    # Python puts this file's folder on the path, but the benchmarks import from the repository's root.
    sys.path[0] = str(ROOT)
    run = importlib.import_module(f"scripts.benchmarks.{name}").run
    _add_flags(parser, run)
    arguments = parser.parse_args()
    figures = run(**{flag: getattr(arguments, flag) for flag in inspect.signature(run).parameters})
    print(json.dumps(figures) if arguments.json else table(figures))


if __name__ == "__main__":
    main()

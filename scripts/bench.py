"""Runs one benchmark from scripts/benchmarks/: `uv run python scripts/bench.py NAME [--json]`."""

import argparse
import importlib
import json
import re
import sys
from collections.abc import Iterator, Mapping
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


def main() -> None:
    names = benchmark_names()
    parser = _Parser(description="Run a benchmark and print its figures.")
    parser.add_argument("name", nargs="?", choices=names, help="leave it out to list the benchmarks")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    arguments = parser.parse_args()
    if arguments.name is None:
        print("\n".join(names))
        return
    # Python puts this file's folder on the path, but the benchmarks import from the repository's root.
    sys.path[0] = str(ROOT)
    figures = importlib.import_module(f"scripts.benchmarks.{arguments.name}").run()
    print(json.dumps(figures) if arguments.json else table(figures))


if __name__ == "__main__":
    main()

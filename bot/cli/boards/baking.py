"""Checks what a host's picture is made from, and bakes it with its progress shown."""

import hashlib
import json
import shutil
from pathlib import Path

import msgspec
from msgspec.structs import replace
from rich.console import Console
from rich.progress import Progress

from engine.boards.board import Board
from engine.boards.faults import Findings
from engine.boards.names import fold
from render.baking.atlas import ATLAS_FILE, Atlas, read_atlas
from render.baking.bake import lay_out, paint
from render.baking.geography import GEOGRAPHY_FILE, check_geography
from render.baking.network import smaller_size
from render.drawing.lettering import drawable
from render.map.layout import LAYOUT_FILE, Layout, LayoutError, parse_layout


def check_drawable(name: str) -> None:
    if fold(drawable(name)) != fold(name):
        raise ValueError(f"the map cannot show {name!r}: it has Latin, Greek and Cyrillic letters only")


def scenery_digest(folder: Path, findings: Findings) -> str:
    """Of the optional files that only the picture is made from."""
    digest = hashlib.sha256()
    for file in (ATLAS_FILE, GEOGRAPHY_FILE, LAYOUT_FILE):
        if (folder / file).exists():
            with findings.blaming(file):
                data = (folder / file).read_bytes()
                digest.update(data)
                document = json.loads(data)
                if file == GEOGRAPHY_FILE:
                    check_geography(document)
                elif file == ATLAS_FILE:
                    msgspec.convert(document, Atlas)
    return digest.hexdigest()


def bake(source: Path, board: Board, target: Path) -> None:
    atlas = read_atlas(source)
    atlas = replace(atlas, size=atlas.size or smaller_size(board))
    layout = _given_layout(source, board, target)
    console = Console()
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task, stages = bar.add_task("", total=1), set()

        def show(stage: str, done: float) -> None:
            bar.update(task, description=stage, completed=done)
            if stage not in stages and not console.is_terminal:
                print(f"{stage}...", flush=True)
            stages.add(stage)

        layout = layout or lay_out(board, atlas, target, show)
        show("Painting the map", 0.9)
        paint(layout, atlas, source, target)


def _given_layout(source: Path, board: Board, target: Path) -> Layout | None:
    if not (source / LAYOUT_FILE).exists():
        return None
    try:
        layout = parse_layout(board, (source / LAYOUT_FILE).read_bytes())
    except LayoutError as fault:
        print(f"Note: {source.name}/{LAYOUT_FILE} is not used, as it {fault.cause}")
        return None
    shutil.copyfile(source / LAYOUT_FILE, target / LAYOUT_FILE)
    return layout

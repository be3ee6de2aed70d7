"""Each release's import paths, names and signatures still work. `scripts/freeze.py` lists them."""

import subprocess
import sys
from itertools import takewhile
from pathlib import Path
from pkgutil import resolve_name

import msgspec
import pytest

from scripts.freezing.imports import Frozen, members_of, parameters_of

RELEASES = sorted((Path(__file__).parent / "imports").glob("*.jsonl"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
KEEP_THEIR_KEYWORDS = ("engine.ai:choose", "engine.ai.advice:", "render:", "bot.tables.manager:", "bot.app:")


def frozen(release):
    return msgspec.json.Decoder(Frozen).decode_lines(release.read_bytes())


def keeps_its_keywords(path):
    module = path.partition(":")[0]
    top_of_engine = module.startswith("engine.") and not module.startswith("engine.ai")
    return top_of_engine or path.startswith(KEEP_THEIR_KEYWORDS)


def accepts(old, new, *, by_keyword):
    """Whether every call that suited the `old` parameters suits the `new`."""
    old_leading, new_leading = (list(takewhile(lambda p: p[0] != "*", each)) for each in (old, new))
    if len(new_leading) < len(old_leading):
        return False
    for was, now in zip(old_leading, new_leading, strict=False):
        if was.endswith("=") and not now.endswith("="):
            return False
        if by_keyword and was.rstrip("=") != now.rstrip("="):
            return False
    old_rest, new_rest = old[len(old_leading) :], new[len(old_leading) :]
    kept = all(each in new_rest or f"{each}=" in new_rest for each in old_rest)
    return kept and all(each.endswith("=") or each == "*" for each in new_rest if each not in old_rest)


@pytest.mark.parametrize(
    ("new", "accepted"),
    [
        ("a b= * c=", True),
        ("a= b= d= * c= e=", True),
        ("a b * c=", False),
        ("a x= * c=", False),
        ("a b= * c= e", False),
        ("a b=", False),
        ("a * b= c=", False),
    ],
)
def test_the_comparison_refuses_a_signature_that_would_break_a_call(new, accepted):
    assert accepts(["a", "b=", "*", "c="], new.split(), by_keyword=True) is accepted


@each_release
def test_every_name_keeps_its_members_and_arguments(release):
    broken = []
    for old in frozen(release):
        found = resolve_name(old.path)
        if old.members and (lost := set(old.members) - set(members_of(found))):
            broken.append(f"{old.path} lost {lost}")
        if old.parameters is not None:
            new = parameters_of(found)
            if not accepts(old.parameters, new, by_keyword=keeps_its_keywords(old.path)):
                broken.append(f"{old.path} took {old.parameters} and now takes {new}")
    assert broken == []


@each_release
def test_every_path_imports_in_a_new_interpreter(release):
    modules = sorted(old.path for old in frozen(release) if ":" not in old.path)
    code = "\n".join(f"import {module}" for module in modules)
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])


def test_an_old_path_is_the_moved_module_itself():
    from bot.tables.sight import Sight

    import engine.boards.board
    from bot.tables.view import TableView
    from engine import board

    assert board is engine.boards.board
    assert board.__spec__.name == "engine.boards.board"
    assert Sight is TableView


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(AttributeError, match="Nothing"):
        resolve_name("bot.tables.sight:Nothing")
    with pytest.raises(ModuleNotFoundError):
        resolve_name("engine.nothing:Board")

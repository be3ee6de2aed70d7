"""Everything that a player reads is a marked sentence, which a translator will be given."""

import ast
import re

import pytest

from bot.chat import languages
from scripts.translating.extraction import ROOT, template
from tests.support.blots import BLOTTED
from tests.support.crawling import PUBLIC, Crawl

MARKERS = {"say", "say_plural", "mark", "mark_as", "mark_plural"}
# Calls whose text is for the log, a pattern or the programmer.
NOT_FOR_PLAYERS = {
    "log_fault",
    "info",
    "warning",
    "error",
    "exception",
    "log",
    "compile",
    "fullmatch",
    "sub",
    "subn",
    "findall",
    "WorkerError",
    "TypeVar",
    "ParamSpec",
    "format_date",
    "strptime",
}
PROSE = re.compile(r"[A-Za-z]{2,}[,:]? +[A-Za-z]{2,}|^\W*[A-Z][a-z]+\W*$")


def unmarked(source):
    """The literal prose in a module that goes to none of `MARKERS`."""
    tree, excused = ast.parse(source), []
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            excused.append(node.value)
        elif isinstance(node, ast.Call):
            name = getattr(node.func, "attr", getattr(node.func, "id", None))
            if name in MARKERS:
                excused += [arg for arg in node.args[:2] if isinstance(arg, ast.Constant)]
            elif name in NOT_FOR_PLAYERS:
                excused += ast.walk(node)
        for annotation in (getattr(node, "returns", None), getattr(node, "annotation", None)):
            excused += ast.walk(annotation) if annotation else []
    literals = [n for n in ast.walk(tree) if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    return [node.value for node in literals if node not in excused and PROSE.search(node.value)]


@pytest.mark.parametrize("room", ["delivery", "handlers", "input", "outgoing", "screens", "wording"])
def test_no_prose_is_written_outside_a_marker(room):
    found = {
        path.name: unmarked(path.read_text("utf-8")) for path in (ROOT / "bot/chat" / room).rglob("[!_]*.py")
    }
    assert found
    assert {name: texts for name, texts in found.items() if set(texts) - {"2 blind", "cut off"}} == {}


@pytest.mark.parametrize(
    "source",
    [
        'Screen("Not your turn")',
        'Button("Back")',
        'say(f"You have {n} cards")',
        'say("Hello", x="my friend")',
    ],
)
def test_unmarked_prose_is_noticed(source):
    assert unmarked(source)


async def english_left(club, monkeypatch):
    """In a game's first turns. `test_languages.py` plays to the end, in the real catalogs."""
    monkeypatch.setattr(languages, "language_for", lambda _: BLOTTED)
    crawl, alice, bob = Crawl(club), club.person(), club.person()
    await crawl.play(alice, bob, to_the_end=False)
    return {word for reader in (alice, bob, PUBLIC) for word in crawl.words(reader) if word.isascii()}


async def test_a_game_in_a_pseudo_language_leaves_only_names(open_club, monkeypatch):
    async with open_club() as club:
        assert await english_left(club, monkeypatch) == set()
    extracted = {(each.context, each.id[0] if each.pluralizable else each.id) for each in template()}
    assert len(BLOTTED.catalog.asked) > 200
    assert BLOTTED.catalog.asked - extracted == set()


async def test_even_a_lobby_in_english_does_not(open_club):
    async with open_club() as club:
        crawl = Crawl(club)
        await club.lobby(1)
        crawl.look_around()
    assert "tickets" in crawl.words(PUBLIC)

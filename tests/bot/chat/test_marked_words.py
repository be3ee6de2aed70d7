"""Everything that a player reads is a marked sentence, which a translator will be given."""

import ast
import re
from itertools import count
from random import Random

import pytest

from bot.chat import languages
from bot.chat.taps import Tap, Verb
from bot.tables.changes.lobby import COMPUTER_NAMES
from bot.tables.model import DAY
from engine.boards.catalog import load_board
from engine.lesson import load_lesson
from engine.words.language import ENGLISH
from scripts.translating.extraction import ROOT, template
from tests.support import simulator
from tests.support.blots import BLOTTED
from tests.support.club import NAMES
from tests.support.habits import move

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
FINAL = {Verb.LEAVE, Verb.VOTE, Verb.END, Verb.FORGET, Verb.LOBBY_LEAVE, Verb.SET_BOARD, Verb.START}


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


def everything_read(club):
    """Each text that any message now shows, less Discord's tags and addresses."""
    channels = [club.channel.id, *(person.user.dm_channel.id for person in club.people)]
    for person in club.people:
        for message in (m for channel in channels for m in simulator.messages(club.env, channel, person.id)):
            yield from read_on(message)


def read_on(message):
    yield message.content
    yield from (embed.get("description", "") for embed in message.embeds)
    for control in (each for row in message.components for each in row["components"]):
        for part in (control, *control.get("options", ())):
            yield from (part.get(field) or "" for field in ("label", "placeholder", "description"))


async def crawl(club, player, screen, tapped, read):
    """Tap each kind of control that has not been tapped yet, on `screen` and on what it leads to."""
    for control in screen.buttons + screen.menus:
        tap = Tap.parse(control["custom_id"])
        if tap.verb in FINAL or (kind := (tap.verb, len(tap.args))) in tapped:
            continue
        tapped.add(kind)
        values = [Random(1).choice(control["options"])["value"]] if "options" in control else None
        if answer := await player.send(screen, control["custom_id"], values):
            read += read_on(answer.stored)
            await crawl(club, player, answer, tapped, read)


async def english_left(club, language, monkeypatch, *, to_the_end):
    monkeypatch.setattr(languages, "language_for", lambda _: language)
    read = []
    club.unthrottle()
    people = await club.lobby([club.person()], board="europe", pace="async", computers=1)
    alice, bob = *people, club.person()
    await bob.command("join")
    from_lobby = set()
    await crawl(club, alice, club.board, from_lobby, read)
    await alice.command("start")
    for turn in count():
        if not (player := await club.to_move()) or (turn > 5 and not to_the_end):
            break
        if turn in (0, 20):
            await club.wait(2 * DAY)
            for person in (player, alice if player is bob else bob):
                await crawl(club, person, await person.command("hand"), set(), read)
                await person.command("table resume")
                await person.command("join")
        elif turn % 12 == 3:
            for show in ("hint", "plan"):
                read += read_on((await player.command("hand", show=show)).stored)
            await player.command("claim", route="paris nowhere")
        else:
            await move(player)
    for name in ("board", "games", "stats", "leaderboard", "privacy", "forget", "doctor", "settings", "end"):
        await crawl(club, alice, await alice.command(name), {(Verb.REPLAY, 0)}, read)
    for name in ("help", "new"):
        answer = await alice.command(name, dm=True)
        read += read_on(answer.stored)
        await crawl(club, alice, answer, from_lobby, read)
    text = re.sub(r"<[@#:t][^>]*>|<https:[^>]*>|“[^”]*”", " ", " ".join([*read, *everything_read(club)]))
    places = [*load_board("europe").places, *load_lesson().setup.board.places]
    names = " ".join([*places, *NAMES, *COMPUTER_NAMES, alice.user.name, "Club games UTC"])
    return {word for word in re.findall(r"[A-Za-zÀ-ž]{2,}", text) if not re.search(rf"\b{word}", names)}


async def test_a_whole_game_in_a_pseudo_language_leaves_only_names(open_club, monkeypatch):
    async with open_club() as club:
        assert await english_left(club, BLOTTED, monkeypatch, to_the_end=True) == set()
    extracted = {(each.context, each.id[0] if each.pluralizable else each.id) for each in template()}
    assert len(BLOTTED.catalog.asked) > 200
    assert BLOTTED.catalog.asked - extracted == set()


async def test_the_same_game_in_english_does_not(open_club, monkeypatch):
    async with open_club() as club:
        assert "tickets" in await english_left(club, ENGLISH, monkeypatch, to_the_end=False)

"""Who reads which language, and that every installed catalog is whole and fits Discord."""

from datetime import date

import pytest

from bot.chat.outgoing import controls
from bot.chat.user_text import shorten
from bot.tables.person import Person
from engine.words import catalogs
from engine.words.language import Language
from tests.support import simulator
from tests.support.crawling import PUBLIC, Crawl, words_in
from tests.support.events import Event, seat_at_once

TRIO = ("fr", "de", "es")
TABLES = [TRIO, *((code,) * 3 for code in catalogs.codes() if code not in TRIO)]


class Tagged:
    """English, with each sentence's language after it."""

    def __init__(self, code):
        self.tag = f"‹{code}›"

    def singular(self, context, english):
        return english + self.tag

    def plural(self, context, singular, plural, n):
        return plural + self.tag


@pytest.fixture
def _tagged(monkeypatch):
    monkeypatch.setattr(catalogs, "codes", lambda: ("de", "es", "fr"))
    monkeypatch.setattr(catalogs, "source", str.encode)
    monkeypatch.setattr(catalogs, "load", Tagged)


def language_of(message):
    (code,) = [code for code in ("en", *TRIO) if f"‹{code}›" in message.text]
    return code


async def spanish_server(club):
    club.env.backend.edit_guild(club.guild.id, {"preferred_locale": "es-419"})
    await club.env.settle()


@pytest.mark.usefixtures("_tagged")
async def test_private_screens_follow_discord_and_public_ones_the_server(open_club):
    async with open_club() as club:
        await spanish_server(club)
        people = [club.person().speaks(locale) for locale in ("fr", "de", "ko")]
        await club.lobby(people, pace="async")
        assert language_of(club.board) == "es"
        await club.restart()
        await people[0].command("start")
        assert language_of(club.board) == "es"
        assert [language_of(each.dms[-1]) for each in people] == ["fr", "de", "en"]
        assert [language_of(await each.panel()) for each in people] == ["fr", "de", "en"]
        assert language_of(await people[1].command("claim", route="nowhere")) == "de"
        assert "‹de›" in (await people[1].suggestions("new", "deck"))[0]["name"]


@pytest.mark.usefixtures("_tagged")
async def test_a_chosen_language_outlasts_a_restart_until_it_is_given_up_or_forgotten(open_club):
    async with open_club() as club:
        alice, bob = club.person().speaks("de"), club.person()
        assert language_of(await alice.command("settings", language="fr")) == "fr"
        await club.restart()
        await club.game([alice, bob], pace="async")
        assert language_of(alice.dms[-1]) == "fr"
        settings = await alice.command("settings")
        assert language_of(settings) == "fr"
        assert language_of(await alice.choose(settings, "auto")) == "de"
        refused = await alice.send(settings, settings.option("auto")[0]["custom_id"], ["xx"])
        assert "I don't recognise" in refused.text
        await alice.command("settings", language="en")
        await alice.tap(await alice.command("forget"), "Delete")
        assert language_of(await alice.command("privacy")) == "de"
        assert await club.bot.tables.people.get(alice.id) == Person()


@pytest.mark.usefixtures("_tagged")
async def test_a_table_can_differ_from_its_server_and_only_its_players_say_so(open_club):
    async with open_club() as club:
        await spanish_server(club)
        boss = club.person(manager=True)
        await boss.admin("language", language="de")
        alice, bob = await club.lobby(2)
        assert language_of(club.board) == "de"
        await alice.choose(await alice.tap(club.board, "Options"), "fr")
        assert language_of(club.board) == "fr"
        await alice.command("start")
        assert "no seat" in (await boss.command("table language", language="en")).text
        assert language_of(club.board) == "fr"
        await bob.command("table language", language="auto")
        assert language_of(club.board) == "de"


@pytest.mark.usefixtures("_tagged")
async def test_an_event_and_its_tables_speak_its_language(open_club, monkeypatch):
    seat_at_once(monkeypatch)
    async with open_club() as club:
        event = await Event.opened(club, 2, language="de")
        alice, bob = club.person().speaks("fr"), club.person()
        assert language_of(await event.tap(alice, "Sign up")) == "fr"
        await event.command("add", player=bob.member)
        assert "has started" in (await event.start()).text
        (thread,) = event.threads
        assert "‹de›" in thread.name
        assert {language_of(each) for each in club.messages() + club.messages(thread.id) if each.text} == {
            "de"
        }
        # Bob has never tapped anything, so the event's language is the best guess.
        assert [language_of(each.dms[-1]) for each in (alice, bob)] == ["fr", "de"]


def described(node):
    yield node
    for option in node.get("options", ()):
        yield from described(option)


@pytest.mark.usefixtures("_tagged")
@pytest.mark.localised
async def test_commands_keep_their_names_and_are_described_in_each_language(open_club):
    async with open_club() as club:
        parts = [part for command in club.requests.commands for part in described(command)]
    for part in parts:
        assert not part.get("name_localizations")
        assert set(part["description_localizations"]) == {"fr", "de", "es-ES", "es-419"}
    choices = {each["name"]: each["name_localizations"] for part in parts for each in part.get("choices", ())}
    assert choices["3 days"]["de"] == "3 Tage"
    assert choices["Europe"]["fr"] == "Europe‹fr›"


@pytest.mark.localised
async def test_the_commands_fit_discord_in_every_language(open_club):
    async with open_club() as club:
        sizes = [simulator.command_size(command) for command in club.requests.commands]
    assert 4000 < max(sizes) <= 8000


def vocabulary(code):
    """The words of a catalog, and those that Babel adds."""
    language = Language(code)
    texts = [form for forms in language.catalog.forms.values() for form in forms]
    texts += [language.span(n, unit) for n in (1, 2) for unit in ("day", "hour", "minute", "second")]
    texts += [join(["1", last]) for join in (language.all_of, language.one_of) for last in "2io"]
    texts += [language.date(date(2027, month, 1), "MMMMd") for month in range(1, 13)]
    return {word for text in texts for word in words_in(text.format_map(Blanks()))}


class Blanks(dict):
    def __missing__(self, name):
        return " "


@pytest.mark.parametrize("codes", TABLES, ids="-".join)
async def test_a_whole_game_shows_each_reader_only_their_language_and_cuts_no_label(
    open_club, monkeypatch, codes
):
    if missing := set(codes) - set(catalogs.codes()):
        pytest.skip(f"no catalog for {sorted(missing)}")
    cut = set()

    def fitting(text, most):
        if shorten(text, most) != text:
            cut.add(text)
        return shorten(text, most)

    monkeypatch.setattr(controls, "shorten", fitting)
    async with open_club() as club:
        club.env.backend.edit_guild(club.guild.id, {"preferred_locale": codes[2].replace("_", "-")})
        alice, bob = (club.person().speaks(code.replace("_", "-")) for code in codes[:2])
        crawl = Crawl(club)
        await crawl.play(alice, bob)
        assert (await club.table_view()).result
    for reader, code in zip((alice, bob, PUBLIC), codes, strict=True):
        assert len(crawl.words(reader)) > 50
        assert (code, crawl.words(reader) - vocabulary(code)) == (code, set())
    assert cut == set()

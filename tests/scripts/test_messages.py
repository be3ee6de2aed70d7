"""The catalogs are complete, and `scripts/messages.py` notices when one is not."""

import re
from pathlib import Path

import pytest
from babel.messages.catalog import Catalog

from scripts import messages
from scripts.translating import checks, files
from scripts.translating.extraction import marked

SOURCE = """
# Translators: A button.
# At most 9 characters.
say("Play")
say(mark_as("a route", "free"))
say(mark_as("a seat", "free"))
context.say("**{name}** can use `/ttr hand`.", name=name)
say_plural(mark_as("cards", "One red"), "{n} red", n)
say(title)
"""
GOOD = {
    ("Play", None): "Jouer",
    ("free", "a route"): "libre",
    ("free", "a seat"): "vacant",
    ("**{name}** can use `/ttr hand`.", None): "`/ttr hand` est à **{name}**.",
    (("One red", "{n} red"), "cards"): ("{n} rouge", "{n} rouges"),
}
SENTENCE, PLURAL = list(GOOD)[3:]


def sentences():
    catalog = Catalog()
    for message in marked(SOURCE):
        catalog[message.id] = message
    return catalog


def french(entries):
    catalog = files.read(Path("nowhere/fr.po"))
    for (english, context), translated in entries.items():
        catalog.add(english, translated, context=context)
    return catalog


def faults(catalog):
    return {fault.partition(":")[0] for fault in checks.faults(catalog, sentences())}


def test_every_catalog_is_complete_and_sound(capsys):
    status = messages.main(["check"])
    assert (capsys.readouterr().out, status) == ("", 0)


def test_no_french_word_would_have_to_elide_before_a_name():
    """`de Alice` and `la orange` are wrong, and a placeholder can't say how it starts."""
    elides = re.compile(
        r"\b(de|que|le|la) \**\{(player|players|owner|opener|rival|name|by|city|card)\}", re.I
    )
    forms = [
        form for entry in checks.entries(files.read(files.FOLDER / "fr.po")) for form in checks.forms(entry)
    ]
    assert forms
    assert [form for form in forms if elides.search(form)] == []


def test_sentences_are_found_with_their_contexts_and_comments():
    found = list(marked(SOURCE))
    assert [(each.id, each.context) for each in found] == list(GOOD)
    assert found[0].auto_comments == ["A button. At most 9 characters."]
    assert faults(french(GOOD)) == set()


@pytest.mark.parametrize(
    ("entry", "translated", "fault"),
    [
        (SENTENCE, "", "missing"),
        (("Gone", None), "Parti", "stale"),
        (SENTENCE, "`/ttr hand` est à **{nom}**.", "placeholders differ"),
        (SENTENCE, "`/ttr hand` est à **{name.title}**.", "placeholders differ"),
        (SENTENCE, "`/ttr hand` est à **toi**.", "placeholders differ"),
        (SENTENCE, "`/ttr hand` est à **{name**.", "unmatched brace"),
        (SENTENCE, "`/ttr main` est à **{name}**.", "a command differs"),
        (SENTENCE, "`/ttr hand` est à {name}.", "markup differs"),
        (PLURAL, ("{n} rouge", ""), "needs 2 forms"),
        (PLURAL, ("a", "b", "c"), "needs 2 forms"),
        (("Play", None), "Jouer mon tour", "over 9 characters"),
    ],
)
def test_a_fault_is_named(entry, translated, fault):
    assert faults(french(GOOD | {entry: translated})) == {fault}


def test_a_sentence_left_in_english_is_a_fault():
    (sentence,) = marked('say("It is not your turn yet.")')
    assert list(checks.entry_faults(sentence, (sentence.id,), 2)) == ["still in English"]


def test_a_fuzzy_entry_is_a_fault():
    catalog = french(GOOD)
    catalog["Play"].flags.add("fuzzy")
    assert faults(catalog) == {"fuzzy"}


def test_update_starts_a_language_keeps_its_work_and_drops_what_is_stale(tmp_path, monkeypatch):
    monkeypatch.setattr(messages, "template", sentences)
    assert messages.main(["update", "pl"], tmp_path) == 0
    assert files.read(tmp_path / "pl.po").num_plurals == 3
    assert messages.main(["check", "pl"], tmp_path) == 1

    path = tmp_path / "fr.po"
    files.write(path, french(GOOD | {("Gone", None): "Parti"}))
    messages.main(["update"], tmp_path)
    assert messages.main(["check", "fr"], tmp_path) == 0
    once = path.read_bytes()
    messages.main(["update"], tmp_path)
    assert path.read_bytes() == once
    assert b"Date" not in once

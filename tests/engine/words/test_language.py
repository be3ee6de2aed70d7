import pickle
import subprocess
import sys
from datetime import date

import pytest

from engine.words import catalogs
from engine.words.language import ENGLISH, Language, capital, language_for, languages, mark_as

POLISH = Language("pl")
CATALOG = r"""
msgid ""
msgstr ""
"Language: pl\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgctxt "a route"
msgid "free"
msgstr "wolna"

#, fuzzy
msgid "Back"
msgstr "Plecy"

msgid "Play"
msgstr ""

msgid "{n} card"
msgid_plural "{n} cards"
msgstr[0] "{n} karta"
msgstr[1] "{n} karty"
msgstr[2] "{n} kart"
"""


@pytest.fixture
def only_polish(tmp_path, monkeypatch):
    (tmp_path / "pl.po").write_text(CATALOG, "utf-8")
    monkeypatch.setattr(catalogs, "FOLDER", tmp_path)
    monkeypatch.setattr(catalogs, "codes", catalogs.codes.__wrapped__)
    monkeypatch.setattr(catalogs, "load", catalogs.load.__wrapped__)


@pytest.mark.usefixtures("only_polish")
def test_one_file_adds_a_language():
    assert [each.name for each in languages()] == ["English", "Polski"]
    assert [language_for(code) for code in ("pl", "pl-PL", "en-US", "ja", "../pl", None)] == [
        *[POLISH] * 2,
        *[ENGLISH] * 4,
    ]
    assert [POLISH.say_plural("{n} card", "{n} cards", n) for n in (1, 3, 5)] == [
        "1 karta",
        "3 karty",
        "5 kart",
    ]


@pytest.mark.usefixtures("only_polish")
def test_words_are_translated_only_in_their_own_sense_and_when_finished():
    assert POLISH.say(pickle.loads(pickle.dumps(mark_as("a route", "free")))) == "wolna"
    assert [POLISH.say(each) for each in ("free", "Back", "Play", "")] == ["free", "Back", "Play", ""]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", "a, b and c; a or b; 2.5; 25%; 3 days; 5 January"),
        ("fr", "a, b et c; a ou b; 2,5; 25 %; 3 jours; 5 janvier"),
        ("de", "a, b und c; a oder b; 2,5; 25 %; 3 Tage; 5. Januar"),
        ("es", "a, b y c; a o b; 2,5; 25 %; 3 días; 5 de enero"),
    ],
)
def test_lists_numbers_spans_and_dates(code, expected):
    language = Language(code)
    said = [language.all_of("abc"), language.one_of("ab"), language.decimal(2.5), language.percent(0.25)]
    said += [language.span(3, "day"), language.date(date(2027, 1, 5), "MMMMd")]
    assert "; ".join(said).split() == expected.split()


@pytest.mark.parametrize(("code", "expected"), [("en", "a, b; c; d"), ("fr", "a, b\u00a0; c\u00a0; d")])
def test_clauses_are_parted_as_the_language_parts_them(code, expected):
    assert Language(code).clauses(["a, b", "c", "d"]) == expected


@pytest.mark.parametrize(
    ("last", "words"),
    [
        ("Irkutsk", "eo"),
        ("🔵 **Íñigo**", "eo"),
        ("<:ttr_red:1> Hilda", "eo"),
        ("Hielo y Isa", "yo"),
        ("Oslo", "yu"),
        ("**Houston**", "yu"),
        ("<@812>", "yo"),
    ],
)
def test_a_spanish_conjunction_suits_the_sound_after_it(last, words):
    spanish = Language("es")
    assert spanish.all_of(["Ana y Iris", last]) == f"Ana y Iris {words[0]} {last}"
    assert spanish.one_of(["Ana", last]) == f"Ana {words[1]} {last}"


def test_a_capital_leaves_the_other_letters():
    assert capital("über Nacht") == "Über Nacht"


def test_english_pictures_need_no_babel():
    script = (
        "import sys; from engine.words.language import ENGLISH as en;"
        "en.say('x'), en.all_of('ab'), en.percent(1), en.decimal(1); sys.exit('babel' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=catalogs.FOLDER.parents[1]).returncode == 0


def test_only_french_has_a_space_before_a_colon():
    assert Language("en").labelled("Paris", 3) == "Paris: 3"
    assert Language("fr").labelled("Paris", 3) == "Paris\N{NO-BREAK SPACE}: 3"

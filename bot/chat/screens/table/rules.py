"""The rules, a topic to a page."""

from bot.chat.blocks import Button, Buttons, Heading, Menu, Option, Screen
from bot.chat.taps import Tap, Verb
from bot.chat.wording.markup import dotted
from bot.chat.wording.rules import HOUSE_RULES, TOPICS
from engine.setup import Setup
from engine.words.language import Language


def rules(language: Language, setup: Setup, topic: str, table: int = 0, back: Button | None = None) -> Screen:
    say, page = language.say, TOPICS[topic]
    nothing = say("This table plays with none.") if topic == "house" else say("This board has none.")
    note = None
    if page.changed_by and page.changed_by in setup.house_rules:
        note = say("**House rule:** {rule}", rule=say(HOUSE_RULES[page.changed_by].description))
    options = [
        Option(say(each.title), key, chosen=key == topic)
        for key, each in TOPICS.items()
        if each.tell(language, setup) and (key == topic or each.variant in (None, *setup.variants))
    ]
    return Screen(
        Heading(dotted(say(page.title), say(setup.board.title))),
        page.tell(language, setup) or nothing,
        note,
        Menu(say("Another topic"), Tap(Verb.RULES, (setup.board.name,), table), options),
        Buttons(back),
    )

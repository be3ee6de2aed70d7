"""A person's settings: their time zone, quiet hours, notices and language."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.chat.blocks import Button, Buttons, Heading, Menu, Option, Part, Screen, Style, button_rows
from bot.chat.screens.language_menu import language_menu
from bot.chat.taps import MAX_ID, Tap, Verb, as_argument
from bot.chat.typed.times import clock_span
from bot.chat.typed.unclear import Guess, Unclear
from bot.chat.user_text import escaped
from bot.chat.wording.markup import dotted
from bot.tables.person import Person
from engine.words.language import Language

_QUIET_HOURS = ((22, 7), (22, 8), (23, 7), (23, 8), (0, 8), (0, 9), (1, 10))


def settings(
    language: Language,
    person: Person,
    now: float,
    note: str = "",
    table: int = 0,
    problems: Sequence[tuple[str, Unclear]] = (),
) -> Screen:
    """`problems` are the options that were not saved, by name."""
    say, local = language.say, datetime.fromtimestamp(now, person.tz)
    by_dm, refused = person.dms and not person.prefers_mention, person.dms and person.dms_closed

    def setter(label: str, name: str, value: str) -> Button:
        return Button(label, Tap(Verb.SET, (name, value), table))

    return Screen(
        # Translators: Notifications, and the other personal settings.
        Heading(say("Your notices")),
        note,
        say(
            "**Time zone** {zone}, where it's {time}. `/ttr settings` sets it.",
            zone=escaped(person.zone, 40),
            time=f"{local:%H:%M}",
        ),
        say("**Quiet hours** {span}: notices wait silently until they end.", span=clock_span(person.quiet))
        if person.quiet
        else say("**Quiet hours** None."),
        say("**Your turn** sounds as a DM at async pace.")
        if by_dm
        else say("**Your turn** sounds as a mention at async pace."),
        say("**DMs** On: your panel comes by DM.")
        if person.dms
        else say("**DMs** Off: **Play** opens your panel."),
        say("⚠️ Discord refused my last DM to you. Allow DMs from this server, then tap **Try DMs again**.")
        if refused
        else None,
        [f"⚠️ {problem.in_words(language)}" for _, problem in problems],
        _offers(language, {name: each for name, each in problems if isinstance(each, Guess)}, now, table),
        Menu(say("Quiet hours"), Tap(Verb.SET, ("quiet",), table), _quiet_options(language, person)),
        # A message has five rows, and the offers for a problem may need this one.
        None
        if problems
        else language_menu(
            language, Tap(Verb.SET, ("language",), table), person.language, say("Language: as in Discord")
        ),
        Buttons(
            setter(say("Mention me instead"), "notify", "mention")
            if by_dm
            else setter(say("DM me instead"), "notify", "dm"),
            setter(say("Turn DMs off"), "dms", "off")
            if person.dms
            else setter(say("Turn DMs on"), "dms", "on"),
            setter(say("Try DMs again"), "dms", "on") if refused else None,
            Button(say("My panel"), Tap(Verb.HOME, (), table)) if table else None,
        ),
    )


def _offers(language: Language, guesses: dict[str, Guess], now: float, table: int) -> Iterator[Part]:
    for name, guess in guesses.items():
        # The other option's question rides along, so that answering one does not lose it.
        pending = [
            as_argument(each.typed.replace(":", ".")) for each in guesses.values() if each is not guess
        ]
        buttons = []
        for offer in guess.offers:
            label, tap = offer.label_in(language), Tap(Verb.SET, (name, offer.text, *pending), table)
            if name == "zone":
                label = dotted(label, f"{datetime.fromtimestamp(now, ZoneInfo(offer.text)):%H:%M}")
            if len(tap.custom_id) > MAX_ID:
                tap = tap._replace(args=tap.args[:2])
            buttons.append(Button(label, tap, Style.MAIN))
        yield button_rows(buttons)


def _quiet_options(language: Language, person: Person) -> list[Option]:
    options = [Option(language.say("No quiet hours"), "off")]
    for start, end in _QUIET_HOURS:
        quiet = (start * 60, end * 60)
        options.append(
            Option(
                language.say("Quiet {span}", span=clock_span(quiet)),
                f"{start}-{end}",
                chosen=quiet == person.quiet,
            )
        )
    return options

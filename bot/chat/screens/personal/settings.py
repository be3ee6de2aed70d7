"""Screens about a person, not a table: their games, settings and data."""

from collections.abc import Sequence
from datetime import datetime

from bot.chat.blocks import MAX_OPTIONS, Button, Menu, Option, Row, Screen, Style, lines
from bot.chat.context import ScreenContext
from bot.chat.screens.table.board import headline
from bot.chat.taps import MAX_ID, Tap, Verb
from bot.chat.wording.text import duration, escaped, plain, relative
from bot.tables.limits import BACKUP_DAYS, KEPT_AFTER_REMOVAL
from bot.tables.person import Person

_QUIET_HOURS = ((22, 7), (22, 8), (23, 7), (23, 8), (0, 8), (0, 9), (1, 10))


def games(contexts: Sequence[ScreenContext]) -> Screen:
    if not contexts:
        return Screen("You're in no games. `/ttr new` in a server channel starts one.")
    told = []
    for context in contexts[:MAX_OPTIONS]:
        table, due = context.table, context.table_view.deadlines.get(context.table_view.seat or 0)
        state = "in the lobby" if context.table_view.public is None else headline(context)
        if context.table_view.my_move:
            state = f"🔔 **Your move**{f', due {relative(due)}' if due else ''}"
        state += " · I can't post there: `/ttr table move`" * table.homeless
        link = f"https://discord.com/channels/{table.guild_id}/{table.channel_id}"
        told.append(f"- [{context.board.title}](<{link}>) in {escaped(table.channel_label, 40)}: {state}")
    started = [context for context in contexts if context.table_view.public]
    return Screen(lines("### Your games", told), [_game_menu("Open a panel", Tap(Verb.PLAY), started)])


def which_game(contexts: Sequence[ScreenContext], pending: Tap) -> Screen:
    """Ask which game a command was for. The command itself waits in the menu's id."""
    return Screen("You're in several games. Which one?", [_game_menu("Choose the game", pending, contexts)])


def _game_menu(placeholder: str, pending: Tap, contexts: Sequence[ScreenContext]) -> Menu:
    tap = Tap(Verb.WHICH, (pending.verb, *pending.args))
    while len(tap.custom_id) > MAX_ID:
        # The last arguments are the optional ones, and the next screen asks for what is dropped.
        tap = tap._replace(args=tap.args[:-1])
    options = [
        Option(
            f"{'Your move: ' * context.table_view.my_move}{context.board.title} in {plain(context.table.channel_label, 60)}",
            f"{context.table.id:x}-{context.table.version}",
            ", ".join(context.label(place) for place in range(len(context.table.seats))),
        )
        for context in contexts[:MAX_OPTIONS]
    ]
    return Menu(placeholder, tap, options)


def settings(person: Person, now: float, note: str = "", table: int = 0) -> Screen:
    local = datetime.fromtimestamp(now, person.tz)
    by_dm = person.dms and not person.prefers_mention
    text = lines(
        "### Your notices",
        note,
        f"**Time zone** {escaped(person.zone, 40)}, where it's {local:%H:%M}. `/ttr settings` sets it.",
        f"**Quiet hours** {_span(person.quiet)}: notices wait silently until they end."
        if person.quiet
        else "**Quiet hours** None.",
        f"**Your turn** sounds as {'a DM' if by_dm else 'a mention'} at async pace.",
        f"**DMs** {'On: your panel comes by DM.' if person.dms else 'Off: **Play** opens your panel.'}",
        "⚠️ Discord refused my last DM to you. Allow DMs from this server, then tap **Try DMs again**."
        * (person.dms and person.dms_closed),
    )

    def setter(name: str, *value: str) -> Tap:
        return Tap(Verb.SET, (name, *value), table)

    buttons = [
        Button("Mention me instead", setter("notify", "mention"))
        if by_dm
        else Button("DM me instead", setter("notify", "dm")),
        Button("Turn DMs off", setter("dms", "off"))
        if person.dms
        else Button("Turn DMs on", setter("dms", "on")),
        *[Button("Try DMs again", setter("dms", "on"))] * (person.dms and person.dms_closed),
        *[Button("My panel", Tap(Verb.HOME, (), table))] * bool(table),
    ]
    spans = [(start * 60, end * 60) for start, end in _QUIET_HOURS]
    options = [
        Option(f"Quiet {_span(s)}", f"{s[0] // 60}-{s[1] // 60}", chosen=s == person.quiet) for s in spans
    ]
    rows: list[Row] = [
        Menu("Quiet hours", setter("quiet"), [Option("No quiet hours", "off"), *options]),
        buttons,
    ]
    return Screen(text, rows)


def privacy() -> Screen:
    return Screen(
        lines(
            "### What this bot keeps",
            "- Your Discord id and your display name at each table, your games and their results, and your "
            "notice settings. It can't read your messages.",
            "- For a server: its id and name, and those of the channels with games. All of its games go "
            f"{duration(KEPT_AFTER_REMOVAL)} after the bot is removed.",
            "- It's all in one database on the host's machine, and goes to nobody else. **The host can read "
            "it, hands and tickets included.**",
            "- `/ttr forget` deletes your part at once. The bot's own backups hold it for up to "
            f"{BACKUP_DAYS} days more. Messages already in Discord stay there.",
        )
    )


def confirm_forget() -> Screen:
    text = lines(
        "### Delete everything about you?",
        "Your settings, statistics, rating and name go for good. The computer takes your seat in any game "
        "under way, and the others keep their games and results.",
    )
    return Screen(text, [[Button("Delete my data", Tap(Verb.FORGET), Style.DANGER)]])


def _span(quiet: tuple[int, int]) -> str:
    return "–".join(f"{minutes // 60:02}:{minutes % 60:02}" for minutes in quiet)

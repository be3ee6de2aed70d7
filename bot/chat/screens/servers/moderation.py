"""A server's tables as its managers see them. These are written from a `Table`, which holds no hand."""

from collections.abc import Sequence

from bot.chat.blocks import (
    MAX_OPTIONS,
    Button,
    Buttons,
    Heading,
    Menu,
    Option,
    Screen,
    SmallPrint,
    Style,
    chunks,
)
from bot.chat.labels import seat_labels
from bot.chat.screens.servers import listing
from bot.chat.taps import Tap, Verb
from bot.chat.user_text import escaped, plain
from bot.chat.wording.fair_play import cost_of_ending
from bot.chat.wording.markup import channel, dotted, mentions, relative
from bot.chat.wording.times import duration
from bot.tables.model import Status, Table
from bot.tables.servers.rules import PastGame
from engine.boards.catalog import board_title
from engine.words.language import Language

PAGE = 10


def tables(language: Language, every: Sequence[Table], page: int, *, to_move: bool = False) -> Screen:
    say, pages = language.say, chunks(every, PAGE)
    if not pages:
        return Screen(say("This server has no open tables."))
    page = min(page, len(pages) - 1)
    options = [
        Option(
            dotted(listing.terms(language, table), listing.players(language, table)),
            f"{table.id:x}",
            dotted(listing.state(language, table), plain(table.channel_label, 60)),
        )
        for table in pages[page]
    ]
    if to_move:
        menu = Menu(say("Bring a table to this channel"), Tap(Verb.ADMIN_MOVE), options)
    else:
        menu = Menu(say("Manage a table"), Tap(Verb.ADMIN_TABLE), options)

    def turn_to(label: str, other: int) -> Button | None:
        tap = Tap(Verb.ADMIN_TABLES, (str(other), str(int(to_move))))
        return Button(label, tap) if 0 <= other < len(pages) else None

    return Screen(
        Heading(language.say_plural("{n} open table", "{n} open tables", len(every))),
        [listing.line(language, table) for table in pages[page]],
        SmallPrint(say("Page {page} of {pages}", page=page + 1, pages=len(pages)))
        if len(pages) > 1
        else None,
        menu,
        Buttons(turn_to(say("Previous"), page - 1), turn_to(say("Next"), page + 1)),
    )


def table(language: Language, table: Table, here: int | None, note: str = "") -> Screen:
    """`here` is the channel that the manager is in."""
    say, labels = language.say, seat_labels(language, table.seats)
    people = [
        Option(labels[seat], str(each.user_id)) for seat, each in enumerate(table.seats) if each.user_id
    ]
    actions = Buttons(
        _button(say("Pause"), Verb.ADMIN_PAUSE, table)
        if table.status is Status.PLAYING and not table.held and not table.fixture
        else None,
        _button(say("Resume"), Verb.ADMIN_RESUME, table) if table.paused else None,
        _button(say("Move here"), Verb.ADMIN_MOVE, table) if table.channel_id != here else None,
        # Translators: End a game.
        _button(say("End"), Verb.ADMIN_ASK_END, table, style=Style.DANGER),
    )
    replace = Menu(say("Replace a player"), Tap(Verb.ADMIN_ASK_REPLACE, (f"{table.id:x}",)), people)
    return Screen(
        note,
        Heading(dotted(listing.terms(language, table), listing.state(language, table))),
        dotted(channel(table.channel_id), say("opened or moved {when}", when=relative(table.placed_at))),
        mentions(table.people),
        [
            SmallPrint(say("The table is told what you do, and by whom.")),
            actions,
            None if table.fixture else replace,
        ]
        if table.is_open
        else None,
        Buttons(Button(say("All tables"), Tap(Verb.ADMIN_TABLES))),
    )


def confirm_end(language: Language, table: Table, moderator: int) -> Screen:
    say = language.say
    if table.status is Status.LOBBY:
        text = say("Close the lobby in {channel}?", channel=channel(table.channel_id))
    elif cost := cost_of_ending(language, table, moderator):
        text = say("End the game in {channel} for good? {cost}", channel=channel(table.channel_id), cost=cost)
    elif table.fixture:
        text = say(
            "End the game in {channel} for good? Its event takes the places as they stand.",
            channel=channel(table.channel_id),
        )
    else:
        text = say(
            "End the game in {channel} for good? It's scored as it stands, and doesn't count in ratings.",
            channel=channel(table.channel_id),
        )
    return _confirm(language, text, _button(say("End it"), Verb.ADMIN_END, table, style=Style.DANGER), table)


def confirm_replace(language: Language, table: Table, person: int) -> Screen:
    say, who, where = language.say, mentions([person]), channel(table.channel_id)
    if table.status is Status.LOBBY:
        text = say(
            "Remove {player} from the lobby in {channel}? They can come back only if its opener "
            "invites them.",
            player=who,
            channel=where,
        )
    elif len(table.people) == 1:
        text = say(
            "Remove {player}? Nobody else plays in {channel}, so that ends the game.",
            player=who,
            channel=where,
        )
    else:
        text = say(
            "Remove {player} from the game in {channel}? It counts as their leaving. The computer plays "
            "until a substitute sits down, and neither you nor they can be that substitute.",
            player=who,
            channel=where,
        )
    button = _button(say("Remove them"), Verb.ADMIN_REPLACE, table, person, style=Style.DANGER)
    return _confirm(language, text, button, table)


def results(language: Language, games: Sequence[PastGame], now: float) -> Screen:
    say = language.say
    if not games:
        return Screen(say("No such finished game counts in this server's records."))
    options = [
        Option(
            _names(language, game),
            f"{game.table_id:x}",
            dotted(
                _board(language, game), say("{length} ago", length=duration(language, now - game.finished_at))
            ),
        )
        for game in games[:MAX_OPTIONS]
    ]
    return Screen(
        say("These are the latest results, winner first. Give `player` to reach further back."),
        Menu(say("Choose the result to void"), Tap(Verb.ADMIN_ASK_VOID), options),
    )


def confirm_void(language: Language, game: PastGame) -> Screen:
    say = language.say
    text = say(
        "Void the {board} game of {players}, which finished {when}? Ratings and statistics are worked out "
        "again without it. This can't be undone.",
        board=_board(language, game),
        players=escaped(_names(language, game), 200),
        when=relative(game.finished_at),
    )
    void = Button(say("Void it"), Tap(Verb.ADMIN_VOID, (f"{game.table_id:x}",)), Style.DANGER)
    return Screen(text, Buttons(void, Button(say("Back"), Tap(Verb.ADMIN_RESULTS))))


def _names(language: Language, game: PastGame) -> str:
    return ", ".join(plain(name) if name else language.say("Former player") for name in game.names)


def _board(language: Language, game: PastGame) -> str:
    return language.say(board_title(game.board))


def _confirm(language: Language, text: str, button: Button, table: Table) -> Screen:
    return Screen(text, Buttons(button, _button(language.say("Back"), Verb.ADMIN_TABLE, table)))


def _button(label: str, verb: Verb, table: Table, *args: int, style: Style = Style.PLAIN) -> Button:
    """The table is an argument, so that nothing is loaded for the person until their right is checked."""
    return Button(label, Tap(verb, (f"{table.id:x}", *map(str, args))), style)

"""A person's statistics and a server's leaderboard."""

from collections.abc import Sequence

from bot.chat.blocks import Heading, Screen, SmallPrint
from bot.chat.typed.months import month_name
from bot.chat.user_text import escaped
from bot.chat.wording.markup import dotted
from bot.chat.wording.times import duration
from bot.tables.limits import OWN_SHARE
from bot.tables.servers.ladders import ALL_GAMES, Ladder
from bot.tables.stats import BoardRecord, ComputerRecord, Rivalry, Standing, Stats
from engine.ai import LEVELS, PLAYERS
from engine.boards.catalog import board_title
from engine.words.language import Language


def stats(language: Language, name: str, record: Stats | None, *, everywhere: bool) -> Screen:
    say = language.say
    if everywhere:
        title = Heading(say("{name} in all servers", name=escaped(name)))
    else:
        title = Heading(say("{name} in this server", name=escaped(name)))
    if record is None:
        return Screen(title, say("No finished games yet. `/ttr new` starts one."), _what_counts(language))
    games, wins = sum(each.games for each in record.boards), sum(each.wins for each in record.boards)
    abandoned = sum(each.abandoned for each in record.boards)
    pace = record.turn_seconds
    return Screen(
        title,
        f"**{_games(language, games)}, {_wins(language, wins)}** ({language.percent(wins / games)})",
        [_board(language, each) for each in record.boards],
        say("**Abandoned** {games}", games=_games(language, abandoned)) if abandoned else None,
        say("**Tickets completed** {done} of {n}", done=record.completed, n=record.tickets),
        language.say_plural("**Longest path** {n} space", "**Longest path** {n} spaces", record.longest_path),
        None if pace is None else say("**Usual turn** {length}", length=duration(language, pace)),
        say("**With computers**, by the strongest at the table") if record.computers else None,
        [_against(language, each) for level in LEVELS for each in record.computers if each.level == level],
        say("**Head to head**") if record.rivals else None,
        [_rival(language, rival) for rival in record.rivals],
        _what_counts(language),
    )


def leaderboard(
    language: Language, standings: Sequence[Standing], user: int, ladder: Ladder = ALL_GAMES
) -> Screen:
    say, told = language.say, []
    for each in standings:
        line = dotted(
            f"`{each.rank:>2}` **{escaped(each.name)}** {language.decimal(each.rating)}",
            _games(language, each.games),
            _wins(language, each.wins),
        )
        if each.user == user:
            told.append(say("{standing} ← you", standing=line))
        else:
            told.append(line)
    board = say(board_title(ladder.board)) if ladder.board else None
    month = month_name(language, ladder.month) if ladder.month else None
    if ladder == ALL_GAMES:
        empty = say("No game between two or more people has finished here yet.")
    else:
        empty = say("No such rated game has finished here. `/ttr leaderboard` alone counts them all.")
    return Screen(
        Heading(dotted(say("Leaderboard"), board, month)),
        told or empty,
        SmallPrint(
            say(
                "OpenSkill ratings, from how people placed among themselves. A rating starts at 0 and firms "
                "up with each game."
            )
        ),
        _what_counts(language),
    )


def _board(language: Language, record: BoardRecord) -> str:
    return dotted(
        f"- **{language.say(board_title(record.board))}** {_games(language, record.games)}",
        _wins(language, record.wins),
        None if record.best is None else language.say("best {n}", n=record.best),
        None if record.mean is None else language.say("mean {n}", n=f"{record.mean:.0f}"),
    )


def _against(language: Language, record: ComputerRecord) -> str:
    return dotted(
        f"- **{language.say(PLAYERS[record.level].title)}** {_games(language, record.games)}",
        _wins(language, record.wins),
    )


def _rival(language: Language, rival: Rivalry) -> str:
    counts = {"name": escaped(rival.name), "ahead": rival.ahead, "behind": rival.behind}
    if rival.level:
        return language.say(
            "- **{name}**: ahead {ahead}, behind {behind}, level {level}", level=rival.level, **counts
        )
    return language.say("- **{name}**: ahead {ahead}, behind {behind}", **counts)


def _games(language: Language, n: int) -> str:
    return language.say_plural("{n} game", "{n} games", n)


def _wins(language: Language, n: int) -> str:
    return language.say_plural("{n} win", "{n} wins", n)


def _what_counts(language: Language) -> SmallPrint:
    return SmallPrint(
        language.say(
            "A game counts for everyone who started it. Whoever leaves, or plays under {share} of their "
            "turns, places last. Casual games move no rating.",
            share=language.percent(OWN_SHARE),
        )
    )

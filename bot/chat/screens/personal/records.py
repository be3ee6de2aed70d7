"""A person's statistics and a server's leaderboard."""

from collections.abc import Sequence

from bot.chat.blocks import Screen, lines
from bot.chat.wording.text import counted, duration, escaped
from bot.tables.limits import OWN_SHARE
from bot.tables.stats import Standing, Stats
from engine.boards.catalog import load_board

_COUNTED = (
    f"-# A game counts if you had the seat throughout and played {OWN_SHARE:.0%} of its turns yourself."
)


def stats(name: str, record: Stats | None, *, everywhere: bool) -> Screen:
    title = f"### {escaped(name)} {'in all servers' if everywhere else 'in this server'}"
    if record is None:
        return Screen(lines(title, "No finished games yet. `/ttr new` starts one.", _COUNTED))
    games, wins = sum(each.games for each in record.boards), sum(each.wins for each in record.boards)
    return Screen(
        lines(
            title,
            f"**{counted(games, 'game')}, {counted(wins, 'win')}** ({wins / games:.0%})",
            [
                f"- **{load_board(each.board).title}** {counted(each.games, 'game')}"
                f" · {counted(each.wins, 'win')} · best {each.best} · mean {each.mean:.0f}"
                for each in record.boards
            ],
            f"**Tickets completed** {record.completed} of {record.tickets}",
            f"**Longest path** {counted(record.longest_path, 'train')}",
            None if record.turn_seconds is None else f"**Usual turn** {duration(record.turn_seconds)}",
            "**Head to head**" * bool(record.rivals),
            [
                f"- **{escaped(rival.name)}**: ahead {rival.ahead}, behind {rival.behind}"
                + f", level {rival.level}" * bool(rival.level)
                for rival in record.rivals
            ],
            _COUNTED,
        )
    )


def leaderboard(standings: Sequence[Standing], user: int) -> Screen:
    told = [
        f"`{each.rank:>2}` **{escaped(each.name)}** {each.rating:.1f} · {counted(each.games, 'game')}"
        f" · {counted(each.wins, 'win')}{' ← you' * (each.user == user)}"
        for each in standings
    ]
    return Screen(
        lines(
            "### Leaderboard",
            told or "No game between two or more people has finished here yet.",
            "-# OpenSkill ratings, from how people placed among themselves. A rating starts at 0 and firms "
            "up with each game.",
            _COUNTED,
        )
    )

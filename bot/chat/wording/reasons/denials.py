"""Why the table turned a request down, and what would work."""

from bot.chat.wording.markup import dated, relative
from bot.tables.denials import Denial, Denied
from engine.words.language import Language, mark

_DENIALS = {
    Denial.NO_SUCH_TABLE: mark(
        "That game no longer exists. `/ttr games` lists yours, and `/ttr new` starts one."
    ),
    Denial.UNREADABLE: mark(
        "This game's saved data can't be read; the bot's host may be able to restore it from a backup. "
        "`/ttr new` starts another here."
    ),
    Denial.CHANNEL_BUSY: mark(
        "That channel already has a game. Use another, open a thread with `/ttr new thread:True`, or "
        "finish that one with `/ttr end`."
    ),
    Denial.TOO_MANY_FOR_PERSON: mark(
        "You're at {n} tables, the most for one person. Finish or leave one first: `/ttr games` lists them."
    ),
    Denial.TOO_MANY_FOR_ANOTHER: mark(
        "Another of its players is at {n} tables, the most for one person. They need to finish or leave one "
        "first."
    ),
    Denial.TOO_MANY_FOR_SERVER: mark(
        "This server has {n} open tables, its limit. Finish or `/ttr end` one first."
    ),
    Denial.NOT_SEATED: mark(
        "You have no seat at this table. `/ttr join` takes a free one, `/ttr board` lets you watch, and "
        "`/ttr new` in another channel starts your own."
    ),
    Denial.ALREADY_SEATED: mark(
        "You already have your seat here. `/ttr hand` opens your panel once the game is on."
    ),
    Denial.TABLE_FULL: mark(
        "The table is full: this board takes {n} players. Remove a computer, or start another game with "
        "`/ttr new thread:True`."
    ),
    Denial.TOO_FEW_PLAYERS: mark(
        "A game needs {n} players. Wait for a friend to join, or tap **Add computer**."
    ),
    Denial.TOO_MANY_FOR_BOARD: mark(
        "That board takes at most {n} players. Free a seat first, or choose another."
    ),
    Denial.COLOR_TAKEN: mark("Someone else has that colour. Choose another."),
    Denial.SEATS_TAKEN: mark(
        "The table is full: its opener set it to {n} seats. `/ttr games` shows where seats are free."
    ),
    Denial.NOT_OPENER: mark("Only the opener, first in the lobby's list, decides who sits here. Ask them."),
    Denial.LOBBY_LOCKED: mark(
        "This lobby is locked, so only its opener can change it or start the game. Ask them, or open your "
        "own with `/ttr new`."
    ),
    Denial.IN_EVENT: mark(
        "This game is part of an event, so it can't be paused, kept waiting, ended by vote or given to a "
        "substitute. A player can use autopilot (`/ttr away`) or resign, and an organiser `/ttr-event drop`."
    ),
    Denial.OPTIONS_LOCKED: mark("This table's organiser set its options, so players can't change them."),
    Denial.NOT_INVITED: mark(
        "This table is by invitation. Ask its opener for one, or find an open seat with `/ttr games`."
    ),
    Denial.SHUT_OUT: mark(
        "You can't sit at this table: you were removed from it, or freed a seat at it as a moderator. "
        "`/ttr games` shows other open seats."
    ),
    Denial.BARRED: mark(
        "A moderator has barred you from this server's tables. Someone who manages the server can lift that."
    ),
    Denial.TOO_MANY_HERE: mark(
        "You're at this server's limit of tables for one person, which is {n}. Finish or leave one first: "
        "`/ttr games` lists them."
    ),
    Denial.HELD: mark("A moderator paused this game, so only someone who manages the server can resume it."),
    Denial.NOT_STARTED: mark("The game hasn't started. Anyone seated can tap **Start** in the lobby."),
    Denial.ALREADY_STARTED: mark(
        "The game has already started. Tap **Play** on the board, or use `/ttr hand`."
    ),
    Denial.OVER: mark("This game is over. `/ttr board` shows how it ended, and `/ttr new` starts another."),
    Denial.NOT_OVER: mark(
        "That would show everyone's cards, so it waits until the game is over. `/ttr history` tells the "
        "turns so far."
    ),
    Denial.PAUSED: mark("The game is paused. Any player can carry on with `/ttr table resume`."),
    Denial.NOT_PAUSED: mark("The game isn't paused. `/ttr hand` shows whose turn it is."),
    Denial.SHELVED: mark("This game is shelved. `/ttr table resume` takes it up where it stopped."),
    Denial.STALE: mark("That button was out of date, so nothing changed. Try again from the latest screen."),
    Denial.ON_AUTOPILOT: mark("Autopilot has your seat. Take it back first, with `/ttr join`."),
    Denial.NOTHING_TO_UNDO: mark(
        "There's nothing to take back. Undo works on your own claim or station, if it turned up no card "
        "and nobody has moved since. Against people, it works twice a turn, and not on a late move."
    ),
    Denial.NOT_OVERDUE: mark("That turn isn't past its deadline. Try a **Nudge**, or `/ttr table deadline`."),
    Denial.OWN_DEADLINE: mark(
        "More time is for the others to give. Play your turn, or `/ttr away` for autopilot if you can't."
    ),
    Denial.MOVE_FIRST: mark(
        "Your turn is past its deadline, so play it first: `/ttr hand`. If you can't, `/ttr away` offers "
        "autopilot."
    ),
    Denial.NO_TIME_OFF: mark(
        "You've used all your time for making the others wait in this game. `/ttr away` offers autopilot."
    ),
    Denial.TIME_OFF_TOO_SHORT: mark(
        "The game can wait for you until {date} at the latest. For longer, choose autopilot, or ask everyone "
        "to agree to `/ttr table pause`."
    ),
    Denial.NO_WAITING_AT_LIVE_PACE: mark(
        "A live game doesn't wait for one player. `/ttr away` offers autopilot, `/ttr table pause` gives "
        "everyone a break, and `/ttr table pace` makes it a long game."
    ),
    Denial.NOTHING_TO_AGREE: mark(
        "That has been settled or withdrawn. `/ttr table menu` shows anything that still needs your answer."
    ),
    Denial.TOO_MANY_CHANGES: mark(
        "You've made {n} changes to the table this turn, the most for one player. Try again after the next "
        "move."
    ),
    Denial.NUDGED_ENOUGH: mark(
        "They've had {n} nudges for this turn, and reminders go on by themselves. With `/ttr table deadline` "
        "you can act for someone who is late."
    ),
    Denial.NO_VACANCY: mark("The game is under way and no seat is free. `/ttr board` lets you watch."),
    Denial.HELD_ANOTHER_SEAT: mark(
        "You've seen another hand in this game, so you can't take that seat. `/ttr board` lets you watch."
    ),
    Denial.NOBODY_TO_NUDGE: mark("The table isn't waiting for anyone else right now."),
    Denial.NUDGE_TOO_SOON: mark("Give them a little longer: you can nudge {when}."),
    Denial.NUDGE_IN_QUIET_HOURS: mark("It's their quiet hours. Try again when they're up."),
    Denial.NOT_WAITED_ON: mark("It isn't your turn, so there are no reminders to snooze."),
    Denial.AWAY_TOO_LONG: mark("Give a date in the next {n} days. For longer, use autopilot with no date."),
    Denial.HOMELESS: mark("I have no channel to ask in. Bring the game to one with `/ttr table move` first."),
    Denial.GUIDED: mark("The guided game has no replay or file. A real game from `/ttr new` has both."),
    Denial.REVIEW_GUIDED: mark("The guided game has no review. A real game from `/ttr new` has one."),
    Denial.REVIEW_NOT_YOURS: mark(
        "A review is for those who had a seat in the game. `/ttr table replay` shows it to anyone."
    ),
    Denial.REVIEW_TOO_SHORT: mark("That game ended too soon to review: it takes at least {n} rounds."),
    Denial.REVIEW_UNREADABLE: mark(
        "I can't follow that game's saved moves, so I can't review it. `/ttr board` still shows its result."
    ),
    Denial.REVIEW_LARGE_BOARD: mark(
        "This board is too large for me to review. `/ttr table replay` shows the game turn by turn."
    ),
    Denial.REVIEW_UNDER_WAY: mark("I'm still reviewing another game of yours. Ask again when that is ready."),
    Denial.REVIEW_LIMIT: mark(
        "That's as many new reviews as I make for one person in an hour. Ask again {when}; those already "
        "made still open."
    ),
    Denial.REVIEWS_BUSY: mark("Many reviews are waiting just now. Ask again in a few minutes."),
    Denial.NO_CHANNEL: mark(
        "This game is for you alone. To play with others, use `/ttr new` in a server channel."
    ),
    Denial.OTHER_SERVER: mark(
        "A game can only move within its own server. Use `/ttr table move` in a channel there."
    ),
    Denial.QUEUE_FULL: mark("A queue holds {n} moves. Cancel it to start afresh."),
    Denial.QUEUE_IN_LAST_ROUND: mark("It's the last round, so your last move is yours to make by hand."),
    Denial.QUEUE_BEFORE_TICKETS: mark("Choose your tickets first: `/ttr tickets`."),
    Denial.TUNNEL_NEEDS_LIMIT: mark("A queued tunnel needs a limit on the extra cards you'll pay."),
    Denial.PLANNER_OFF: mark(
        "This table plays without the planner. Your panel still shows what each ticket needs."
    ),
    Denial.NOTHING_TO_COLLECT: mark("Your plan needs no more cards. Queue a route to claim instead."),
}


def explain_denial(language: Language, denied: Denied) -> str:
    figure = denied.figure
    return language.say(_DENIALS[denied.why], n=int(figure), when=relative(figure), date=dated(figure))

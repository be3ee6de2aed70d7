"""Why a tournament turned a request down, and what would work."""

from bot.tournaments.declines import Decline, Declined
from engine.words.language import Language, mark

_DECLINES = {
    Decline.NO_SUCH_EVENT: mark("I can't find that event in this server. `/ttr-event new` opens one."),
    Decline.UNREADABLE: mark(
        "This event's saved data can't be read; the bot's host may be able to restore it from a backup."
    ),
    Decline.NAME_TAKEN: mark("This server already has an open event of that name. Choose another name."),
    Decline.TOO_MANY_EVENTS: mark(
        "This server has {n} open events, its limit. Let one finish, or use `/ttr-event cancel`."
    ),
    Decline.TABLE_TOO_LARGE: mark(
        "That board seats at most {n} players. Choose a smaller `table_size`, or another board."
    ),
    Decline.BOARD_NOT_FOR_TWO: mark(
        "That board can't be played by two, and an event's tables may come down to two. Choose another."
    ),
    Decline.LEAGUE_IS_FOR_TWO: mark(
        "A league plays at tables of 2. Leave `table_size` out, or choose `swiss` for larger tables."
    ),
    Decline.LEAGUE_HAS_NO_ROUNDS: mark(
        "A league has no rounds and no final: its games open as players come free. Leave out `rounds`, "
        "`final` and `automatic`, or choose `swiss`."
    ),
    Decline.ONLY_FOR_LEAGUES: mark(
        "In a Swiss event everyone plays one game a round. Leave `at_once` out, or choose `league`."
    ),
    Decline.LIVE_ROUND_IN_DAYS: mark(
        "A live round's length follows from its `turn`. Leave `days` out, or choose async pace."
    ),
    Decline.TURN_FOR_OTHER_PACE: mark(
        "That `turn` belongs to the other pace. Leave `pace` out, and it follows from the turn."
    ),
    Decline.TOO_FEW_ENTRANTS: mark(
        "An event needs {n} players. Wait for more to tap **Sign up**, or use `/ttr-event add`."
    ),
    Decline.TOO_MANY_ROUNDS: mark(
        "There are more rounds than opponents: each player has only {n}. Wait for more to sign up, or use "
        "`/ttr-event start rounds:{n}`."
    ),
    Decline.NO_ROOM_FOR_TABLES: mark(
        "It needs {n} tables at once, which would pass this server's limit. Finish or end some games first."
    ),
    Decline.FULL: mark("The event is full, with {n} players. A place comes free if one withdraws."),
    Decline.ALREADY_ENTERED: mark("You're already in this event."),
    Decline.ANOTHER_ALREADY_ENTERED: mark("They're already in this event."),
    Decline.NOT_ENTERED: mark("You aren't playing in this event, so there's nothing to withdraw from."),
    Decline.ANOTHER_NOT_ENTERED: mark("They aren't in this event. Its card lists those who are."),
    Decline.SIGN_UP_CLOSED: mark("Sign-up has closed. Ask an organiser to add you with `/ttr-event add`."),
    Decline.DROPPED: mark("An organiser dropped you from this event, so ask them to add you again."),
    Decline.BARRED: mark("This server's moderators have barred you from its games. Ask them about it."),
    Decline.ANOTHER_BARRED: mark("They're barred from this server's games. `/ttr-admin` can lift that."),
    Decline.TOO_LATE_TO_JOIN: mark("The last round has been paired, so there's no game left to join."),
    Decline.ALREADY_STARTED: mark("That has already started. The event's card shows where it stands."),
    Decline.ROUND_NOT_OVER: mark(
        "Games are still being played. The next ones can start once they are over, or their time is up."
    ),
    Decline.OVER: mark("This event is over. Its card shows how it ended."),
    Decline.NO_RESULT: mark(
        "They have no such finished game in this event. Use this in the game's thread once it is over, or "
        "leave `round` and `against` out for their latest."
    ),
    Decline.NO_SUCH_PLACE: mark(
        "With the others' forfeits, their place can be no lower than {n}. Correct the others first."
    ),
    Decline.NOTHING_TO_CORRECT: mark("That is already their result, so nothing changed."),
}


def explain_decline(language: Language, declined: Declined) -> str:
    return language.say(_DECLINES[declined.why], n=declined.figure)

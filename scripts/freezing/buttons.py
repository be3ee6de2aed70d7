"""A button id for every verb, as this version would have left it in a channel or a DM."""

from msgspec import Struct

from bot.chat.purchase import station_key
from bot.chat.taps import Tap, Verb, pack_cards
from bot.tables.manager import Tables
from engine import legal
from engine.cards import NO_CARDS
from engine.payments import payments
from scripts.freezing.games import PEOPLE


class Sample(Struct):
    table: str
    user: int
    custom_id: str
    moves: bool
    """Whether the tap must change the game."""


# By table: each verb with its arguments. A menu's chosen value is the last argument, as in the router.
_LOOKS = {
    "lobby": "join start add_computer:normal:3 computers set_computer:Rocket:hard set_computer:Rocket:remove "
    "colors set_color:black set_board:europe set_deck:mega set_rules set_rules:blind_locomotive_ends_draw "
    "set_planner:0 lobby_pace:async lobby_leave deadlines dms_off typed_join",
    "turn": "play home cities city:Paris stations price:{route} price:{station} pick:{route}:{none} tickets "
    "pass undo plan hint menu set_pace:async set_deadline:3600 pause carry_on nudge snooze:86400 away "
    "set_away:wait:86400 remedy:0:one_turn substitute:0 ask_leave ask_end vote:1 end move_here board "
    "board:Paris board_text board_text:2 history history:12 rules::basics rules:usa:cards settings "
    "set:notify:mention set:quiet:23-8 which:play:{game} typed_claim:: typed_station:paris: typed_tickets:: "
    "typed_away::",
    "opening": "choose:23",
    "queued moves": "queue queue_plan queue_follow queue_route:{open} queue_colors:5:6 queue_take:2:56 "
    "queue_cancel typed_queue::blind:1: back leave",
    "paused": "resume",
    "finished": "replay export rematch forget",
}
_MOVES = {
    "opening": "keep:234",
    "turn": "draw:two draw:blind draw:0 pay:{route}:{paid} pay:{station}:{station_paid} draw_tickets "
    "typed_draw:blind",
    "tunnel": "withdraw typed_tunnel:withdraw",
    "ticket choice": "keep:0",
}


async def samples(tables: Tables, games: dict[str, int]) -> list[Sample]:
    made = []
    for moves, listed in ((True, _MOVES), (False, _LOOKS)):
        for name, intents in listed.items():
            user, version, values = await _position(tables, games[name])
            for intent in intents.split():
                verb, *args = intent.format(**values).split(":")
                tap = Tap(Verb(verb), tuple(args), games[name], version)
                made.append(Sample(name, user, tap.custom_id, moves))
    if missing := set(Verb) - {Tap.parse(sample.custom_id).verb for sample in made}:
        raise ValueError(f"no sample for {', '.join(sorted(missing))}")
    return made


async def _position(tables: Tables, table_id: int) -> tuple[int, int, dict[str, str]]:
    """Who is to move at a table, its version, and arguments that are legal for them."""
    table_views = {user: await tables.look(table_id, user) for user in PEOPLE}
    user = max(table_views, key=lambda each: table_views[each].my_move)
    version, view = table_views[user].table.version, table_views[user].view
    values = {"game": f"{table_id:x}-{version}", "none": pack_cards(NO_CARDS)}
    if view is not None:
        for route in view.board.routes_in(legal.open_routes(view.public, view.seat)):
            values["open"] = route.key
        for route in view.board.routes_in(legal.claimable(view)):
            values |= {"route": route.key, "paid": pack_cards(next(payments(route.cost, view.hand)))}
        for city in legal.station_sites(view):
            paid = next(payments(legal.station_cost(view), view.hand))
            values |= {"station": station_key(city), "station_paid": pack_cards(paid)}
    return user, version, values

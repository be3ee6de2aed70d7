"""A button id for every verb, as this version would have left it in a channel or a DM."""

from msgspec import Struct

from bot.chat.handlers import HANDLERS, Needs
from bot.chat.purchase import station_key
from bot.chat.taps import Tap, Verb, pack_cards
from bot.tables.manager import Tables
from bot.tournaments.store import TournamentStore
from engine import depots, legal
from engine.cards import NO_CARDS
from engine.payments import payments
from scripts.freezing.cast import BJORN, CHIARA, DEV, GUILD, MANAGER, PEOPLE


class Sample(Struct):
    table: str
    user: int
    custom_id: str
    moves: bool
    """Whether the tap must change the game."""
    granted: bool = False
    """Whether it must meet no refusal at all. Otherwise it only has to be understood."""


# By table: each verb with its arguments. A menu's chosen value is the last argument, as in the router.
# A tap that the position rightly refuses starts with `!`. They are tapped in this order, and only a table
# that is not over is put back in between.
_MOVES = {
    "opening": "keep:01",
    "turn": "draw:two draw:blind draw:0 pay:{route}:{paid} pay:{station}:{station_paid} draw_tickets "
    "typed_draw:blind",
    "tunnel": "withdraw typed_tunnel:withdraw",
    "ticket choice": "keep:0",
    "first depot": "place_depot:{site} typed_depot:{site}",
    "depots": "pay:{route}:{paid}:-",
    "solo": "draw:blind",
    "guided": "draw:blind",
}
_LOOKS = {
    "lobby": "!join add_computer:normal:3 computers set_computer:Rocket:hard set_computer:Rocket:remove "
    "colors set_color:black set_board:europe set_deck:mega set_rules set_rules:blind_locomotive_ends_draw "
    "set_rules:depots set_planner:0 lobby_pace:async lobby_leave deadlines dms_off !typed_join options "
    "set_rated:0 set_clock:90 set_cover:1 set_language:auto !sit",
    "invitation": "seats set_seats:4 set_lock:0 set_auto_start:1 invite:{dev} show_out:{bjorn} start",
    "turn": "build cities city:{city} stations price:{route} price:{station} pick:{route}:{none} "
    "typed_claim:: typed_station:paris:",
    "opening": "choose:01 offer:01 offer_rules:01:cards",
    "depots": "set_warehouse:0 depots depot:{site}",
    "own board": "play home tickets !pass !undo plan hint aim:most_points pins pin:{open} avoid:{open} "
    "release:{open} accept:0:move menu set_pace:async set_deadline:3600 pause carry_on !nudge snooze:86400 "
    "away set_away:autopilot:86400 !remedy:0:one_turn !substitute:0 ask_leave ask_resign ask_end vote:1 !end "
    "move_here board board_text board_text:2 history history:2 rules::basics rules:usa:cards settings "
    "set:notify:mention set:quiet:23-8 set:language:auto which:play:{game} typed_tickets:: typed_away::",
    "queued moves": "board:{city} queue queue_plan queue_follow queue_route:{open} queue_colors:0:5 "
    "queue_take:2:05 queue_cancel typed_queue::blind:1: !back leave",
    "paused": "agree:{proposal}:1 resume",
    "ticket choice": "resign",
    "event game": "event_mine:{cup} event_standings:{cup}:0 event_ask_withdraw:{cup} event_withdraw:{league} "
    "event_sign_up:{league}",
    "finished": "review review:facts review:moment:0 review:turn:3 replay export rematch "
    "solo_set:usa:base:1:easy::board:london solo_start:london:base:1:easy: guide guide:quit "
    "new_thread:london:base:live:1:",
}
_MANAGING = {
    "queued moves": "admin_settings admin_set:tables_each:20 admin_set:language:auto admin_tables:0:0 "
    "admin_table:{table} admin_pause:{table} !admin_resume:{table} admin_move:{table} admin_ask_end:{table} "
    "admin_ask_replace:{table}:{bjorn} admin_replace:{table}:{bjorn} admin_bar:{chiara} admin_unbar:{chiara}",
    "invitation": "admin_end:{table}",
    "resigned": "admin_results admin_ask_void:{table} admin_void:{table}",
    "event game": "!event_start:{league} !event_round:{cup}:2 event_drop:{league}:{dev} "
    "event_cancel:{league}",
}
_LAST = {"finished": "forget"}


async def samples(tables: Tables, games: dict[str, int]) -> list[Sample]:
    made = []
    for listed in (_MOVES, _LOOKS, _MANAGING, _LAST):
        for name, intents in listed.items():
            mover, version, values = await _position(tables, games[name])
            user = MANAGER if listed is _MANAGING else mover
            for intent in intents.split():
                verb, *args = intent.removeprefix("!").format(**values).split(":")
                tap = Tap(Verb(verb), tuple(args))
                if tap.verb is Verb.WHICH or HANDLERS[tap.verb].needs is not Needs.NOTHING:
                    tap = tap._replace(table=games[name], version=version)
                made.append(Sample(name, user, tap.custom_id, listed is _MOVES, not intent.startswith("!")))
    if missing := set(Verb) - {Tap.parse(sample.custom_id).verb for sample in made}:
        raise ValueError(f"no sample for {', '.join(sorted(missing))}")
    return made


async def _position(tables: Tables, table_id: int) -> tuple[int, int, dict[str, object]]:
    """Who is to move at a table, its version, and arguments that are legal for them."""
    table_views = {user: await tables.look(table_id, user) for user in PEOPLE}
    user = max(table_views, key=lambda each: table_views[each].my_move)
    table, view = table_views[user].table, table_views[user].view
    values: dict[str, object] = {"bjorn": BJORN, "chiara": CHIARA, "dev": DEV, "none": pack_cards(NO_CARDS)}
    values |= {"table": f"{table_id:x}", "game": f"{table_id:x}-{table.version}"}
    for tournament in await TournamentStore(tables.database, tables.clock).latest(GUILD):
        values[tournament.name.lower()] = f"{tournament.id:x}"
    for proposal in table.proposals:
        values["proposal"] = proposal.id
    if view is not None:
        for route in view.board.routes_in(legal.open_routes(view.public, view.seat)):
            values |= {"open": route.key, "city": route.a}
        for route in view.board.routes_in(legal.claimable(view)):
            paid = next(payments(route.cost, view.hand))
            values |= {"route": route.key, "city": route.a, "paid": pack_cards(paid)}
        for city in legal.station_sites(view):
            paid = next(payments(legal.station_cost(view), view.hand))
            values |= {"station": station_key(city), "station_paid": pack_cards(paid)}
        for city in depots.depot_sites(view.public, view.seat):
            values["site"] = city
    return user, table.version, values

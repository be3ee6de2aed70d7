"""Ways of playing a move through Discord: by buttons, by DM, or by slash command."""

from random import Random
from string import ascii_uppercase

from bot.chat.taps import pack_owners
from engine import actions as do
from engine import depots, legal
from engine.ai import choose
from engine.cards import spread
from engine.phases import TurnStart
from engine.words import terms
from engine.words.language import ENGLISH


def pick_move(table_view):
    """What `easy` would do, and now and then a station or more tickets, so that every screen gets used."""
    view, chance = table_view.view, Random(table_view.table.version)
    if view.public.phase == TurnStart() and chance.random() < 0.06:
        rare = [
            a
            for a in legal.legal_actions(view)
            if isinstance(a, do.BuildStation | do.DrawTickets | do.PlaceDepot)
        ]
        if rare:
            return rare[-1] if chance.random() < 0.4 else chance.choice(rare)
    return choose("easy", view, (), table_view.table.version)


async def on_panel(player, panel, view, action):
    """Tap `action` out on a panel, within the taps that a move of its kind may take."""
    if isinstance(action, do.DrawCard) and action.warehouse is not None and panel.menus:
        panel = await player.choose(panel, str(action.warehouse))
    before = player.taps
    match action:
        case do.DrawCard(None):
            panel, most = (
                await player.tap(panel, "Draw blind" if "Draw blind" in panel.labels else "1 blind"),
                1,
            )
        case do.DrawCard(slot):
            panel, most = await player.tap(panel, view.public.row[slot].word.title()), 1
        case do.Claim(route, paid, collect):
            panel, most = await _pay(player, await _reach(player, panel, view, route), paid), 5
            if depots.collectable(view.public, view.seat, route):
                (answer,) = [b for b in panel.buttons if b["custom_id"].endswith(f":{pack_owners(collect)}")]
                panel, most = await player.tap(panel, answer["label"]), 6
        case do.PlaceDepot(city):
            if view.public.phase == TurnStart():
                panel = await player.tap(await player.tap(panel, "Build"), "Depot")
            panel, most = await player.tap(await player.choose(panel, city), "Place it"), 4
        case do.BuildStation(city, paid):
            panel, most = (
                await _pay(
                    player,
                    await player.choose(await player.tap(await player.tap(panel, "Build…"), "Station"), city),
                    paid,
                ),
                4,
            )
        case do.PaySurcharge(paid):
            panel, most = await _pay(player, panel, paid), 1
        case do.Withdraw():
            panel, most = await player.tap(panel, "Take my cards back"), 1
        case do.DrawTickets():
            panel, most = await player.tap(await player.tap(panel, "Tickets"), "Draw"), 2
        case do.KeepTickets(chosen):
            for place in chosen:
                panel = await player.tap(panel, f"{ascii_uppercase[place]} · ")
            panel, most = await player.tap(panel, "Keep"), len(chosen) + 1
        case do.Pass():
            panel, most = await player.tap(panel, "Pass"), 1
    assert player.taps - before <= most
    return panel


async def _reach(player, panel, view, route):
    twin = view.board.twin(route)
    keys = [route.key, *([twin.key] if twin and twin.is_like(route) else [])]
    suggested = [each for each in panel.buttons if each["custom_id"].endswith(f":price:{route.key}")]
    if suggested:
        return await player.tap(panel, suggested[0]["label"])
    panel = await player.tap(panel, "Build…")
    if not any(map(panel.option, keys)):
        panel = await player.choose(await player.tap(panel, "Routes by city"), route.a)
    return await player.choose(panel, next(key for key in keys if panel.option(key)))


async def _pay(player, screen, paid):
    label = f"Pay {terms.payment(ENGLISH, paid)}"
    if button := next((each for each in screen.labels if each.endswith(label)), None):
        return await player.tap(screen, button)
    if screen.option(label):
        return await player.choose(screen, label)
    # An unusual payment may take more taps: it is counted as the one that confirms it.
    player.taps -= sum(paid) + 1
    screen = await player.tap(screen, "Pick cards")
    for card in spread(paid):
        screen = await player.tap(screen, f"+ {card.word}")
    return await player.tap(screen, "Pay")


async def by_buttons(player, view, action):
    return await on_panel(player, await player.panel(), view, action)


async def by_dm(player, view, action):
    panel = [message for message in player.dms if message.stored.attachments][-1]
    return await on_panel(player, panel, view, action)


async def by_slash(player, view, action, **where):
    match action:
        case do.DrawCard(slot):
            name, options = "draw", {"card": "blind" if slot is None else view.public.row[slot].word}
            if action.warehouse is not None:
                options["warehouse"] = await _color(player, action.warehouse)
        case do.PlaceDepot(city):
            name, options = "table depot", {"city": city}
        case do.Claim(route, paid, collect):
            named = f"{route.b} to {route.a} {route.color_word}"
            if view.board.has_mountains:
                named += f" ({route.mountains} mountains)"
            name, options = "claim", {"route": named, "pay": terms.payment(ENGLISH, paid)}
            if collect:
                options["collect"] = "both" if collect[1:] else await _color(player, collect[0])
            elif view.public.setup.has_depots:
                options["collect"] = "none"
        case do.BuildStation(city, paid):
            name, options = "station", {"city": city, "pay": terms.payment(ENGLISH, paid)}
        case do.PaySurcharge(paid):
            name, options = "tunnel", {"pay": terms.payment(ENGLISH, paid)}
        case do.Withdraw():
            name, options = "tunnel", {"pay": "withdraw"}
        case do.DrawTickets():
            name, options = "tickets", {"draw": True}
        case do.KeepTickets(chosen):
            name, options = "tickets", {"keep": " ".join(ascii_uppercase[place] for place in chosen)}
        case do.Pass():
            name, options = "table pass", {}
    answer = await player.command(name, **options, **where)
    if isinstance(action, do.DrawTickets) and view.public.turns_left is not None:
        return await player.tap(answer, "Draw")
    return answer


async def _color(player, seat):
    return (await player.table_view()).table.seats[seat].color


async def move(player, habit=by_slash, action=None):
    """Make one move, and check that it took."""
    before = await player.table_view()
    answer = await habit(player, before.view, action or pick_move(before))
    after = await player.table_view()
    assert after.view != before.view, answer
    return answer


async def take_turn(player, habit=by_slash):
    played = (await player.table_view()).public.turns_played
    while (table_view := await player.table_view()).my_move and table_view.public.turns_played == played:
        await move(player, habit)


async def play_until(club, done=lambda table_view: False, habit=by_slash):
    """Play everyone's moves until `done` holds of the table, or nobody is left to move."""
    while not done(await club.table_view()) and (player := await club.to_move()):
        await move(player, habit)
    return await club.table_view()


async def choose_tickets(club):
    await play_until(club, lambda table_view: table_view.public.phase == TurnStart())

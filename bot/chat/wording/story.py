"""Turns told in words."""

from collections.abc import Mapping, Sequence

from bot.chat.context import ScreenContext
from bot.chat.wording.text import counted, listed
from engine import events as ev

Turns = Mapping[int, Sequence[ev.Event]]


def tell_turns(context: ScreenContext, turns: Turns, most: int) -> list[str]:
    """A line a turn, for the last `most` of them."""
    told = [tell_turn(context, events) for number, events in turns.items() if number]
    earlier = [f"-# …after {counted(len(told) - most, 'earlier turn')}"] if len(told) > most else []
    return earlier + told[-most:]


def tell_turn(context: ScreenContext, events: Sequence[ev.Event]) -> str:
    return f"{context.marked(mover(events))} {deeds(context, events)}"


def mover(events: Sequence[ev.Event]) -> int:
    """Whose turn these events are."""
    return next(event.seat for event in events if not isinstance(event, ev.RowChanged))


def deeds(context: ScreenContext, events: Sequence[ev.Event]) -> str:
    """What a player did, as the rest of a sentence about them. It says no more than `events` hold."""
    symbols = context.symbols
    done: list[str] = []
    after = ""
    for event in events:
        match event:
            case ev.TookFromRow(_, card):
                done.append(f"took {symbols.card(card)}")
            case ev.DrewBlind(_, card):
                done.append(f"drew {symbols.card(card)} blind")
            case ev.UnseenDraw():
                done.append("drew a card blind")
            case ev.TunnelTried():
                done.append(f"tried the tunnel {event.route.name} ({tell_reveal(context, event)})")
            case ev.Claimed(_, route, paid):
                what = "it" if done else f"**{route.name}**"
                done.append(
                    f"claimed {what} for {counted(route.points, 'point')} with {symbols.bundle(paid)}"
                )
            case ev.Withdrew():
                done.append("took the cards back")
            case ev.StationBuilt(_, city, paid):
                done.append(f"built a station in **{city}** with {symbols.bundle(paid)}")
            case ev.Offered() | ev.UnseenOffer():
                done.append("drew tickets")
            case ev.Kept(_, tickets):
                done.append(f"kept {listed(ticket.name for ticket in tickets)}")
            case ev.UnseenKeep(_, count):
                done.append(f"kept {count}")
            case ev.Passed():
                done.append("had no move and passed")
            case ev.RowChanged(resets=resets) if resets:
                after = " Three locomotives showed, so the row was dealt again." + after
            case ev.LastRound():
                after += " **That starts the last round!**"
    if done == ["drew a card blind"] * 2:
        done = ["drew two cards blind"]
    elif len(done) == 2 and all(deed.endswith(" blind") for deed in done):
        done = [done[0].removesuffix(" blind"), done[1].removeprefix("drew ")]
    elif len(done) == 2 and all(deed.startswith("took ") for deed in done):
        done[1] = done[1].removeprefix("took ")
    return f"{listed(done)}.{after}"


def tell_reveal(context: ScreenContext, tunnel: ev.TunnelTried) -> str:
    shown = context.symbols.row(tunnel.revealed) if tunnel.revealed else "no cards to reveal"
    return f"{shown}: {counted(tunnel.surcharge, 'more card') if tunnel.surcharge else 'nothing more'} to pay"


def flattened(turns: Turns) -> tuple[ev.Event, ...]:
    return tuple(event for events in turns.values() for event in events)

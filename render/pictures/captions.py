"""The latest move and the state of play, in the few words that captions and alt text have room for."""

from collections.abc import Sequence

from engine import events as ev
from engine.phases import Opening
from engine.views import PublicView
from render.nameplate import Nameplate


def last_move(recent: Sequence[ev.Event]) -> tuple[int, str] | None:
    """Who moved last, and what they did. It says no more than an onlooker saw, whoever's events these are."""
    moves = [
        event for event in ev.seen_by(recent, None) if not isinstance(event, ev.RowChanged | ev.LastRound)
    ]
    match moves[-1] if moves else None:
        case ev.Claimed(seat, route):
            return seat, f"claimed {route.name}"
        case ev.StationBuilt(seat, city):
            return seat, f"built a station in {city}"
        case ev.TunnelTried(seat, route):
            return seat, f"is trying the tunnel {route.name}"
        case ev.Withdrew(seat):
            return seat, "turned back from a tunnel"
        case ev.UnseenKeep(seat, count):
            return seat, f"kept {counted(count, 'ticket')}"
        case ev.Passed(seat):
            return seat, "passed"
        case ev.TookFromRow(seat) | ev.UnseenDraw(seat):
            draws = [
                e for e in moves[-2:] if isinstance(e, ev.TookFromRow | ev.UnseenDraw) and e.seat == seat
            ]
            seen = [draw.card.word for draw in draws if isinstance(draw, ev.TookFromRow)]
            blind = [f"{len(draws) - len(seen)} from the deck"] if len(draws) > len(seen) else []
            return seat, f"took {' and '.join(seen + blind)}"
    return None


def stage(view: PublicView) -> str | None:
    if view.finished:
        return "Game over"
    if isinstance(view.phase, Opening):
        return "Choosing tickets"
    return None if view.turns_left is None else "Last round"


def describe_position(view: PublicView, plates: Sequence[Nameplate], recent: Sequence[ev.Event]) -> str:
    sentences = [f"Map of {view.board.title}"]
    if move := last_move(recent):
        sentences.append(f"{plates[move[0]].spoken} {move[1]}")
    if words := stage(view):
        sentences.append(words)
    if not view.finished and not isinstance(view.phase, Opening):
        sentences.append(f"{plates[view.turn].spoken} to play")
    if row := [card.word for card in view.row if card is not None]:
        sentences.append(f"Face up: {', '.join(row)}")
    for player, plate in zip(view.players, plates, strict=True):
        facts = [
            counted(player.score, "point"),
            counted(len(player.routes), "route"),
            f"{counted(player.trains, 'train')} left",
            counted(player.cards, "card"),
            counted(player.tickets, "ticket"),
        ]
        if player.stations:
            facts.append(counted(len(player.stations), "station"))
        sentences.append(f"{plate.spoken} ({plate.color}): {', '.join(facts)}")
    return ". ".join(sentences) + "."


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if abs(number) == 1 else 's'}"

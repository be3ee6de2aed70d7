"""Whose warehouse a person's draws fill. It is chosen once, so that no draw has to ask."""

from msgspec.structs import replace

from bot.tables.draft import Draft
from engine.actions import Action, DrawCard
from engine.depots import warehouse_refusal
from engine.refusals import Refused


def choose(draft: Draft, user: int, owner: int) -> None:
    """At any time. It outdates no button, and the others learn of it only from the next draw."""
    seat = draft.playing_seat(user)
    if reason := warehouse_refusal(draft.game.public, owner):
        raise Refused(reason)
    draft.warehouses[seat] = owner


def as_chosen(draft: Draft, seat: int, action: Action, *, by_computer: bool) -> Action:
    """The choice holds for queues and autopilot too. A person's draw that names a warehouse changes it."""
    if not isinstance(action, DrawCard):
        return action
    if action.warehouse is not None and not by_computer:
        draft.warehouses[seat] = action.warehouse
    return replace(action, warehouse=draft.warehouses.get(seat, action.warehouse))

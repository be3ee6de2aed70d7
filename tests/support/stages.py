"""Tables stopped in each phase of a game, with a move open to the first player."""

from tests.support.positions import Seat

HAND = "4 red, 3 blue, 2 locomotive"
TICKETS = ["Paris/Wien/8"]
TUNNEL = "Barcelona Pamplona"
STAGES = ("opening", "turn", "second card", "tunnel", "ticket choice", "last round")


async def stage(club, name, pace="live"):
    """A game on the Europe board at one of `STAGES`. Gives its two people in turn order."""
    first, second = await club.game(2, board="europe", pace=pace)
    if name != "opening":
        await club.rig(
            Seat(HAND, tickets=TICKETS),
            Seat("3 green, 1 black", tickets=["Berlin/Roma/9"]),
            top="red, green, white",
            turns_left=2 if name == "last round" else None,
        )
    if name == "second card":
        await first.command("draw", card="pink")
    if name == "tunnel":
        await first.command("claim", route=TUNNEL, pay="2 red")
    if name == "ticket choice":
        await first.command("tickets", draw=True)
    return first, second

"""A tunnel's reveal, and the choice to pay its surcharge or take the cards back."""

from bot.chat.blocks import Heading, Screen, Style
from bot.chat.context import ScreenContext
from bot.chat.purchase import Purchase
from bot.chat.screens import pictures
from bot.chat.screens.turn.payment import payment_rows
from bot.chat.taps import Verb
from bot.chat.wording.cards import bundle_words, row_words
from bot.chat.wording.holdings import hand_line
from bot.chat.wording.routes import cost_words
from bot.chat.wording.standings import tried_tunnel, whereabouts
from engine import legal
from engine.payments import can_pay
from engine.phases import Tunnel


def surcharge(context: ScreenContext, tunnel: Tunnel, note: str) -> Screen:
    say, purchase = context.say, Purchase(legal.surcharge_cost(tunnel))
    able, cost = can_pay(purchase.cost, context.view.hand), cost_words(context.language, purchase.cost)
    if able:
        choice = say("Pay {cost}, or take your cards back and end your turn.", cost=cost)
    else:
        choice = say(
            "You don't have {cost}, so your cards come back and your turn ends. The others won't be told "
            "why.",
            cost=cost,
        )
    withdraw = context.button(
        say("Take my cards back"), Verb.WITHDRAW, style=Style.PLAIN if able else Style.MAIN
    )
    tried = tried_tunnel(context)
    assert tried is not None
    return Screen(
        Heading(say("The tunnel {route} costs {n} more", route=tunnel.route.name, n=tunnel.surcharge)),
        whereabouts(context),
        pictures.tunnel(context, tried),
        note,
        say(
            "You laid {laid}, and up came {revealed}.",
            laid=bundle_words(context, tunnel.laid),
            revealed=row_words(context, tunnel.revealed),
        ),
        choice,
        hand_line(context),
        payment_rows(context, purchase, withdraw),
        is_panel=True,
    )

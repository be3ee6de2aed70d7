"""The adviser's sums in words: whether the trains and turns left are enough, and the cards missing."""

from bot.chat.context import ScreenContext
from engine.ai import advice
from engine.ai.advice import Plan, Verdict
from engine.words import terms


def turns_line(context: ScreenContext, verdict: Verdict, needed: int, left: int) -> str | None:
    """Nothing where it is not the turns that decide."""
    say, language = context.say, context.language
    turns = {"needed": terms.turns(language, needed), "left": terms.turns(language, left)}
    match verdict:
        case Verdict.FITS:
            return say("That is about {needed}, and the game should give you about {left}.", **turns)
        case Verdict.TIGHT:
            return say(
                "⚠️ It will be tight: about {needed}, and the game should give you about {left}.", **turns
            )
        case Verdict.TOO_FEW_TURNS if context.public.turns_left is not None:
            return say("⚠️ You have no turn left to build in.")
        case Verdict.TOO_FEW_TURNS:
            return say(
                "⚠️ It is unlikely to fit: about {needed}, and the game should give you about {left}.", **turns
            )
    return None


def missing_line(context: ScreenContext, plan: Plan) -> str:
    shortfall, language = plan.shortfall, context.language
    if not shortfall.cards:
        if shortfall.locomotives:
            return context.say("With your locomotives, you hold every card it needs.")
        return context.say("You hold every card it needs.")
    missing = " · ".join(advice.missing_cards(language, shortfall))
    if not shortfall.locomotives:
        return context.say("**Cards missing** {cards}", cards=missing)
    return context.say_plural(
        "**Cards missing** {cards}. Your locomotive can stand for {n} card.",
        "**Cards missing** {cards}. Your locomotives can stand for {n} cards.",
        shortfall.locomotives,
        cards=missing,
    )

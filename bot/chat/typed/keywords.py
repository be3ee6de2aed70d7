"""The words that typed options read. Each entry is a list of synonyms, which a catalog replaces with its own.

Nobody is shown them. The names of cards, colours and places on screens are read too, as are Babel's weekdays
and months.
"""

from engine.cards import Card
from engine.words.language import mark_as

CARDS = {
    # Translators: Every "typed" entry lists, with commas, what people might type for one thing. Give as many
    # words or short phrases as are usual. Case and accents don't matter. For colours, give every inflected
    # form: "rot, rote, roter, rotes, roten, rotem". This card looks purple to some.
    Card.PINK: mark_as("typed", "pink, purple"),
    Card.WHITE: mark_as("typed", "white"),
    Card.BLUE: mark_as("typed", "blue"),
    Card.YELLOW: mark_as("typed", "yellow"),
    Card.ORANGE: mark_as("typed", "orange"),
    Card.BLACK: mark_as("typed", "black"),
    Card.RED: mark_as("typed", "red"),
    Card.GREEN: mark_as("typed", "green"),
    # Translators: The wild card, singular and plural.
    Card.LOCOMOTIVE: mark_as("typed", "locomotive, loco, wild, joker, rainbow"),
}
# Translators: The wild card again, on boards where it shows a taxi or a bus. Singular and plural.
VEHICLES = mark_as("typed", "taxi, taxis, bus, buses")
# Translators: A route's colour, in every inflected form.
GRAY = mark_as("typed", "gray, grey")
NUMBERS = (
    mark_as("typed", "zero"),
    # Translators: In every form that can come before a card, a day or a week: "ein, eine, einen, einer…".
    mark_as("typed", "one"),
    mark_as("typed", "two"),
    mark_as("typed", "three"),
    mark_as("typed", "four"),
    mark_as("typed", "five"),
    mark_as("typed", "six"),
    mark_as("typed", "seven"),
    mark_as("typed", "eight"),
    mark_as("typed", "nine"),
)
# Translators: Skipped in a list of cards: "pay with 2 red cards and a locomotive". No word for "one" here.
AMONG_CARDS = mark_as("typed", "x, a, an, and, or, plus, with, card, cards, pay")
# Translators: Skipped in a draw: "take the face-up red", "draw 2 from the deck". Verbs, articles, "visible".
AROUND_A_DRAW = mark_as("typed", "draw, take, from, the, of, face, up, face up")
# Translators: A card from the deck, unseen. Include your words in "2 blind" and "blind · from the deck".
BLIND = mark_as("typed", "blind, deck")
# Translators: Alone, it draws two cards from the deck.
BOTH = mark_as("typed", "both")
# Translators: Declines to pay more for a tunnel. Include your "Take my cards back".
WITHDRAW = mark_as("typed", "withdraw, back, take back, take my cards back, no, none, nothing, cancel, stop")

# Translators: Keeps every ticket on offer. Each gender.
ALL_TICKETS = mark_as("typed", "all")
# Translators: Skipped among the letters of tickets: "keep A and C".
AMONG_TICKETS = mark_as("typed", "and, keep")
# Translators: Skipped in a route: "from Paris to Wien", "between Paris and Wien".
AMONG_CITIES = mark_as("typed", "to, and, from, the, between")

# Translators: Empties the queue. Include your first word in "nothing · cancel my queue".
NO_ORDERS = mark_as("typed", "nothing, cancel, none, stop, clear, off")
# Translators: Queues following the plan. Include your first word in "follow · draw for my plan…".
FOLLOW = mark_as("typed", "follow, follow plan, follow my plan")
# Translators: Queues collecting cards for the plan. Include your first word in "plan · what my plan needs".
PLAN = mark_as("typed", "plan, my plan, collect")

# Translators: My own warehouse. Suggestions show the first of the list.
MINE = mark_as("typed", "mine, me, my, own, my own, myself")
# Translators: Every warehouse that a claim can take. Suggestions show the first of the list.
ALL_WAREHOUSES = mark_as("typed", "all, both, yes")
# Translators: No warehouse. Suggestions show the first of the list.
NO_WAREHOUSE = mark_as("typed", "none, no, nothing, neither")

# Translators: After a number, for how long someone is away. Every form, and the usual abbreviations.
HOURS = mark_as("typed", "hours, hour, h")
# Translators: After a number. Every form ("Tag, Tage, Tagen"), and the usual abbreviations.
DAYS = mark_as("typed", "days, day, d")
# Translators: After a number. Every form, and the usual abbreviations.
WEEKS = mark_as("typed", "weeks, week, w")
# Translators: Skipped in a return date: "in 3 days", "for a week", "until Monday", "on the 5th of January".
# Prepositions, articles and the endings of ordinals: "jusqu'au", "dentro de", "er".
AROUND_A_DATE = mark_as("typed", "in, for, until, till, on, the, of, st, nd, rd, th")
# Translators: Before or after a weekday or "week", in every form: "prochain, prochaine", "que viene".
NEXT = mark_as("typed", "next")
TOMORROW = mark_as("typed", "tomorrow")
DAY_AFTER_TOMORROW = mark_as("typed", "day after tomorrow")

# Translators: Turns quiet hours off.
NO_QUIET_HOURS = mark_as("typed", "off, none, no, never")
# Translators: Before the start of quiet hours: "from 23 to 8". With any article: "de, de las, desde las".
FROM_TIME = mark_as("typed", "from, between")
# Translators: Between the two times of quiet hours. With any article: "a, a las, hasta las, y".
TO_TIME = mark_as("typed", "to, until, till, and")
# Translators: After an hour, or between it and its minutes: "20 Uhr", "20h30", "20 heures".
O_CLOCK = mark_as("typed", "o'clock, h")
# Translators: After an hour before noon: "7 du matin".
BEFORE_NOON = mark_as("typed", "am, in the morning")
# Translators: After an hour past noon: "10 Uhr abends". Not words for "at night".
AFTER_NOON = mark_as("typed", "pm, in the afternoon, in the evening")
# Translators: After an hour either side of midnight: "11 de la noche", "2 Uhr nachts".
AT_NIGHT = mark_as("typed", "at night")
NOON = mark_as("typed", "noon, midday")
MIDNIGHT = mark_as("typed", "midnight")

"""A pseudo-language that leaves no letter of a marked sentence, so that any English left was not marked."""

import re

from engine.words.language import Language


class Blots:
    def __init__(self):
        self.asked = set()

    def singular(self, context, message):
        self.asked.add((context, message))
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "·", message)

    def plural(self, context, singular, plural, n):
        return self.singular(context, singular)


class Blotted(Language):
    catalog = Blots()


# Dates, spans and lists are worded by Babel, which has no Latin letters in Japanese.
BLOTTED = Blotted("ja")

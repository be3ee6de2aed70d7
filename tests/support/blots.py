"""A pseudo-language that leaves no letter of a marked sentence, so that any English left was not marked."""

import gettext
import re

from engine.words.language import Language


class Blots(gettext.NullTranslations):
    def __init__(self):
        super().__init__()
        self.asked = set()

    def gettext(self, message):
        self.asked.add(message)
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "·", message)

    def ngettext(self, singular, plural, n):
        return self.gettext(singular)


class Blotted(Language):
    catalog = Blots()


# Dates are worded by Babel, which has no Latin letters in Japanese.
BLOTTED = Blotted("ja")

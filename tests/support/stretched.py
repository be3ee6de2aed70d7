"""A pseudo-language whose every word is accented and about 40% longer, to try whether text fits."""

import re

from engine.words.language import Language

_ACCENTS = str.maketrans("aeunAEO", "äéüñÄÉÖ")


class Stretches:
    def singular(self, context, message):
        return re.sub(r"(\{\w+\})|[A-Za-z]+", lambda found: found[1] or _stretched(found[0]), message)

    def plural(self, context, singular, plural, n):
        return self.singular(context, singular if n == 1 else plural)


def _stretched(word):
    return (word + word.lower()[: round(len(word) * 0.4)]).translate(_ACCENTS)


class Stretched(Language):
    catalog = Stretches()


STRETCHED = Stretched("de")

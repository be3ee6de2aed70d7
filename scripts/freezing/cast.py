"""The servers and people of a frozen database. Every release's folder relies on these ids."""

GUILD = 1000
STRICT_GUILD = 1001
"""It has rules and a bar, and no tables."""
EVENT_CHANNEL = 2900

ADA, BJORN, CHIARA, DEV, MANAGER = range(3001, 3006)
PEOPLE = {ADA: "Ada", BJORN: "Björn", CHIARA: "Chiara", DEV: "Dev", MANAGER: "Mina"}
"""They all read English, so that a test can read their screens."""
ABROAD = 3006
"""Has chosen a language, and is barred from the strict server."""

"""Keeps `data/translations/` in step with the marked sentences.

uv run python scripts/messages.py update [CODE…]   every language, or those named; a new code starts one
uv run python scripts/messages.py check
"""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from babel import localedata

from scripts.translating import checks, files
from scripts.translating.extraction import template


def main(arguments: list[str], folder: Path = files.FOLDER) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=["update", "check"])
    parser.add_argument("codes", nargs="*", metavar="CODE", help="such as it, or pt_BR")
    asked = parser.parse_args(arguments)
    for code in asked.codes:
        if code == "en" or code not in localedata.locale_identifiers():
            parser.error(f"{code} is not the code of a language to translate into, such as it or pt_BR")
    sentences, faults = template(), []
    for path in [folder / f"{code}.po" for code in asked.codes] or sorted(folder.glob("*.po")):
        if asked.job == "update":
            files.write(path, files.merged(files.read(path), sentences))
        else:
            faults += [f"{path.name}: {fault}" for fault in checks.faults(files.read(path), sentences)]
    sys.stdout.writelines(f"{fault}\n" for fault in faults)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

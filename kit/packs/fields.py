"""The rows of a pack's blocks, and the names, dates, times and numbers in them."""

import re
from collections.abc import Iterable
from datetime import date
from decimal import Decimal

from kit.base.dates import DAY
from kit.packs.blocks import Line

MAX_ROW_LENGTH = 500

CLOCK = re.compile(r"(\d\d?):([0-5]\d)(?::[0-5]\d)?")
NUMBER = re.compile(r"[-+]?(?:\d{1,12}(?:\.\d{0,20})?|\.\d{1,20}|\d{1,12},\d\d?)")
NOTHING = re.compile(r"\s*\(?(none|no (notes|entries)( [a-z]+){0,3})\.?\)?", re.IGNORECASE)


class DeclaredNames:
    """Declared names. One may hold spaces, so a row is cut by the names that are known."""

    def __init__(self, names: Iterable[str]) -> None:
        self.declared = {name.casefold(): name for name in names}
        self.most_words = max((len(name.split()) for name in self.declared), default=1)

    def spelt(self, name: str) -> str:
        return self.declared.get(name.casefold(), name)

    def take(self, words: list[str]) -> str:
        """Remove and return the name that `words` start with: a declared one, or else the first word."""
        sizes = range(min(self.most_words, len(words)), 1, -1)
        size = next((n for n in sizes if " ".join(words[:n]).casefold() in self.declared), 1)
        name, words[:size] = " ".join(words[:size]), []
        return self.spelt(name)


def rows_of(lines: list[Line], heading: str) -> list[Line]:
    """A block's rows without its column headings. Ids, in every block but the schedule and units, are unique."""
    rows, seen = [], dict[str, int]()
    for line in lines:
        first = line.text.split(None, 1)[0].upper()
        if len(line.text) > MAX_ROW_LENGTH:
            raise line.error("a very long row", f"at most {MAX_ROW_LENGTH} characters")
        if (first == heading and not any(c.isdigit() for c in line.text)) or NOTHING.fullmatch(line.text):
            continue
        if first == heading != "DAYPART":
            raise line.error("a row on the line of column headings", "each row on a line of its own")
        if heading not in ("DAYPART", "UNIT") and seen.setdefault(first, line.number) != line.number:
            raise line.error(f"{first} again (first on line {seen[first]})", "each id once")
        rows.append(line)
    return rows


def read_date(line: Line, text: str) -> date:
    try:
        if len(text) == 10 and "1900" < text < "2200":
            return date.fromisoformat(text)
    except ValueError:
        pass
    raise line.error(f"the date {text!r}", "a real date as YYYY-MM-DD")


def read_minute(line: Line, text: str) -> int:
    found = CLOCK.fullmatch(text)
    if not found or (minute := int(found[1]) * 60 + int(found[2])) > DAY:
        raise line.error(f"the time {text!r}", "a 24-hour time as HH:MM")
    return minute


def read_window(line: Line, opens: str, closes: str) -> tuple[int, int]:
    first, last = read_minute(line, opens), read_minute(line, closes)
    return first, last + DAY * (last < first)


def read_number(line: Line, text: str) -> Decimal:
    if not NUMBER.fullmatch(text):
        raise line.error(f"the value {text!r}", "a number such as 38.5")
    return Decimal(text.replace(",", "."))

"""A week's codes in plain words. Only pages are reworded: a result's own sentences stay as they are."""

import re
from collections.abc import Iterable, Mapping
from copy import copy
from datetime import date
from functools import lru_cache

from kit.base.scales import Number, scale_named, shown
from kit.rules.week import Entry, RangeRow, Schedule, Slot

VERDICTS = {
    "COMPLETE": "Complete",
    "DAYPART-MISSING": "No checks recorded",
    "NOT-RECORDED": "Check not recorded",
    "OUT-OF-WINDOW": "Outside its window",
    "READING-OUT-OF-RANGE": "Out of range",
    "IDENTICAL-RUN": "Same reading repeated",
}
_SCALES = {"degF": "°F", "degC": "°C"}
_QUOTED = r"""(?<!\w)(?:"[^"]*"|'[^']*'(?!\w)|`[^`]*`)"""
_DATE = r"(?:[A-Z][a-z]{2} )?(?P<date>\d{4}-\d\d-\d\d)"
_OPENED = r"(?:slot )?\d{4}-\d\d-\d\d/(?P<opened>RECHECK|AFTER|INTERVAL)/[^\s,;?]*\w"
_OF_AN_OPENED_SLOT = {"RECHECK": "the re-check", "AFTER": "the follow-up reading", "INTERVAL": "that gap"}
_AN_ID = re.compile(rf"{_QUOTED}|(?<![\w/-])(?P<id>\w(?:[\w/-]*\w)?)(?P<reads> reads?\b)?")
MOST_REMEMBERED = 256
_recent: dict[int, "Wording"] = {}
_JARGON = {
    "counting entry": "reading that counts",
    "empty slots": "missing checks",
    "empty slot": "missing check",
    "the verdict is": "the result is",
    "verdict": "result",
    "waived": "excused",
    "waiver": "excuse",
    "slot": "check",
}


@lru_cache(2**12)
def day_in_words(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _spelt_out(code: str) -> str:
    """HOT-HOLD as "hot hold". A name with small letters is already words, and one with figures is only a code."""
    return re.sub("[-_]+", " ", code).lower() if code.isupper() and not any(map(str.isdigit, code)) else code


class Wording:
    """`checks` has the descriptions that a chain gives its checks."""

    def __init__(self, schedule: Schedule, checks: Mapping[str, str]) -> None:
        self._units = {unit.code: unit.description or unit.code for unit in schedule.units}
        shared = [name for name in self._units.values() if list(self._units.values()).count(name) > 1]
        self._units |= {code: f"{name} {code}" for code, name in self._units.items() if name in shared}
        self._checks = {row.check: checks.get(row.check) or _spelt_out(row.check) for row in schedule.ranges}
        self._scales = {row.check: row.scale for row in reversed(schedule.ranges)}
        words = {part: self.daypart(part) for part in schedule.dayparts} | self._checks | self._units
        # A code such as A or 12 could be any word of a sentence.
        words = {code: name for code, name in words.items() if len(code) > 1 and re.search("[A-Z]", code)}
        words |= {word: f"“{plain.lower()}”" for word, plain in VERDICTS.items()} | _SCALES | _JARGON
        words |= {f"{unit.serves} on {unit.code}": self.unit(unit.code) for unit in schedule.units}
        for slot in schedule.slots:
            words[slot.id] = f"{self.what(slot)} at {self.daypart(slot.daypart)}, {day_in_words(slot.day)}"
            words[f"slot {slot.id}"] = f"the check of {words[slot.id]}"
        for row in (*schedule.ranges, *schedule.plan.limits.values()):
            words[f"{row.id} asks for"] = f"bulletin {row.bulletin} asks for" if row.bulletin else "the limit is"
        self._words, codes = words, "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
        self._codes = re.compile(rf"{_QUOTED}|(?<![\w/-])(?:{codes}|{_OPENED}|{_DATE})(?![\w/]|-\w)")
        self._schedule, self._given, self._entries = schedule, checks, dict[str, Entry]()

    @classmethod
    def of(cls, schedule: Schedule, checks: Mapping[str, str]) -> "Wording":
        """A chain's stores share a few schedules, and so their wordings. Each holds its schedule, and so its id."""
        found = _recent.get(id(schedule))
        if found is None or found._given != checks:
            if len(_recent) >= MOST_REMEMBERED:
                _recent.clear()
            found = _recent[id(schedule)] = cls(schedule, checks)
        return found

    def with_entries(self, entries: Iterable[Entry]) -> "Wording":
        """It then words their ids too."""
        own = copy(self)
        own._entries = {entry.id: entry for entry in entries}
        return own

    def is_a_unit(self, name: str) -> bool:
        return name in self._units

    def unit(self, code: str) -> str:
        return self._units.get(code, code)

    def check(self, code: str) -> str:
        return self._checks.get(code, code)

    def daypart(self, code: str) -> str:
        return capital(_spelt_out(code))

    def what(self, slot: Slot) -> str:
        return self.subject(slot.check, *slot.units)

    def subject(self, check: str, *units: str) -> str:
        """The unit, or the check where there is none."""
        return " or ".join(map(self.unit, filter(None, units))) or self.check(check)

    def scale(self, check: str) -> str:
        scale = self._scales.get(check, "")
        return _SCALES.get(scale_named(scale), scale)

    def reading(self, check: str, value: Number) -> str:
        return f"{shown(value)} {self.scale(check)}".strip()

    def limit(self, row: RangeRow) -> str:
        return row._replace(scale=_SCALES.get(scale_named(row.scale), row.scale)).bounds

    def plain(self, sentence: str) -> str:
        """What stands in quotation marks is someone's own text, and is left alone."""
        said = _AN_ID.sub(self._entry_reworded, sentence) if self._entries else sentence
        return capital(self._codes.sub(self._reworded, said))

    def _entry_reworded(self, found: re.Match[str]) -> str:
        """An id of figures alone could be any number, unless it is what reads something."""
        entry = self._entries.get(found["id"])
        if entry is None or not (found["reads"] or re.fullmatch(r"(?=.*\d).*[A-Za-z].*", entry.id)):
            return found[0]
        if not found["reads"]:
            return f"the reading of {self.reading(entry.check, entry.reading)}"
        before = found.string[: found.start()]
        return "read" if before.endswith(f"{entry.check} ") else "a check read"

    def _reworded(self, found: re.Match[str]) -> str:
        if found["opened"]:
            return _OF_AN_OPENED_SLOT[found["opened"]]
        try:
            return day_in_words(date.fromisoformat(found["date"])) if found["date"] else self._words[found[0]]
        except (KeyError, ValueError):
            return found[0]

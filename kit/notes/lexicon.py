"""Units, dayparts, entries and bulletins in a note, found by what the week in hand calls them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from kit.base.scales import convert, scale_named
from kit.notes.mention import Mention, Tag
from kit.notes.vocabulary import WORD, Vocabulary
from kit.rules.week import RangeRow, StoreWeek, Unit

_ID = re.compile(r"(?<![\w-])[a-z]{1,5}-?[a-z]?[0-9]+(?:-[0-9]+)*(?!\w)")
_TOKEN = re.compile(r"[^\W_]+(?:[-/._][^\W_]+)*")
_DIGIT = re.compile(r"\d")
_GLUE = r"[ _/-]?"
_BEFORE_A_NUMBER = r"(?:[_/.-]| ?#?)"
_WHAT_IT_IS = {"cold": "cooler", "frozen": "freezer"}
_NUMBERED = {"1": "one first 1st", "2": "two second 2nd", "3": "three third 3rd", "4": "four fourth 4th"}
Meaning = tuple[Tag, tuple[Any, ...], str]  # an empty word keeps the note's own


@lru_cache(20_000)
def squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


class Lexicon:
    """One schedule's ways of naming its units and dayparts."""

    def __init__(
        self,
        units: tuple[Unit, ...],
        windows: tuple[tuple[str, int, int], ...],
        ranges: tuple[RangeRow, ...],
        vocabulary: Vocabulary,
    ) -> None:
        self._vocabulary, self._families = vocabulary, {row.check: _family_by_limits(row) for row in reversed(ranges)}
        self._meanings: dict[str, Meaning] = {}
        self._spellings: set[str] = set()
        self._described = {unit.code: set(self._words(unit.description)) for unit in units}
        for words in self._described.values():
            words.update(other for word in list(words) for other in vocabulary.telling.get(word, ()))
        self._add_loose_dayparts(windows)
        self._add_units(units)
        for position, (name, _, _) in enumerate(windows):
            known = squeezed(name) in self._meanings
            word = "breakfast" if position == 0 else "dinner" if position == len(windows) - 1 else "lunch"
            self._add([name], (Tag.DAYPART_NAME, (position,), "" if known or len(name) < 3 else word))
        for unit in units:
            # A code that is a plain word or number is an ordinary name.
            if not unit.code.isdigit():
                self._add([unit.code], (Tag.UNIT_CODE, (unit.code,), "fridge"))
            else:
                self._add([f"unit {unit.code}", f"asset {unit.code}"], (Tag.UNIT_CODE, (unit.code,), "fridge"))
        ordered = sorted(self._spellings, key=lambda spelling: (-len(spelling), spelling))
        self._pattern = re.compile(rf"(?<!\w)({'|'.join(ordered)})(?:'?s)?(?!\w)")
        self.words = vocabulary.words.union(*self._described.values(), *(self._words(w[0]) for w in windows))

    def _words(self, name: str) -> list[str]:
        plain = WORD.sub(lambda m: self._vocabulary.spellings.get(m[0], m[0]), name.lower())
        return re.findall(r"[^\W\d_]+|\d+", plain)

    def _add(self, names: Iterable[str], meaning: Meaning) -> None:
        """A later meaning replaces an earlier one, but units that share a name are all kept."""
        for words in filter(None, map(self._words, names)):
            tag, values, word = meaning
            earlier = self._meanings.get("".join(words))
            if earlier and earlier[0] == tag and tag in (Tag.UNIT_NAME, Tag.UNIT_LOOSE):
                values = tuple(dict.fromkeys(earlier[1] + values))
            self._meanings["".join(words)] = tag, values, word
            glued = (f"{_BEFORE_A_NUMBER if word.isdigit() else _GLUE}{re.escape(word)}" for word in words[1:])
            self._spellings.add(re.escape(words[0]) + "".join(glued))

    def _add_loose_dayparts(self, windows: tuple[tuple[str, int, int], ...]) -> None:
        places = {
            "first": [0],
            "second": [1] if windows[1:] else [],
            "middle": [1] if len(windows) == 3 else [],
            "last": [len(windows) - 1],
        }
        for hours, words in self._vocabulary.dayparts.items():
            if (fitting := places.get(hours)) is None:
                opens, closes = (int(time[:2]) * 60 + int(time[3:]) for time in hours.split("-"))
                fitting = [n for n, (_, a, b) in enumerate(windows) if min(b, closes) - max(a, opens) > 60]
            self._add(words, (Tag.DAYPART_LOOSE, tuple(fitting), ""))

    def _add_units(self, units: tuple[Unit, ...]) -> None:
        vocabulary = self._vocabulary
        self._add([name for _, names in vocabulary.sorts for name in names], (Tag.UNIT_OTHER, (), ""))
        exact = []
        for unit in units:
            name, _, place = (" ".join(self._words(part)) for part in unit.description.replace("(", ",").partition(","))
            by_limits = self._families.get(unit.serves, "")
            full = f"{name} {_WHAT_IT_IS.get(by_limits, '')}"  # a "walk-in" is a cooler or a freezer
            sorts = [sort for sort in vocabulary.sorts if any(_within(known, full) for known in sort[1])]
            sorts = [sort for sort in sorts if name in sort[1]] or sorts
            said = f"{name} {' '.join(self._words(unit.serves))}"
            families = {family for family, _ in sorts} or {
                family for family, words in vocabulary.families.items() if any(_within(w, said) for w in words)
            }
            families = families or {by_limits}
            # "The rail", "the walk-in", and the check's own name
            words = [word for word in name.split() if word.isalpha()]
            loose = [*words[-1:], " ".join(words[:-1]) if len(words) > 2 or len("".join(words[:-1])) > 2 else ""]
            loose += [
                unit.serves,
                *(word for family in sorted(families) for word in vocabulary.families.get(family, [])),
            ]
            loose += ["walk in"] * any(known.startswith("walk in") for _, names in sorts for known in names)
            self._add(loose, (Tag.UNIT_LOOSE, (unit.code,), ""))
            names = [name, *_numbered(name), *_parted(name), *(known for _, names in sorts for known in names)]
            exact.append((unit, names, place, name))
        for unit, names, place, _ in exact:
            self._add([*names, *(f"{place} {name}" for name in names)], (Tag.UNIT_NAME, (unit.code,), "fridge"))
        # A unit's own name beats another's synonym.
        for _, _, _, name in exact:
            self._meanings.pop(squeezed(name), None)
        for unit, _, _, name in exact:
            self._add([name], (Tag.UNIT_NAME, (unit.code,), "fridge"))

    def find(self, text: str) -> list[Mention]:
        found = []
        for m in self._pattern.finditer(text):
            tag, values, word = self._meanings[squeezed(m[1])]
            if tag in (Tag.UNIT_NAME, Tag.UNIT_LOOSE) and len(values) > 1:
                values = self._narrowed(values, text[max(0, m.start() - 24) : m.end() + 24])
            found.append(Mention(*m.span(), tag, values, word or m[0]))
        return found

    def _narrowed(self, codes: tuple[str, ...], nearby: str) -> tuple[str, ...]:
        """Of units that share a name, the one whose own words stand nearby: "the fridge in the bar"."""
        said = set(re.findall(r"[^\W\d_]{3,}", nearby)) - {"the", "and"}
        own = {c: self._described[c].difference(*(self._described[o] for o in codes if o != c)) for c in codes}
        told = (
            c
            for c in codes
            if any(word == mine or (len(mine) > 3 and mine in word) for mine in own[c] for word in said)
        )
        return tuple(told) or codes


def _numbered(name: str) -> list[str]:
    """Fridge 2 as "fridge two" and "second fridge"."""
    what, _, number = name.rpartition(" ")
    count, *places = _NUMBERED.get(number, "").split() or [""]
    numbers = [f"{word} {each}" for word in ("no", "number", "numero") for each in (number, count)]
    names = [*(f"{what} {each}" for each in (count, *numbers)), *(f"{each} {what}" for each in (*places, *numbers))]
    return names if what and count else []


def _parted(name: str) -> list[str]:
    """Lowboy as "low boy"."""
    return [f"{name[:n]} {name[n:]}" for n in range(3, len(name) - 2)] if name.isalpha() else []


def _family_by_limits(row: RangeRow) -> str:
    """What a check's limits say of its units, whatever they are called."""
    if scale_named(row.scale) == "ppm":
        return "sanitising"
    low, high = (None if bound is None else convert(bound, row.scale, "degC") for bound in (row.low, row.high))
    if low is not None and low >= 50:
        return "hot"
    return "" if high is None or high > 15 else "frozen" if high < -5 else "cold"


def _within(part: str, whole: str) -> bool:
    return f" {part} " in f" {whole} " or squeezed(part) == squeezed(whole)


def lexicon_of(week: StoreWeek, vocabulary: Vocabulary) -> Lexicon:
    return _lexicon(week.units, week.schedule.windows, week.ranges, vocabulary)


_lexicon = lru_cache(512)(Lexicon)


def find_ids(text: str, week: StoreWeek) -> list[Mention]:
    """Entries and bulletins of this week. An id that is a bare number needs a word before it."""
    rows: dict[str, tuple[str, ...]] = {}
    for row in week.ranges:
        for name in (row.id, row.bulletin) if row.bulletin else ():
            rows[name] = (*rows.get(name, ()), row.id)
    found: list[Mention] = []
    for name, ids in rows.items():
        parts = re.findall(r"[^\W\d_]+|\d+", name.lower())
        lead = "bulletin " if len(parts) == 1 and name.isdigit() else ""
        spelt = lead + _GLUE.join(parts) + (rf"|bulletin #?{parts[-1]}" if parts and parts[-1].isdigit() else "")
        for m in re.finditer(rf"(?<![\w-])(?:{spelt})(?!\w|-[0-9])", text) if parts else ():
            if not any(other.start < m.end() and m.start() < other.end for other in found):
                found.append(Mention(*m.span(), Tag.BULLETIN, ids, "bulletin"))
    if _DIGIT.search(text):
        entries = {squeezed(entry.id): entry.id for entry in week.entries}
        for m in _TOKEN.finditer(text):
            key = squeezed(m[0])
            bare = key.isdigit() and not (
                m[0].isdigit() and text.endswith(("entry ", "row ", "id ", "#"), 0, m.start())
            )
            if (
                key in entries
                and not bare
                and not any(other.start < m.end() and m.start() < other.end for other in found)
            ):
                found.append(Mention(*m.span(), Tag.ENTRY, (entries[key],), "entry"))
    return found


def find_other_ids(text: str) -> list[Mention]:
    return [Mention(*m.span(), Tag.OTHER_ID, (m[0].upper(),), "code") for m in _ID.finditer(text)]

"""A note with its days, units and ids resolved against the week and replaced by tags."""

import re
import unicodedata
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from kit.notes.amounts import ends_a_span, find_lengths, find_numbers, find_times
from kit.notes.dated import find_dated_days, with_parts_apart
from kit.notes.days import MONTHS, WEEKDAYS, find_days
from kit.notes.lexicon import Lexicon, find_ids, find_other_ids, lexicon_of
from kit.notes.mention import DAY_TAGS, DAYPART_TAGS, UNIT_TAGS, Mention, Tag, blanked
from kit.notes.rows import Commented, commented_row, ranked_numbers, row_mention
from kit.notes.spanish import with_english_days
from kit.notes.vocabulary import WORD, Vocabulary, mended
from kit.rules.week import Note, StoreWeek

FURTHEST = 60  # days from its writing that a note can speak of
SEPARATOR = " [SEP] "  # between a note and the later one that amends it
RANKS = 36
_CALENDAR = frozenset(
    [*WEEKDAYS, *MONTHS, "weekend", "yesterday", "tomorrow", "tonight", "miercoles", "viernes", "sabado", "domingo"]
)
_TEXT_SPEAK = re.compile(r"\b2(day|nite|night|moro|morrow|mrw)\b")
_PLAIN = str.maketrans(
    {**dict.fromkeys("‐‑‒–−", "-"), "—": " - ", **dict.fromkeys("‘’ʼ`", "'"), **dict.fromkeys("“”", '"')}
)


class Token(NamedTuple):
    """What the encoder sees. `rank` tells mentions of one sort apart, and puts them in order."""

    word: str
    tag: Tag = Tag.WORD
    rank: int = 0


class Tagged(NamedTuple):
    text: str
    mentions: tuple[Mention, ...]
    written: int | None = None  # as an offset from the week's first day
    row: Commented | None = None

    @property
    def days(self) -> range:
        """Those that its facts can be about."""
        if self.written is None:
            return range(7)
        named = [day for day in self.meanings(*DAY_TAGS) if abs(day - self.written) <= FURTHEST]
        return range(min([self.written - 6, *named]), max([self.written, *named]) + 1)

    @property
    def of_its_own_day(self) -> bool:
        return self.meanings(*DAY_TAGS) == {self.written}

    def of(self, *tags: Tag) -> list[tuple[int, Mention]]:
        return [(n, mention) for n, mention in enumerate(self.mentions) if mention.tag in tags]

    def meanings(self, *tags: Tag) -> set[Any]:
        return {value for mention in self.mentions if mention.tag in tags for value in mention.values}

    def then(self, later: "Tagged") -> "Tagged":
        shift = len(self.text) + len(SEPARATOR)
        moved = (m._replace(start=m.start + shift, end=m.end + shift) for m in later.mentions)
        return later._replace(text=self.text + SEPARATOR + later.text, mentions=(*self.mentions, *moved))


def plain(text: str) -> str:
    """Lower case, with no accents and no word processor's dashes or quotes."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.replace("½", " 1/2")).translate(_PLAIN)
        text = "".join(letter for letter in text if unicodedata.category(letter) not in ("Mn", "Cf", "Cs", "Sk"))
    return " ".join(text.replace("\0", " ").lower().split())


@lru_cache(512)
def _with_calendar(words: frozenset[str]) -> frozenset[str]:
    return words | _CALENDAR


def tag(note: Note | str, week: StoreWeek, vocabulary: Vocabulary) -> Tagged:
    note = Note(note) if isinstance(note, str) else note
    names = lexicon_of(week, vocabulary)
    text = _spelt(note.words, names, vocabulary)
    named = {code for m in names.find(text) if m.tag in UNIT_TAGS for code in m.values} if note.form else ()
    row = commented_row(note, week, named)
    day = note.written or (row.entry.day if row and row.entry else None)
    written = None if day is None else (day - week.start).days
    tagged = _tagged(text, tuple(find_ids(text, week)), names, week.schedule.dayparts, week.start, written)
    if row:
        tagged = tagged._replace(mentions=(row_mention(row, week), *tagged.mentions), row=row)
    if tagged.of(Tag.NUMBER):
        tagged = tagged._replace(mentions=tuple(ranked_numbers(tagged.mentions, row, week)))
    return tagged


# Stores that trade alike often write alike, and a note for every store is the same for all.
@lru_cache(4096)
def _spelt(note: str, names: Lexicon, vocabulary: Vocabulary) -> str:
    targets = _with_calendar(names.words)

    def spelt(found: re.Match[str]) -> str:
        word = found[0] if found[0] in vocabulary.spellings else mended(found[0], targets)
        return vocabulary.spellings.get(word, word)

    return with_english_days(WORD.sub(spelt, _TEXT_SPEAK.sub(r"to\1", plain(note))))


@lru_cache(4096)
def _tagged(
    text: str, ids: tuple[Mention, ...], names: Lexicon, declared: tuple[str, ...], start: date, written: int | None
) -> Tagged:
    if written is not None and not ids:
        text = with_parts_apart(text)
    mentions = list(ids)
    # Times come before names, so that "7 am" is not a daypart called AM; "noon" may be a daypart's name.
    mentions += find_lengths(blanked(text, mentions))
    dayparts = {name.lower() for name in declared}
    times = find_times(blanked(text, mentions))
    mentions += [m for m in times if text[m.start : m.end] not in dayparts or ends_a_span(m, text)]
    named = names.find(blanked(text, mentions))
    mentions += [m for m in named if m.tag not in DAYPART_TAGS]
    free = blanked(text, mentions)
    mentions += find_days(free, start) if written is None else find_dated_days(free, start, written)
    free = blanked(text, mentions)
    mentions += [m for m in named if m.tag in DAYPART_TAGS and "\0" not in free[m.start : m.end]]
    for finder in (find_other_ids, find_numbers):
        mentions += finder(blanked(text, mentions))
    return Tagged(text, tuple(sorted(mentions, key=lambda mention: mention[:2])), written)


def tokens(tagged: Tagged, week: StoreWeek) -> tuple[Token, ...]:
    """The words between mentions, and one token for each mention."""
    bulletins = [(row.effective - week.start).days for row in week.ranges if row.bulletin]
    named = tagged.meanings(Tag.BULLETIN)
    effective = [(row.effective - week.start).days for row in week.ranges if row.id in named] or bulletins
    about_bulletin = bool(effective) and bool(named or "bulletin" in tagged.text)
    days = sorted({m.values[0] for _, m in tagged.of(*DAY_TAGS)})
    units = list(dict.fromkeys(m.values for _, m in tagged.of(*UNIT_TAGS) if m.tag != Tag.ROW))
    times = sorted({(m.values[0] - 180) % 720 for _, m in tagged.of(Tag.TIME)})
    last = len(week.schedule.dayparts) - 1

    def rank(mention: Mention) -> int:
        values = mention.values
        if mention.rank:
            return mention.rank
        if mention.tag in DAY_TAGS and about_bulletin:
            return 9 if values[0] < effective[0] else 10 if values[0] == effective[0] else 11
        if mention.tag in DAY_TAGS:
            return 1 + min(days.index(values[0]), 7)
        if mention.tag in UNIT_TAGS:
            return 12 + min(units.index(values), 2)
        if mention.tag in DAYPART_TAGS and len(values) == 1:
            return 15 if values[0] == 0 else 18 if values[0] == last else 15 + min(int(values[0]), 2)
        if mention.tag == Tag.TIME:
            return 19 + min(times.index((values[0] - 180) % 720), 2)
        return 22 + (values[0] > 1) if mention.tag == Tag.DAY_COUNT else 0

    found, at = [], 0
    for mention in tagged.mentions:
        found += [Token(tagged.text[at : mention.start]), Token(mention.word, mention.tag, rank(mention))]
        at = mention.end
    return (*found, Token(tagged.text[at:]))

"""The row that a comment is on, and what the log says of the numbers that a note gives."""

from collections.abc import Collection, Iterator, Sequence
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from kit.base.names import id_order
from kit.base.scales import Number
from kit.notes.mention import UNIT_TAGS, Mention, Tag
from kit.rules.week import BlankRow, Entry, Note, Slot, StoreWeek

RETAKE_MINUTES = 120  # where the log has no dayparts, how soon a second entry must follow to be a re-take
NEAR_ENOUGH = 1  # people drop a reading's decimals


class Rank(IntEnum):
    """What the encoder is told of a row or a number. The values are part of the trained model."""

    FINE = 25
    FINE_TWICE = 26
    BAD = 27
    BAD_THEN_RETAKEN = 28
    RETAKE_OF_BAD = 29
    BLANK = 30
    LOGGED_FINE = 31
    LOGGED_BAD = 32
    UNLOGGED_FINE = 33
    UNLOGGED_BAD = 34


class Commented(NamedTuple):
    """A comment's row, with the entries just before and after it on the same unit. A blank row has no `entry`."""

    unit: str
    check: str
    entry: Entry | None = None
    before: Entry | None = None
    after: Entry | None = None
    slot: Slot | None = None  # of a blank row

    @property
    def entries(self) -> list[Entry]:
        return [each for each in (self.before, self.entry, self.after) if each]


def commented_row(note: Note, week: StoreWeek, named: Collection[str] = ()) -> Commented | None:
    """`named` are the units that the note's words name."""
    place = _on_form(note, week, named) if note.form else note.blank or note.later_entry or note.entry
    if isinstance(place, BlankRow):
        slots = week.schedule.by_check.get((note.written or week.start, place.check), [])
        own = [slot for slot in slots if place.unit in slot.units and place.daypart in (None, slot.daypart)]
        nearest = min(own, key=lambda slot: max(slot.opens - place.minute, place.minute - slot.closes), default=None)
        return Commented(place.unit, place.check, slot=nearest)
    entry = next((each for each in week.entries if each.id == place), None) if isinstance(place, str) else place
    if entry is None:
        return None
    near = sorted(
        (
            other
            for other in week.entries_by_check.get((entry.day, entry.check), [entry])
            if other.unit == entry.unit
            and abs(other.minute - entry.minute) <= RETAKE_MINUTES
            and _same_round(entry, other, week)
        ),
        key=lambda other: (other.minute, is_fine(other, week), id_order(other.id)),
    )
    at = near.index(entry)
    return Commented(entry.unit, entry.check, entry, near[at - 1] if at else None, next(iter(near[at + 1 :]), None))


def _on_form(note: Note, week: StoreWeek, named: Collection[str]) -> Entry | BlankRow | None:
    """The answer that a comment on a whole form is about: that of the unit it names, or else the one bad reading."""
    entries = [entry for entry in week.entries if entry.id in note.form]
    answers: list[Entry | BlankRow] = [*entries, *(each for each in note.form if isinstance(each, BlankRow))]
    bad = [entry for entry in entries if not is_fine(entry, week)]
    meant: Sequence[Entry | BlankRow] = [each for each in answers if each.unit in named] if named else bad
    return meant[0] if len(meant) == 1 else None


def _same_round(one: Entry, other: Entry, week: StoreWeek) -> bool:
    """The next daypart's usual reading is no re-take, however soon it comes."""
    slots = week.schedule.by_check.get((one.day, one.check), ())
    held = [{slot.daypart for slot in slots if slot.opens <= each.minute <= slot.closes} for each in (one, other)]
    return abs(one.minute - other.minute) <= 30 or not all(held) or bool(held[0] & held[1])


def holds(check: str, reading: Number, week: StoreWeek) -> bool:
    """Whether every range row of the check allows the reading."""
    return all(row.holds(reading) for row in week.ranges if row.check == check and row.effective <= week.days[-1])


def is_fine(entry: Entry, week: StoreWeek) -> bool:
    limits = week.schedule.plan.limits
    own = limits.get((entry.day, entry.check, entry.unit)) or limits.get((entry.day, entry.check, ""))
    rows = (row for row in week.ranges if row.check == entry.check and row.effective <= entry.day)
    return all((row if row.bulletin else own or row).holds(entry.reading) for row in rows)


def row_mention(row: Commented, week: StoreWeek) -> Mention:
    if row.entry is None:
        rank = Rank.BLANK
    elif not is_fine(row.entry, week):
        rank = Rank.BAD_THEN_RETAKEN if row.after else Rank.BAD
    elif row.before and not is_fine(row.before, week):
        rank = Rank.RETAKE_OF_BAD
    else:
        rank = Rank.FINE_TWICE if row.before or row.after else Rank.FINE
    return Mention(0, 0, Tag.ROW, (row.unit,), "this", rank=rank)


def ranked_numbers(mentions: Sequence[Mention], row: Commented | None, week: StoreWeek) -> Iterator[Mention]:
    """The mentions, each number with whether the log has it and whether it would pass, on the unit spoken of."""
    named = {code for m in mentions if m.tag in UNIT_TAGS and m.tag != Tag.ROW for code in m.values}
    checks = {unit.serves for unit in week.units if unit.code in named} or ({row.check} if row else set())
    logged = row.entries if row and not named else [e for e in week.entries if e.unit in named] if named else []
    for mention in mentions:
        if mention.tag != Tag.NUMBER or not checks:
            yield mention
            continue
        # A freezer's "18" is minus 18.
        number = Fraction(mention.values[0])
        same = [e for e in logged if abs(abs(Fraction(e.reading)) - abs(number)) < NEAR_ENOUGH]
        exact = [e for e in same if e.reading == number] or same
        if exact:
            rank = Rank.LOGGED_FINE if all(is_fine(entry, week) for entry in exact) else Rank.LOGGED_BAD
        else:
            rank = Rank.UNLOGGED_FINE if any(holds(check, number, week) for check in checks) else Rank.UNLOGGED_BAD
        yield mention._replace(rank=rank)


def slip_meant(row: Commented, week: StoreWeek) -> Entry | None:
    """The entry that a comment about a slip in typing is of: its own, or the one that it re-takes."""
    if row.entry is None or not is_fine(row.entry, week):
        return row.entry
    if row.before and not is_fine(row.before, week):
        return row.before
    if bool(row.before) == bool(row.after) or (row.after and not is_fine(row.after, week)):
        return None
    return row.before or row.entry

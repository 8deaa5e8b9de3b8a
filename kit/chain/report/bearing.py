"""Which of a week's slots a note bears on, so that its question shows the right part of the grid."""

from collections.abc import Sequence

from kit.base import limits
from kit.rules.facts import Fact, Miskeyed, OutOfService
from kit.rules.findings import Outcome
from kit.rules.waivers import waived_slots
from kit.rules.week import Note, Slot, StoreWeek


def borne_on(note: Note, likely: Sequence[Fact], week: StoreWeek, outcome: Outcome) -> list[Slot]:
    """Those of its own row and of its likely reading, or else those of the units, days and dayparts that it names."""
    entries = {note.entry, *note.form, *(fact.entry for fact in likely if isinstance(fact, Miskeyed))}
    own = {slot.id for entry, slot, _ in outcome.readings.placed if slot and entry.id in entries}
    own |= waived_slots(week, likely) if likely else set()
    days = {day for fact in likely for day in getattr(fact, "days", ())} if not own else set()
    units = {fact.unit for fact in likely if isinstance(fact, OutOfService)}
    found = [
        slot
        for slot in week.slots
        if slot.id in own
        or is_blank_of(note, slot)
        or (slot.day in days and not (units and units.isdisjoint(slot.units)))
    ]
    return found or _named(note, week)


def is_blank_of(note: Note, slot: Slot) -> bool:
    """It is the comment on a row with no reading, which was that slot's."""
    blanks = [each for each in (note.blank, *note.form) if each and not isinstance(each, str)]
    return note.written == slot.day and any(
        each.check == slot.check
        and each.unit in ("", *slot.units)
        and (each.daypart == slot.daypart if each.daypart else slot.opens <= each.minute <= slot.closes)
        for each in blanks
    )


def _named(note: Note, week: StoreWeek) -> list[Slot]:
    if len(note.text) > limits.MAX_NOTE_LENGTH or not week.slots:
        return []
    days, units, dayparts = named_in(note, week)
    return [
        slot
        for slot in (week.slots if days or units else ())
        if (not days or (slot.day - week.start).days in days)
        and (not units or units.intersection(slot.units))
        and (not dayparts or week.schedule.dayparts.index(slot.daypart) in dayparts)
    ]


def named_in(note: Note, week: StoreWeek) -> tuple[set[int], set[str], set[int]]:
    """Days and dayparts by their places, and units by their codes."""
    from kit.notes.mention import DAY_TAGS, DAYPART_TAGS, UNIT_TAGS  # a report with no question starts without these
    from kit.notes.tagging import tag
    from kit.notes.vocabulary import load_vocabulary

    tagged = tag(note, week, load_vocabulary())
    return tagged.meanings(*DAY_TAGS), tagged.meanings(*UNIT_TAGS), tagged.meanings(*DAYPART_TAGS)

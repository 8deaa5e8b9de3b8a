"""Which entry of the log a note calls mis-keyed."""

from collections import defaultdict
from itertools import pairwise

from kit.base.dates import DAY
from kit.base.names import id_order
from kit.notes.mention import DAY_TAGS, DAYPART_TAGS, UNIT_TAGS, Mention, Tag
from kit.notes.rows import RETAKE_MINUTES
from kit.notes.tagging import Tagged
from kit.rules.week import Entry, StoreWeek


def entry_meant(tagged: Tagged, blamed: list[Mention], week: StoreWeek) -> str | None:
    """The note must identify the entry by itself: that the log has only one doubled check is not enough.

    `blamed` has the ids or times that the note gives for the wrong entry.
    """
    pairs = _doubled(week)
    named = {mention.values[0] for _, mention in tagged.of(Tag.ENTRY)}
    if blamed and named:
        wrong = {mention.values[0] for mention in blamed}
        # A note that blames the later of two entries is unusual enough to be read by a person.
        backwards = any(second.id in wrong and first.id not in wrong for first, second in pairs)
        return wrong.pop() if len(wrong) == 1 and not backwards else None
    if named:
        fitting = [first for first, second in pairs if named == {second.id}]
    elif tagged.of(Tag.OTHER_ID) and not tagged.of(*DAY_TAGS):
        return None
    else:
        fitting = [first for first, second in pairs if _described(first, second, tagged, blamed, week)]
    return fitting[0].id if len(fitting) == 1 else None


def _doubled(week: StoreWeek) -> list[tuple[Entry, Entry]]:
    def place(entry: Entry) -> tuple[object, ...]:
        own_slot = any(slot.series != slot.check for slot in week.schedule.by_check.get((entry.day, entry.check), []))
        return entry.day, entry.check, entry.daypart or "", entry.unit if own_slot else ""

    places = defaultdict(list)
    for entry in week.entries:
        places[place(entry)].append(entry)
    return [
        (first, second)
        for entries in places.values()
        if len(entries) > 1
        for first, second in pairwise(sorted(entries, key=lambda entry: (entry.minute, id_order(entry.id))))
        if first.daypart or second.minute - first.minute <= RETAKE_MINUTES
    ]


def _described(first: Entry, second: Entry, tagged: Tagged, blamed: list[Mention], week: StoreWeek) -> bool:
    """Nothing in the note speaks against this pair, and enough speaks for it."""
    said, names = tagged.meanings, week.schedule.dayparts
    slots = week.schedule.by_check.get((first.day, first.check), [])
    dayparts = [first.daypart] if first.daypart else [s.daypart for s in slots if s.opens <= first.minute <= s.closes]
    clues: dict[str, tuple[set[object], set[object]]] = {
        "day": (said(*DAY_TAGS), {(first.day - week.start).days}),
        "unit": (said(*UNIT_TAGS), {first.unit, second.unit}),
        "daypart": (said(*DAYPART_TAGS), {names.index(part) for part in dayparts if part in names}),
        "time": (said(Tag.TIME), {first.minute % DAY, second.minute % DAY}),
    }
    fits = {clue for clue, (given, own) in clues.items() if given & own}
    if any(given and clue not in fits for clue, (given, _) in clues.items()):
        return False
    if any(first.minute % DAY not in mention.values for mention in blamed):
        return False
    if first.reading in said(Tag.NUMBER):
        return bool(fits)
    return "day" in fits and len(fits) > 1

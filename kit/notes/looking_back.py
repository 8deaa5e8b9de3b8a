"""Which of next week's notes and comments can be about this week."""

from kit.notes.log_gaps import could_be_excused
from kit.notes.mention import DAY_TAGS, Tag
from kit.notes.tagging import tag
from kit.notes.vocabulary import load_vocabulary
from kit.rules.week import Note, StoreWeek


def looks_back(note: Note, week: StoreWeek) -> bool:
    """It names a day or an entry of this week. Or it names none, and was written just after the week ended on a gap."""
    tagged = tag(note, week, load_vocabulary())
    days = {day for _, mention in tagged.of(*DAY_TAGS) for day in (*mention.values, *mention.otherwise)}
    if tagged.of(Tag.ENTRY) or not days.isdisjoint(range(7)):
        return True
    return days == {7} and not (note.entry or note.blank or note.form) and could_be_excused([6], (), week)

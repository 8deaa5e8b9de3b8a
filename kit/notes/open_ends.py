"""Notes that reach past their own days: an outage with no end, and what bears on later weeks."""

from datetime import date, timedelta

from kit.notes.choices import Read
from kit.notes.log_gaps import (
    until_next_logged,
)
from kit.notes.mention import DAY_TAGS, Tag
from kit.notes.scores import Says
from kit.notes.tagging import Tagged
from kit.rules.facts import Fact, OutOfService
from kit.rules.week import StoreWeek


def has_no_end(read: Read) -> bool:
    begun = read.tagged.written is not None and not (read.tagged.row and read.tagged.row.entry is None)
    begun = begun and any(isinstance(fact, OutOfService) for fact in read.facts)
    return begun and read.scores.says[Says.OPEN_END] > -1


def may_have_no_end(read: Read, week: StoreWeek) -> bool:
    """A note of an export, whose gap in the log runs on past its outage."""
    longer = any(as_far_as_the_gap(fact, week) != fact for fact in read.facts)
    return week.dated_by_clock and longer and read.scores.says[Says.OPEN_END] > -4


def as_far_as_the_gap(fact: Fact, week: StoreWeek) -> Fact:
    return until_next_logged(fact, week) if isinstance(fact, OutOfService) else fact


def days_ahead(tagged: Tagged) -> set[int]:
    """The days that a dated note names, if it speaks of what is to come."""
    written = tagged.written or 0
    return {day + 7 if written - 7 < day < written else day for day in tagged.meanings(*DAY_TAGS)}


def later_days_of(read: Read, week: StoreWeek) -> tuple[bool, tuple[date, ...]]:
    """Whether the note bears on later weeks, and on which days if it names them."""
    written = read.tagged.written
    if written is not None and (written > 6 or read.scores.says[Says.LATER] < 0):
        return False, ()
    if written is not None:
        stated = {(day - week.start).days for fact in read.facts for day in getattr(fact, "days", ())}
        days = [week.start + timedelta(day) for day in sorted(stated or days_ahead(read.tagged)) if day > 6]
        return (True, ()) if has_no_end(read) else (bool(days), tuple(days))
    ahead = read.tagged.meanings(Tag.DAY_AFTER_WEEK)
    runs_on = any(week.days[-1] in getattr(fact, "days", ()) for fact in read.facts)
    if read.scores.says[Says.LATER] < -1 or (read.facts and not runs_on and not ahead):
        return False, ()
    first, last = 7 if runs_on else min(ahead, default=7), max(ahead, default=6 if runs_on else 13)
    return True, tuple(week.start + timedelta(day) for day in range(first, min(last, 800) + 1))

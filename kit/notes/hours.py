"""The times at which an outage or closure of part of a day begins and ends."""

import re
from dataclasses import replace
from datetime import date
from itertools import product

from kit.base.dates import DAY, SMALL_HOURS
from kit.notes.amounts import clock_times
from kit.notes.choices import Choices, Incomplete, chance
from kit.notes.log_gaps import was_logged
from kit.notes.mention import DAY_TAGS, DAYPART_TAGS, Tag
from kit.notes.scores import AFTER_NOON, BEGINS, ENDS, LASTS, Says
from kit.rules.facts import Waiver

_PART_OF_A_DAY = "speaks of part of a day, but not plainly of when it began and ended"
_HALF_OF_THE_DAY = re.compile(r" (?:on )?[a-z]*day (morning|afternoon|evening)\b")  # "nine yesterday morning"
LEAST_ODDS = 0.03  # for a time to be taken as that of the other half of the day


def hours(choices: Choices, kind: Says, whole: Waiver) -> tuple[int | None, int | None]:
    """When, on its first and last day, a fact of part of a day begins and ends.

    "Until 10" is not 22:00 if checks were logged at noon. The log rules readings out, and offers none of its own.
    """
    days, begins, ends = whole.days, _times(choices, BEGINS), _times(choices, ENDS)
    lasted = None
    if None not in begins and None in ends and len(days) == 1:
        lengths = [m for n, m in choices.tagged.of(Tag.MINUTES) if choices.choose(choices.scores.roles[n][LASTS])]
        lasted = lengths[0].values[0] if len(lengths) == 1 else None
    if None in begins and None in ends and kind == Says.OUTAGE and len(days) == 1:
        return _hours_of_dayparts(choices, days[0])
    if (days[-1] - days[0]).days != len(days) - 1 or (kind == Says.NOT_TRADED and len(days) > 1):
        raise Incomplete(_PART_OF_A_DAY)
    odds = {
        (since, since + lasted if since and lasted else until): begins[since] * ends[until]
        for since, until in product(begins, ends)
    }
    odds = {pair: p for pair, p in odds.items() if p > LEAST_ODDS and _can_be(choices, *pair, len(days))}
    odds = {
        pair: p
        for pair, p in odds.items()
        if not was_logged(replace(whole, since=pair[0], until=pair[1]), choices.week)
    } or odds
    if not odds:
        raise Incomplete(_PART_OF_A_DAY)
    best = max(odds, key=odds.__getitem__)
    choices.draft.doubt += 1 - odds[best] / sum(odds.values())
    return best


def _can_be(choices: Choices, since: int | None, until: int | None, days: int) -> bool:
    if since is not None and since < SMALL_HOURS:  # of the day named, or of the night after it?
        return False
    if since is None or until is None:
        return since != until
    backwards = days == 1 and SMALL_HOURS < until <= since
    each_day = days > 1 and since < until and not _names_a_day_between_its_times(choices)
    return until < DAY and not backwards and not each_day


def _times(choices: Choices, which: int) -> dict[int | None, float]:
    """The minutes that the fact's beginning or end can be at, each with its chance."""
    clues = [(n, m) for n, m in choices.tagged.of(Tag.TIME, Tag.NUMBER) if clock_times(m)]
    slots, found = choices.week.slots, list[dict[int | None, float]]()
    for n, mention in (clue for clue in clues if choices.choose(choices.scores.roles[clue[0]][which])):
        first = min((slot.opens for slot in slots), default=0) - 150
        last = max((slot.closes for slot in slots), default=DAY) + 90
        meant = clock_times(mention)
        meant = tuple(at for at in meant if first <= at <= last or at + DAY <= last) or meant
        late = chance(choices.scores.roles[n][AFTER_NOON]) if len(meant) > 1 else 1
        if len(meant) > 1 and (half := _HALF_OF_THE_DAY.match(choices.tagged.text, mention.end)):
            late = half[1] != "morning"
        found.append({meant[0]: 1 - late, meant[-1]: late})
        choices.used.append(mention)
    if any(each.keys() != found[0].keys() for each in found):
        raise Incomplete(_PART_OF_A_DAY)
    return found[0] if found else {None: 1}


def _names_a_day_between_its_times(choices: Choices) -> bool:
    times = sorted(mention.start for mention in choices.used if mention.tag in (Tag.TIME, Tag.NUMBER))
    return any(times[0] < day.start < times[-1] for _, day in choices.tagged.of(*DAY_TAGS))


def _hours_of_dayparts(choices: Choices, day: date) -> tuple[int, int]:
    """ "Down for dinner"."""
    names = choices.week.schedule.dayparts
    lost = choices.covered(Says.OUTAGE, DAYPART_TAGS, range(len(names)))
    slots = [slot for slot in choices.week.slots if names.index(slot.daypart) in lost]
    slots = [slot for slot in slots if slot.day == day] or slots
    vague = any(len(m.values) > 1 for m in choices.used if m.tag in DAYPART_TAGS)
    if not slots or vague or lost[-1] - lost[0] >= len(lost):
        raise Incomplete(_PART_OF_A_DAY)
    return min(slot.opens for slot in slots), max(slot.closes for slot in slots) % DAY

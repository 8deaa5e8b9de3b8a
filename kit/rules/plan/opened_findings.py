"""W-2 to W-4 for the slots that entries open, each with what opened it, when it was due, and what was found."""

from collections.abc import Iterator
from datetime import date, timedelta

from kit.base.dates import DAY, clock
from kit.base.scales import shown
from kit.rules.finding import Finding
from kit.rules.plan.opened import AFTER, DOUBT, FAILED, INTERVAL, LATE, MISSED, Followed, Opened, Taken
from kit.rules.week import PART_DAY, WAIVED_READING, Referral, StoreWeek


def when(at: int, day: date, week: StoreWeek) -> str:
    """With its weekday, where that is not the finding's."""
    dated = week.start + timedelta(at // DAY)
    return clock(at) if dated == day else f"{dated:%a} {clock(at)}"


def story(slot: Opened, week: StoreWeek) -> str:
    """What was due and what was found, whatever became of it."""

    def said(taken: Taken) -> str:
        return f"{taken.entry.id} read {shown(taken.entry.reading)} at {when(taken.at, slot.day, week)}"

    what, due = (
        f"{slot.day:%a} {slot.day} {slot.check}{_on(slot.unit)}",
        when(slot.due, slot.day, week),
    )
    if slot.kind == INTERVAL:
        return f"{what} has no entry from {when(slot.opens, slot.day, week)} to {due}, {slot.due - slot.opens} minutes"
    assert slot.opener
    called = f"{slot.opener.entry.check} {said(slot.opener)}" if slot.kind == AFTER else said(slot.opener)
    found = f"{said(slot.found[0 if slot.state == LATE else -1])}" if slot.found else "there is none"
    return f"{what}: {called}, so a {'reading' if slot.kind == AFTER else 're-check'} was due by {due}; {found}"


def opened_findings(followed: Followed, week: StoreWeek) -> Iterator[Finding]:
    last_of = {slot.found[-1].entry.id: slot for slot in followed.slots if slot.state == FAILED}
    for slot in followed.slots:
        if slot.state in (MISSED, LATE, DOUBT):
            rule = "W-3" if slot.found and slot.kind != INTERVAL else "W-2"
            sentence = f"{story(slot._replace(state=LATE) if slot.found else slot, week)}."
            yield Finding(
                rule, slot.day, None, slot.check, sentence, (slot.id,), _entries(slot), None, _line(slot, week)
            )
    for taken, day in followed.failures:
        entry, row = taken.entry, taken.row
        assert row
        asks = f"{row.id} asks for {row.bounds}"
        if step := last_of.get(entry.id):
            sentence, entries = f"{story(step, week)}; {asks}.", _entries(step)
            yield Finding("W-4", day, None, entry.check, sentence, (step.id,), entries, row.id, _line(step, week))
        else:
            reads = f"{entry.id} reads {shown(entry.reading)}{_on(entry.unit)}"
            sentence = f"{day:%a} {day} {entry.check}: {reads} at {when(taken.at, day, week)}; {asks}."
            yield Finding("W-4", day, None, entry.check, sentence, (), (entry.id,), row.id)


def opened_questions(followed: Followed, week: StoreWeek) -> Iterator[Referral]:
    for slot in (slot for slot in followed.slots if slot.state == DOUBT):
        question = f"{story(slot, week)}. An outage or closure covers some or all of that time. Is {slot.id} waived?"
        yield Referral(PART_DAY, slot.id, question)
    for entry, row in ((taken.entry, taken.row) for taken in followed.waived_failures):
        assert row
        reads = f"{entry.id} reads {shown(entry.reading)}{_on(entry.unit)}; {row.id} asks for {row.bounds}"
        question = f"{entry.day:%a} {entry.day} {entry.check} is waived, yet {reads}. Does the waiver hold?"
        yield Referral(WAIVED_READING, entry.id, question)


def _on(unit: str) -> str:
    return f" on {unit}" if unit else ""


def _entries(slot: Opened) -> tuple[str, ...]:
    return tuple(each.entry.id for each in (slot.opener, *slot.found) if each)


def _line(slot: Opened, week: StoreWeek) -> str:
    """What the plan asks."""
    if slot.kind == INTERVAL:
        minute = slot.opens - (slot.day - week.start).days * DAY
        own = (each for each in week.schedule.plan.intervals if (each.day, each.check) == (slot.day, slot.check))
        interval = next(each for each in own if each.opens <= minute < each.closes)
        return f"{slot.check} every {interval.every} minutes, {clock(interval.opens)}-{clock(interval.closes)}"
    of = slot.opener.entry.check if slot.opener and slot.kind == AFTER else "a failure"
    return f"{slot.check} within {slot.due - slot.opens} minutes of {of}"

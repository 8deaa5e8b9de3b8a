"""The likely answers to a question, as the page's buttons, and what its pickers can choose from."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from kit.base.dates import clock
from kit.base.json_text import Row
from kit.chain.report.asked import Asked
from kit.chain.review import answers, questions
from kit.chain.review.fact_table import MISKEYED, NOT_TRADED, OUT, WAIVE, WHAT
from kit.rules.finding import Finding
from kit.rules.findings import GAP_RULES
from kit.rules.week import DRIFT_CONFLICT, NO_RETAKE, PART_DAY, WAIVED_READING, Entry, Slot, StoreWeek
from kit.view.wording import Wording, capital, day_in_words

_PICKED = (*WHAT, answers.READS, answers.STORE_IS, answers.TIME_IS)


class Button(NamedTuple):
    label: str
    answer: str
    what: str = ""
    first: str = ""
    last: str = ""


AUDITED = [Button("The result is right", answers.CONFIRMED), Button("The result is wrong", answers.WRONG)]
_CHANGES_NOTHING = Button("It changes no check", answers.NO_EFFECT)
_LEAVE_OUT = Button("Leave it out", answers.LEAVE_OUT)
_OF_A_KIND = {
    questions.CARRIED: [Button("It has ended, and changes no check", answers.NO_EFFECT)],
    questions.ROW: [_LEAVE_OUT],
    questions.CHAIN_ROW: [_LEAVE_OUT],
    questions.AUDIT: AUDITED,
    WAIVED_READING: [Button("The excuse holds", answers.STANDS), Button("The reading counts", answers.COUNTS)],
    NO_RETAKE: [Button("It counts", answers.COUNTS), Button("It was keyed in error", answers.STANDS)],
    DRIFT_CONFLICT: [],
}


def reply(
    asked: Asked,
    buttons: Sequence[Button],
    slots: Sequence[Slot] = (),
    ids: Sequence[str] = (),
    day: date | None = None,
) -> Row:
    """What the page needs to take an answer. Its pickers start with these `slots` and `ids` chosen, or on `day`."""
    row = {field: getattr(asked, field) for field in ("store", "week", "key", "about", "suggested", "words")}
    days = sorted(str(slot.day) for slot in slots) or [str(day or asked.week)]
    chosen = {*ids, *(name for slot in slots for name in (slot.id, slot.daypart, *slot.units))}
    picked = [word for word in asked.takes.split(", ") if word in _PICKED]
    return {
        "row": row,
        "buttons": buttons,
        "takes": picked,
        "days": [days[0], days[-1]],
        "chosen": sorted(chosen),
    }


def still_out(gaps: Sequence[Slot], words: Wording) -> list[Button]:
    """For each unit, from its first gap to its last."""
    days: dict[str, list[date]] = {}
    for slot in (slot for slot in gaps if len(slot.units) == 1):
        days.setdefault(slot.units[0], []).append(slot.day)
    return [
        Button(f"{capital(words.unit(unit))} was still out, {_span(own)}", OUT, unit, str(min(own)), str(max(own)))
        for unit, own in days.items()
    ]


def _span(days: Sequence[date]) -> str:
    return " to ".join(dict.fromkeys(map(day_in_words, (min(days), max(days)))))


def likely(asked: Asked, slots: Sequence[str], week: StoreWeek, words: Wording) -> list[Button]:
    """`slots` are those that the question names, or the gaps that its note bears on."""
    match asked.kind:
        case questions.NOTE:
            if asked.suggested:
                return [Button("Yes, it means that", answers.SUGGESTED), _CHANGES_NOTHING]
            marked = f"It excuses the {'marked gap' if len(slots) == 1 else f'{len(slots)} marked gaps'}"
            excuses = [Button(marked, WAIVE, ", ".join(slots))] if slots else []
            never = [Button("These words never change a check", answers.NEVER_AN_EFFECT)] if asked.words else []
            return [*excuses, _CHANGES_NOTHING, *never]
        case questions.CHOICE:
            options = re.findall(r"\((\d+)\) (.+?)(?=; \(\d+\)|; [\d,]+ in all|\. [A-Z])", asked.about)
            every = [Button("Keep them all", answers.KEEP, "all")] if questions.ALL_ROWS in asked.about else []
            return [*(Button(f"Keep {words.plain(said)}", answers.KEEP, n) for n, said in options), *every]
        case kind if kind == PART_DAY:
            return [Button("Yes, excuse them", WAIVE, ", ".join(slots)), Button("No, they were due", answers.STANDS)]
        case questions.NO_ROWS:
            closed = Button("The store was closed all week", NOT_TRADED, "", str(week.start), str(week.days[-1]))
            return [Button("Yes, nothing was recorded", answers.STANDS), closed]
    return _OF_A_KIND.get(asked.kind, [Button("The result stands as shown", answers.STANDS)])


def corrections(finding: Finding, slots: Sequence[Slot], words: Wording) -> list[Button]:
    if finding.rule == "W-4":
        return [Button("It was keyed in error", MISKEYED, finding.entries[-1])]
    if finding.rule not in GAP_RULES:
        return []
    day, found = str(finding.day), []
    if len(slots) == 1 and len(slots[0].units) == 1 and (unit := slots[0].units[0]):
        found.append(Button(f"{capital(words.unit(unit))} was out of service that day", OUT, unit, day))
    if finding.daypart:
        found.append(Button(f"{words.daypart(finding.daypart)} did not trade", NOT_TRADED, finding.daypart, day))
    return [*found, Button("Excuse it for another reason", WAIVE, ", ".join(finding.slots))]


def choices(week: StoreWeek, findings: Sequence[Finding], words: Wording) -> Row:
    """Pairs of a value and its label. A slot that an entry opened goes by its finding's sentence."""
    scheduled = {slot.id for slot in week.slots}
    gaps = {s: s if s in scheduled else f.sentence for f in findings if f.rule in GAP_RULES for s in f.slots}
    entries = sorted(week.entries, key=lambda entry: (entry.day, entry.minute))
    return {
        "units": list({unit.code: (unit.code, capital(words.unit(unit.code))) for unit in week.units}.values()),
        "dayparts": [(part, words.daypart(part)) for part in week.schedule.dayparts],
        "bulletins": [(row.id, row.bulletin) for row in week.ranges if row.bulletin],
        "slots": [(slot, words.plain(label)) for slot, label in gaps.items()],
        "entries": [(entry.id, _entry_label(entry, words)) for entry in entries],
    }


def _entry_label(entry: Entry, words: Wording) -> str:
    when = f"{day_in_words(entry.day)} {clock(entry.minute)}"
    return f"{when}, {words.subject(entry.check, entry.unit)}, {words.reading(entry.check, entry.reading)}"

"""Weeks that a person confirmed, written as a corpus of packs with a key, on which any arm can be graded."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from kit.base.errors import InputError
from kit.base.files import replacing
from kit.base.scales import Number
from kit.chain.review import applying
from kit.chain.review.questions import text_key
from kit.packs.parser import parse_pack
from kit.packs.writer import print_pack
from kit.rules.answer import PERSON, Answer
from kit.rules.facts import SlotWaived, fact_as_dict
from kit.rules.judge import Result, judge
from kit.rules.standard import Standard
from kit.rules.week import Note, Schedule, StoreWeek, Unit


class Labelled(NamedTuple):
    """`left_out` says why the week cannot be a pack, and is otherwise empty."""

    file: str
    left_out: str
    pack: str = ""
    key: dict[str, Any] | None = None
    register: dict[str, Any] | None = None


def labelled(result: Result, brand: str, standard: Standard) -> Labelled | None:
    """None unless a person confirmed the week or read every one of its notes.

    An arm sees only the pack, so the key has the notes' facts alone: none from the fact table or from other weeks.
    """
    week = result.week
    if week is None or result.status != "decided":
        return None
    if applying.CONFIRMATION not in week.remarks and {note.by for note in result.notes} != {PERSON}:
        return None
    name = re.sub(r"[^\w-]+", "-", week.file, flags=re.ASCII)[:80]
    name = name if name == week.file else f"W{name}-{text_key(week.file)[:6]}"
    facts = [fact for note in result.notes for fact in note.facts]
    if any(isinstance(fact, SlotWaived) for fact in facts):
        return Labelled(name, "a note waives single slots, which no arm can say")
    wanted = judge(replace(week, facts=(), referrals=()), Answer(facts=facts), standard)
    try:
        flat = _as_a_pack(wanted, name)
        text = print_pack(flat, brand=brand or "A chain", standard=standard.name, place="")
        previous = {check.upper(): _decimal(value) for check, value in (flat.previous or {}).items()}
        got = judge(parse_pack(text, {(flat.store.upper(), week.start): previous}), Answer(facts=facts), standard)
    except InputError as error:
        return Labelled(name, f"a pack cannot hold it ({error.found})")
    if got.status != "decided" or not got.outcome or not wanted.outcome:
        return Labelled(name, "as a pack, with its notes alone, it would need review")
    if got.outcome.six_fields() != wanted.outcome.six_fields():
        return Labelled(name, "as a pack it would have another result")
    key = {"file": name, "case": "confirmed", "status": "decided", "facts": list(map(fact_as_dict, facts))}
    readings = {check: str(value) for check, value in previous.items()}
    register = {"store": flat.store, "week_start": str(week.start), "previous_last_readings": readings}
    return Labelled(name, "", text, key | got.outcome.six_fields(), register)


def _decimal(number: Number) -> Decimal:
    """A converted reading that does not end is cut at twelve places. The result is compared afterwards."""
    if isinstance(number, Decimal):
        return Decimal(str(number))
    return round(Decimal(number.numerator) / number.denominator, 12).normalize()


def _as_a_pack(result: Result, name: str) -> StoreWeek:
    """A pack has one window for a daypart, one slot for a check in it, a unit for each check, and only numbers."""
    week, outcome = result.week, result.outcome
    if week is None or outcome is None:
        raise result.error or InputError("no result")
    schedule, since = week.schedule, date(week.start.year, 1, 1) - timedelta(365 * 10)

    if any(slot.series != slot.check for slot in week.slots):
        raise InputError("a slot for each unit")
    slots = [slot._replace(units=tuple(unit or "NO-UNIT" for unit in slot.units)) for slot in week.slots]
    bare = dict.fromkeys(slot.check for slot in week.slots if slot.units == ("",))
    units = (
        *(unit._replace(description=unit.description or "-") for unit in week.units),
        *(Unit("NO-UNIT", "-", check) for check in bare),
    )
    ranges = tuple(
        row._replace(
            scale=row.scale or "-",
            low=None if row.low is None else _decimal(row.low),
            high=None if row.high is None else _decimal(row.high),
            effective=max(row.effective, since),
        )
        for row in schedule.ranges
    )
    entries = tuple(
        entry._replace(
            day=slot.day if slot else entry.day,
            daypart=slot.daypart if slot else entry.daypart or "NONE",
            unit=entry.unit or "NO-UNIT",
            reading=_decimal(entry.reading),
        )
        for entry, slot, _ in outcome.readings.placed
    )
    notes = tuple(Note(note.subject) for note in week.notes)
    store = week.store.replace(" ", "_")
    return replace(
        week, file=name, store=store, schedule=Schedule(tuple(slots), units, ranges), entries=entries, notes=notes
    )


def require_empty(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError("something already there", "a new or empty folder for the corpus", str(folder))


def write_corpus(folder: Path, weeks: Sequence[Labelled], brand: str) -> list[str]:
    """Returns what to tell the user."""
    kept = [week for week in weeks if not week.left_out]
    about = {
        "name": folder.resolve().name,
        "title": f"{brand}: weeks that a person confirmed".lstrip(": "),
        "kind": "unseen",
    }
    files = {f"packs/{week.file}.txt": week.pack for week in kept} | {
        "stores.json": json.dumps([week.register for week in kept], indent=1),
        "about.json": json.dumps(about | {"style": None, "round": None}),
        "key.jsonl": "".join(json.dumps(week.key) + "\n" for week in kept),
    }
    for name, text in files.items() if kept else ():
        with replacing(folder / name) as scratch:
            scratch.write_text(text, encoding="utf-8", errors="replace")
    said = (
        f"{len(kept)} confirmed weeks written to {folder}." if kept else "No confirmed week, so no corpus was written."
    )
    return [said, *(f"  {week.file} is left out: {week.left_out}." for week in weeks if week.left_out)]

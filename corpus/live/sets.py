"""The frozen sets of live weeks, and each as an export with its key."""

import csv
import hashlib
import io
import sys
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import partial
from pathlib import Path

import yaml

from corpus.live.kitchens import HERE, Kitchen, kitchen_named
from corpus.live.weeks import whole_week
from corpus.wordings.sets import read_rows
from kit.base.dates import clock, midnight_of
from kit.base.files import write_text
from kit.base.json_text import Row, as_json, as_lines, read_json
from kit.base.scales import shown
from kit.rules.answer import Answer
from kit.rules.facts import Fact
from kit.rules.judge import judge
from kit.rules.standard import load_standard
from kit.rules.week import StoreWeek

SETS = HERE / "sets"
FROZEN = SETS / "frozen.json"
SPANISH = "Spanish or mixed"


def sha256(name: str) -> str:
    return hashlib.sha256((SETS / f"{name}.jsonl").read_bytes()).hexdigest()


def keyed(plant: Row, week: StoreWeek, facts: list[Fact]) -> Row:
    """What the rules make of the planted week and facts. No export is read on the way."""
    result = judge(week, Answer(facts=facts), load_standard())
    if plant.get("concern") or plant.get("unclear") or result.status != "decided" or result.outcome is None:
        return {"status": "needs_review"}
    findings = [[f.rule, str(f.day), f.daypart, f.check] for f in result.outcome.findings]
    return {"status": "decided", "findings": findings}


def export_files(name: str, kind: str) -> dict[str, str]:
    """The corpus's files by name."""
    plants = read_rows(SETS / f"{name}.jsonl")
    log: list[tuple[object, ...]] = [("store", "logged_at", "check", "unit", "reading", "comment")]
    notes: list[tuple[object, ...]] = [("store", "date", "note")]
    key, stores = [], {}
    for number, plant in enumerate(plants, 1001):
        (week, facts), store = whole_week(plant), str(number)
        stores[store] = {"pattern": plant["kitchen"]}
        log += sorted(_log_rows(store, week))
        notes += [(store, note.written, note.text) for note in week.notes if not (note.entry or note.blank)]
        result = keyed(plant, week, facts)
        family = SPANISH if plant["voice"].startswith("Span") else "English"
        key.append({"store": store, "week_start": str(week.start), "case": plant["case"], "family": family} | result)
    title = f"Live weeks, {name.removesuffix('-live')} set"
    about = {"name": name, "title": title, "kind": kind, "style": "live", "round": None}
    return {
        "chain.yml": _chain(list(map(kitchen_named, dict.fromkeys(plant["kitchen"] for plant in plants))), stores),
        "log.csv": _csv(log),
        "notes.csv": _csv(notes),
        "key.jsonl": as_lines(key),
        "about.json": as_json(about),
    }


def writers() -> dict[str, Callable[[Path], None]]:
    """What writes each set into a folder, by the set's name."""
    frozen = read_json(FROZEN)

    def write(name: str, into: Path) -> None:
        if sha256(name) != frozen[name]["sha256"]:
            sys.exit(f"{name} has changed since it was frozen; a changed set needs a new name")
        for file, text in export_files(name, frozen[name]["kind"]).items():
            write_text(into / file, text)

    return {name: partial(write, name) for name in frozen}


def _log_rows(store: str, week: StoreWeek) -> Iterator[tuple[str, ...]]:
    def stamp(day: date, minute: int) -> str:
        return f"{midnight_of(day) + timedelta(minutes=minute):%Y-%m-%d %H:%M}"

    comments = {note.entry: note.text for note in week.notes}
    for entry in week.entries:
        yield (
            store,
            stamp(entry.day, entry.minute),
            entry.check,
            entry.unit,
            shown(entry.reading),
            comments.get(entry.id, ""),
        )
    for note in week.notes:
        if note.blank and note.written:
            yield store, stamp(note.written, note.blank.minute), note.blank.check, note.blank.unit, "N/A", note.words


def _csv(rows: list[tuple[object, ...]]) -> str:
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    return text.getvalue()


def _chain(kitchens: list[Kitchen], stores: dict[str, dict[str, str]]) -> str:
    checks = {
        name: {
            "scale": each.scale,
            "low": "" if each.low is None else str(each.low),
            "high": "" if each.high is None else str(each.high),
            "each_unit": "yes",
        }
        for kitchen in kitchens
        for name, each in kitchen.checks.items()
    }
    patterns = {
        kitchen.name: {
            "dayparts": {
                each.name: {
                    "window": f"{clock(each.opens)}-{clock(each.closes)}",
                    "checks": list(dict.fromkeys(kitchen.units[unit] for unit in each.units)),
                }
                for each in kitchen.rounds
            },
            "units": {unit: {"serves": check} for unit, check in kitchen.units.items()},
        }
        for kitchen in kitchens
    }
    top = {"brand": "Live weeks", "timezone": "UTC", "waive_part_days": "yes"}
    return yaml.safe_dump(top | {"checks": checks, "patterns": patterns, "stores": stores}, sort_keys=False)

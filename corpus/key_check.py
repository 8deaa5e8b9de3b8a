"""Check a corpus's key against its packs: `python -m corpus.key_check FOLDER...`.

It has its own parser and its own ladder and imports nothing from `kit`, so the two cannot share a mistake.
It takes a week's facts from the key and derives the six fields again. It does not read notes.
"""

import json
import re
import sys
from datetime import date
from fractions import Fraction
from itertools import product
from pathlib import Path
from typing import Any

Record = dict[str, Any]
LADDER = ("DAYPART-MISSING", "NOT-RECORDED", "OUT-OF-WINDOW", "READING-OUT-OF-RANGE", "IDENTICAL-RUN")
ROWS = {
    "STORE UNIT": r"(?P<unit>\S+) .* (?P<check>\S+)",
    "DECLARED ACCEPTABLE": r"(?P<id>\S+) (?P<check>\S+) \S+ (?P<low>\S+) (?P<high>\S+) (?P<effective>\S+) "
    r"(?P<source>.+)",
    "REQUIRED SLOTS": r"(?P<id>\S+) (?P<day>\S+) (?P<daypart>\S+) (?P<check>\S+) (?P<window>\S+)",
    "RECORDED CHECK": r"(?P<id>\S+) (?P<day>\S+) (?P<time>\S+) (?P<daypart>\S+) (?P<check>\S+) (?P<unit>\S+) "
    r"(?P<reading>\S+) \S+",
}


def _row(pattern: str, line: str) -> Record:
    if found := re.fullmatch(pattern, " ".join(line.split())):
        return found.groupdict()
    raise ValueError(line)


def parse(text: str) -> Record:
    """Packs as a generator prints them: one line of headings to a block, and names without spaces."""
    header, *blocks = re.split(r"^-- ", text, flags=re.MULTILINE)
    pack: Record = dict(re.findall(r"^(FILE|STORE|WEEK) +(\S+)", header, re.MULTILINE))
    for block, (title, pattern) in product(blocks, ROWS.items()):
        if block.startswith(title):
            pack[title] = [_row(pattern, line) for line in block.splitlines()[2:] if line.strip()]
    pack["has_notes"] = "\nNOTE:" in text
    return pack


def minutes(clock: str) -> int:
    return int(clock[:2]) * 60 + int(clock[3:5])


def _place(row: Record) -> tuple[str, str, str]:
    return row["day"], row["daypart"], row["check"]


def _of_kind(facts: list[Record], kind: str, day: str = "") -> list[Record]:
    return [fact for fact in facts if fact["kind"] == kind and (not day or day in fact["days"])]


def _weigh(entry: Record, pack: Record, facts: list[Record]) -> Record:
    """The entry with its real time, whether that is in its window, and whether all else about it is sound."""
    slot = next((slot for slot in pack["REQUIRED SLOTS"] if _place(slot) == _place(entry)), None)
    if slot is None:
        return entry | {"real": 0, "on_time": False, "sound": False}
    opens, closes = map(minutes, slot["window"].split("-"))
    length = (closes - opens) % 1440
    fast = next((fact["minutes_fast"] for fact in _of_kind(facts, "clock_drift", entry["day"])), 0)
    since_opening = (minutes(entry["time"]) - fast - opens) % 1440
    registered = any((unit["unit"], unit["check"]) == (entry["unit"], entry["check"]) for unit in pack["STORE UNIT"])
    miskeyed = any(fact["entry"] == entry["id"] for fact in _of_kind(facts, "miskeyed"))
    sound = registered and not miskeyed
    return entry | {"real": opens + since_opening, "on_time": since_opening <= length, "sound": sound}


def _is_waived(slot: Record, pack: Record, facts: list[Record]) -> bool:
    units = {unit["unit"] for unit in pack["STORE UNIT"] if unit["check"] == slot["check"]}
    out = {fact["unit"] for fact in _of_kind(facts, "out_of_service", slot["day"])}
    return units <= out or any(slot["daypart"] in f["dayparts"] for f in _of_kind(facts, "not_traded", slot["day"]))


def _in_range(entry: Record, rows: list[Record]) -> bool:
    begun = [row for row in rows if row["check"] == entry["check"] and row["effective"] <= entry["day"]]
    begun.sort(key=lambda row: row["effective"], reverse=True)
    governing = [begun[0], *(row for row in begun if "bulletin" not in row["source"])][:2]
    low, high = (next((Fraction(r[end]) for r in governing if r[end] != "-"), None) for end in ("low", "high"))
    reading = Fraction(entry["reading"])
    return not (low is not None and reading < low) and not (high is not None and reading > high)


def _has_run(counting: list[Record], last_week: Record) -> bool:
    ordered = sorted(counting, key=lambda e: (e["day"], e["real"], len(e["id"]), e["id"]))
    for check in {entry["check"] for entry in counting}:
        readings = [last_week.get(check), *(Fraction(e["reading"]) for e in ordered if e["check"] == check)]
        if any(len(set(readings[n : n + 5])) == 1 for n in range(len(readings) - 4)):
            return True
    return False


def derive(pack: Record, facts: list[Record], last_week: Record) -> Record:
    entries = [_weigh(entry, pack, facts) for entry in pack["RECORDED CHECK"]]
    counting = [entry for entry in entries if entry["on_time"] and entry["sound"]]
    rescinded = {fact["row"] for fact in _of_kind(facts, "rescinded")}
    rows = [row for row in pack["DECLARED ACCEPTABLE"] if row["id"] not in rescinded]
    slots = {_place(slot): slot["id"] for slot in pack["REQUIRED SLOTS"]}
    waived = {_place(slot) for slot in pack["REQUIRED SLOTS"] if _is_waived(slot, pack, facts)}
    satisfied = set(map(_place, counting)) - waived
    empty = set(slots) - waived - satisfied
    alive = {place[:2] for place in satisfied | waived}
    late = {_place(entry) for entry in entries if entry["sound"]} & empty
    matched = (
        any(place[:2] not in alive for place in empty),
        any(place[:2] in alive for place in empty - late),
        bool(late),
        any(not _in_range(entry, rows) for entry in counting if _place(entry) in satisfied),
        _has_run(counting, last_week),
    )
    exceptions = [word for word, found in zip(LADDER, matched, strict=True) if found]
    return {
        "not_counted": sorted({entry["id"] for entry in entries} - {entry["id"] for entry in counting}),
        "waived": sorted(slots[place] for place in waived),
        "ranges": sorted(row["id"] for row in rows),
        "slots_satisfied": len(satisfied),
        "exceptions": exceptions,
        "verdict": [*exceptions, "COMPLETE"][0],
    }


def _check_week(row: Record, pack: Record, last_week: Record) -> list[str]:
    facts = row.get("facts", [])
    found = [
        f"{name}: the key has {row[name]}, the pack gives {value}"
        for name, value in derive(pack, facts, last_week).items()
        if row[name] != value
    ]
    if facts and not pack["has_notes"]:
        found.append("the key has facts, but the pack has no note")
    days = {day for fact in facts for day in fact.get("days", [])}
    strays = [
        day for day in sorted(days) if not 0 <= (date.fromisoformat(day) - date.fromisoformat(pack["WEEK"])).days < 7
    ]
    return found + [f"the key has a fact for {day}, which is outside the week" for day in strays]


def check(folder: Path) -> Record:
    """`weeks` were derived again. `referred` ones have no fields in the key, so there is nothing to derive."""
    key_file = next((path for path in (folder / "key.jsonl", folder / "expected.jsonl") if path.exists()), None)
    if key_file is None:
        return {"weeks": 0, "referred": 0, "disagreements": ["there is no key.jsonl or expected.jsonl"]}
    key = [json.loads(line) for line in key_file.read_text("utf-8").splitlines() if line.strip()]
    paths = {path.stem: path for path in (folder / "packs" if (folder / "packs").is_dir() else folder).glob("*.txt")}
    stores = folder / "stores.json"
    register = json.loads(stores.read_text("utf-8"), parse_float=Fraction) if stores.exists() else []
    last_weeks = {(row["store"], row["week_start"]): row["previous_last_readings"] for row in register}
    files = [row["file"] for row in key]
    found = [f"{name}: {files.count(name)} rows in the key" for name in sorted(paths) if files.count(name) != 1]
    found += [f"{name}: no pack" for name in files if name not in paths]
    decided = [row for row in key if row["status"] == "decided" and row["file"] in paths]
    for row in decided:
        try:
            pack = parse(paths[row["file"]].read_text("utf-8"))
            faults = _check_week(row, pack, last_weeks.get((pack["STORE"], pack["WEEK"]), {}))
        except (ValueError, LookupError) as error:
            faults = [f"the pack or its row of the key cannot be read ({error!r})"]
        found += [f"{row['file']}: {fault}" for fault in faults]
    return {"weeks": len(decided), "referred": sum(row["status"] != "decided" for row in key), "disagreements": found}


def main(folders: list[str]) -> int:
    failed = False
    for folder in folders or [str(Path(__file__).parent)]:
        if (Path(folder) / "chain.yml").exists():  # a live set has no packs; its plants were read a second time
            continue
        report = check(Path(folder))
        print(f"{folder}: {report['weeks']} weeks derived again, {len(report['disagreements'])} disagreements")
        for line in report["disagreements"]:
            print(f"  {line}")
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

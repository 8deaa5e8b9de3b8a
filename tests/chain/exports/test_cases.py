import json
from datetime import datetime, time, timedelta
from pathlib import Path

import pytest
from typer.testing import CliRunner

from kit.base.files import shipped
from kit.chain.review.fact_table import as_stated
from kit.cli import app
from kit.packs.parser import read_pack
from kit.rules.facts import fact_from_dict
from tests.chain.desk import findings

CASES = sorted((Path(__file__).parent / "cases").iterdir())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_each_sample_export_gives_its_expected_result(case, monkeypatch):
    monkeypatch.chdir(case)
    expected = json.loads((case / "expected.json").read_text())
    arguments = expected.pop("arguments", ["log.csv", *(f"--notes={path}" for path in case.glob("notes.csv"))])
    printed = CliRunner().invoke(app, ["verify", *arguments, "--chain", "chain.yml", "--format", "jsonl"]).stdout
    rows = {(row["store"], row["week_start"]): row for row in map(json.loads, printed.splitlines())}
    row = rows.get((expected.pop("store"), expected.pop("week_start"))) or rows[None, None]  # or the file's error
    row |= {"findings": sorted(findings(row)), "signals": sorted({signal["kind"] for signal in row["signals"]})}
    accepted = expected.get("accept", [expected])
    assert any(each.items() <= row.items() for each in accepted), row


def declare(desk, week):
    """One pack's schedule as chain.yml, under names of its own so that many packs can share the file."""
    own = {row.check: f"{row.check}-{week.file}" for row in week.ranges}
    for row in week.ranges:
        limits = {"scale": row.scale} | {k: str(v) for k, v in (("low", row.low), ("high", row.high)) if v is not None}
        if row.bulletin or own[row.check] in desk.checks:
            desk.settings["bulletins"].append(
                {"name": row.id, "check": own[row.check], "effective": row.effective, **limits}
            )
        else:
            desk.checks[own[row.check]] = limits
    dayparts = {}
    for slot in week.slots:
        dayparts.setdefault(slot.daypart, {"window": slot.window, "checks": []})["checks"].append(own[slot.check])
    units = {unit.code: {"description": unit.description, "serves": own[unit.serves]} for unit in week.units}
    desk.settings["patterns"][week.file] = {"dayparts": dayparts, "units": units}
    closed = sorted(set(week.days) - {slot.day for slot in week.slots})
    desk.stores[week.file] = {"pattern": week.file, "closed": closed, "opens": week.start, "closes": week.days[-1]}
    return own


def test_the_corpus_weeks_as_exports_give_the_results_of_their_packs(desk):
    keys = {row["file"]: row for row in map(json.loads, shipped("corpus/key.jsonl").read_text().splitlines())}
    last_readings = {(r["store"], r["week_start"]): r for r in json.loads(shipped("corpus/stores.json").read_text())}
    weeks = [read_pack(path) for path in sorted(shipped("corpus/packs").iterdir())]
    found = {}
    for weekday in {week.start.weekday() for week in weeks}:
        log, facts, register = [], "", []
        desk.stores.clear()
        desk.settings["bulletins"] = []
        for week in (week for week in weeks if week.start.weekday() == weekday):
            desk.settings["week_starts"], own = f"{week.start:%A}", declare(desk, week)
            for e in week.entries:
                moment = datetime.combine(e.day, time()) + timedelta(minutes=e.minute)
                cells = {"entry": e.id, "store": week.file, "logged_at": moment, "check": own[e.check], "unit": e.unit}
                log.append(cells | {"reading": e.reading, "daypart": e.daypart})
            for said in (said for fact in keys[week.file]["facts"] for said in as_stated(fact_from_dict(fact))):
                days = "," if said.answer == "rescinded" else f"{said.first or week.start},{said.last or week.days[-1]}"
                facts += f"{week.file},{said.answer},{said.what},{days}\n"
            if row := last_readings.get((week.store, str(week.start))):
                readings = {own[check]: value for check, value in row["previous_last_readings"].items()}
                register.append(row | {"store": week.file, "previous_last_readings": readings})
        options = {
            "register": desk.write("stores.json", json.dumps(register)),
            "since": "2020-01-01",
            "through": "2030-01-01",
        }
        starts = {week.file: str(week.start) for week in weeks}
        results = desk.verify(log, facts=facts, **options).rows
        found |= {row["store"]: row for row in results if row["week_start"] == starts[row["store"]]}
    assert len(found) == len(keys) == 64
    for name, key in keys.items():
        fields = ("status", "verdict", "exceptions", "slots_satisfied", "not_counted")
        assert [found[name][field] for field in fields] == [key[field] for field in fields], name
        assert len(found[name]["waived"]) == len(key["waived"]), name

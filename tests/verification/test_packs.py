import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import kit
from kit.cli import app
from kit.packs.writer import print_pack
from kit.rules.findings import SIX_FIELDS
from tests.builders import week

CORPUS = Path(__file__).parents[2] / "corpus"
RULES = CORPUS / "practice/rules"


def verify(*arguments):
    return CliRunner().invoke(app, ["verify", *map(str, arguments)])


def rows_of(text):
    return [json.loads(line) for line in text.splitlines()]


def disagreements(rows, key):
    assert [row["file"] for row in rows] == [row["file"] for row in key]
    graded = ((row, keyed, name) for row, keyed in zip(rows, key, strict=True) for name in ("status", *SIX_FIELDS))
    return [(row["file"], name) for row, keyed, name in graded if name in keyed and row[name] != keyed[name]]


def test_every_corner_of_the_rules_gives_its_expected_result():
    done = verify(RULES, "--register", RULES / "stores.json", "--format", "jsonl")
    assert done.exit_code == 0
    assert disagreements(rows_of(done.stdout), rows_of((RULES / "expected.jsonl").read_text())) == []


@pytest.mark.parametrize("name", ["everyday", "awkward"])
def test_a_practice_set_gives_its_key_under_its_keyed_facts(name):
    key = {row["file"]: row for row in rows_of((CORPUS / f"practice/{name}/expected.jsonl").read_text("utf-8"))}
    decided = [row for row in key.values() if row["status"] == "decided"]
    packs = [CORPUS / f"practice/{name}/{row['file']}.txt" for row in decided]
    found = kit.verify(packs, arm=lambda each: kit.Answer(facts=key[each.file]["facts"]))
    assert len(decided) > 170 and disagreements(found.rows, decided) == []


def test_a_pack_that_cannot_be_read_is_reported_beside_the_rest(tmp_path):
    (tmp_path / "bad.txt").write_text(print_pack(week()).replace("150.5", "hot"))
    (tmp_path / "empty").mkdir()
    given = tmp_path / "bad.txt", tmp_path / "absent.txt", tmp_path / "empty", RULES / "FSW-1001.txt"
    done = verify(*given, "--format", "jsonl")
    bad, absent, empty, good = rows_of(done.stdout)
    assert (done.exit_code, good["verdict"]) == (1, "COMPLETE")
    assert (bad["file"], bad["status"], bad["verdict"], bad["error"]["found"]) == (
        "W-1",
        "error",
        None,
        "the value 'hot'",
    )
    assert absent["file"] == str(given[1]) and "no .txt packs" in empty["error"]["found"]


@pytest.mark.parametrize(
    ("change", "status", "field"), [("", "decided", "remarks"), ("CK-20100 ", "needs_review", "review")]
)
def test_a_store_week_given_twice_is_reported(tmp_path, change, status, field):
    shutil.copy(RULES / "FSW-1001.txt", tmp_path / "a.txt")
    lines = (RULES / "FSW-1001.txt").read_text().splitlines()
    (tmp_path / "b.TXT").write_text("\n".join(line for line in lines if not change or change not in line))
    rows = kit.verify(tmp_path).rows
    assert [(row["status"], "given 2 times" in " ".join(row[field])) for row in rows] == [(status, True)] * 2


@pytest.mark.parametrize("form", ["table", "csv", "jsonl"])
def test_control_characters_in_a_pack_do_not_reach_the_terminal(tmp_path, form):
    hostile = week("EQ-H1 was down on Monday \x1b[2J\x07[bold]", file="\x1b]0;x\x07")
    (tmp_path / "a.txt").write_text(print_pack(hostile))
    printed = verify(tmp_path, "--arm", "vocab", "--format", form).stdout
    assert "[bold]" in printed and "\x1b" not in printed and "\x07" not in printed


def test_the_table_shows_each_verdict_with_its_findings():
    printed = verify(RULES / "FSW-1005.txt").stdout
    assert "OUT-OF-WINDOW" in printed and "CK-20507" in printed


def test_csv_goes_to_the_named_file_and_holds_no_formula(tmp_path):
    (tmp_path / "a.txt").write_text(print_pack(week(file="=1+1")))
    assert verify(tmp_path, "--format", "csv", "--out", tmp_path / "out.csv").exit_code == 0
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert (row["file"], row["verdict"]) == ("'=1+1", "COMPLETE")


@pytest.mark.parametrize("option", ["--arm", "--register", "--standard", "--format"])
def test_a_wrong_call_exits_with_2_and_no_traceback(option):
    done = subprocess.run(
        [sys.executable, "-m", "kit", "verify", RULES, option, "nonesuch"], capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (2, "") and "nonesuch" in done.stderr and "Traceback" not in done.stderr


def test_verifying_packs_imports_none_of_the_notebook_stack():
    command = [sys.executable, "-X", "importtime", "-m", "kit", "verify", RULES / "FSW-1001.txt"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "kit.rules.findings" in imported and not imported & {
        "pandas",
        "scipy",
        "openai",
        "altair",
        "papermill",
        "IPython",
    }


def test_python_gets_tidy_frames():
    found = kit.verify([RULES / "FSW-1001.txt", RULES / "FSW-1006.txt", RULES / "absent.txt"])
    assert list(found.weeks.status) == ["decided", "decided", "error"]
    assert list(found.findings.rule) == ["W-1", "W-3", "W-3"] and "text" in found.notes.columns

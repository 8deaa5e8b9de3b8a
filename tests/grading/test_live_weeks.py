"""An export with its key as a corpus."""

import json
import shutil
from datetime import date

import pytest

import kit
from corpus.live.sets import SETS
from corpus.wordings.sets import read_rows
from kit import InputError
from kit.base.files import shipped
from kit.grading.published_sets import built
from kit.rules.facts import OutOfService
from tests.chain.desk import HOT, MONDAY, reading_as, rows
from tests.grading.model_server import completion

WORDS = "Well was dead yesterday."
WEDNESDAY, THURSDAY = date(2026, 6, 3), date(2026, 6, 4)
GAP = [["W-2", "2026-06-03", daypart, HOT] for daypart in ("OPENING", "CLOSING")]
WAIVING = reading_as({WORDS: {"reading": "applied", "facts": (OutOfService("EQ-H1", (WEDNESDAY,)),)}})


@pytest.fixture
def export(desk):
    """Three stores with one gap and one note. The key has it excused, not excused, and for a person."""
    desk.add_stores("ST-2", "ST-3")
    desk.chain()
    desk.write("log.csv", [row for store in desk.stores for row in rows(store, without=[10, 12])])
    desk.write("notes.csv", [{"store": store, "date": THURSDAY, "note": WORDS} for store in desk.stores])
    key = [{"findings": []}, {"findings": GAP}, {"status": "needs_review"}]
    lines = (row | {"store": store, "week_start": str(MONDAY)} for store, row in zip(desk.stores, key, strict=True))
    desk.write("key.jsonl", "".join(json.dumps(line) + "\n" for line in lines))
    return desk.folder


def graded(run):
    return run.weeks[["outcome", "hidden", "invented"]].values.tolist()


def test_hidden_and_invented_findings_are_counted_apart(export):
    waiving, ignoring = kit.run_arm("a", WAIVING, export), kit.run_arm("b", "modal", export)
    assert graded(waiving) == [["right", False, False], ["wrong", True, False], ["wrong", True, False]]
    assert graded(ignoring) == [["wrong", False, True], ["right", False, False], ["wrong", True, False]]
    assert [waiving.summary[name] for name in ("hidden", "invented", "clear")] == [2, 0, 2]
    assert "hide a finding" in repr(waiving) and "invented 1 of 3" in repr(kit.compare("a", "b"))
    assert [score["outcome"] for score in kit.run_arm("c", reading_as({}), export).scores] == [
        *["referred"] * 2,
        "right",
    ]


def test_a_run_gives_the_results_that_kit_verify_gives(export):
    run = kit.run_arm("a", WAIVING, export)
    verified = kit.verify(
        "log.csv", chain="chain.yml", notes="notes.csv", arm=WAIVING, week=MONDAY, through="2026-06-08"
    )
    assert [each.result.as_dict() for each in run.results().values()] == verified.rows


def test_a_model_is_told_when_each_note_was_written(server, export, monkeypatch):
    monkeypatch.setenv("BASE_URL", server.url)
    monkeypatch.setenv("MODEL", "gpt-5.4-mini")
    server.respond = lambda body: completion('{"notes": ["out: EQ-H1: Wed"]}')
    assert kit.run_arm("m", "model_notes", export, confirm=True).summary["hidden"] == 2
    assert f"Note 1 (written Thu Jun 4): {WORDS}" in server.bodies[0]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("arm", "flag", "outcomes"),
    [
        ("model_notes", "", ["right", "wrong", "wrong"]),
        ("cascade", "", ["referred", "referred", "right"]),
        ("cascade", "--decide", ["right", "wrong", "wrong"]),
    ],
)
def test_live_weeks_are_exported_and_imported(export, cli, monkeypatch, arm, flag, outcomes):
    monkeypatch.setattr("kit.notes.reader.reader", reading_as({}))
    assert cli(f"export out --arm {arm} --corpus {export}")[0] == 0
    prompts = read_rows(export / "out/prompts.jsonl")
    source = json.loads((export / "out/source.json").read_text()) | {"system": "A", "date": "2026-12-01", "how": "B"}
    (export / "out/source.json").write_text(json.dumps(source))
    replies = [{"id": prompt["id"], "reply": {"notes": ["out: EQ-H1: Jun 3"]}} for prompt in prompts]
    (export / "out/replies.jsonl").write_text(json.dumps(replies))
    assert cli(f"import out/replies.jsonl --run-id r --corpus {export} {flag}")[0] == 0
    assert list(kit.load_runs()["r"].weeks["outcome"]) == outcomes
    assert "reads a pack's own text" in cli(f"export packs --corpus {export}")[1]


def test_a_changed_log_a_week_that_is_not_there_and_an_arm_for_packs_are_refused(export, desk):
    run = kit.run_arm("a", "modal", export)
    with pytest.raises(InputError, match="reads a pack's own text"):
        kit.run_arm("b", "store", export)
    desk.write("log.csv", rows())
    with pytest.raises(InputError, match="other than those that a answered"):
        run.results()
    desk.write("key.jsonl", '{"store": "ST-9", "week_start": "2026-06-01", "findings": []}')
    with pytest.raises(InputError, match="no week for ST-9_2026-06-01"):
        kit.run_arm("b", "modal", export)


def test_the_live_key_and_the_export_agree_wherever_no_text_matters():
    plants = read_rows(SETS / "final-live.jsonl")
    idle = [
        not any(name in plant for name in ("facts", "miskeyed", "row_out", "concern", "unclear")) for plant in plants
    ]
    scores = kit.load_runs("final-live-modal", workspace=shipped(""))["final-live-modal"].scores
    assert sum(idle) > 200 and {score["outcome"] for score, no in zip(scores, idle, strict=True) if no} == {"right"}


def test_a_published_set_is_built_when_it_is_first_needed(tmp_path, monkeypatch):
    checkout = tmp_path / "checkout"
    for folder in ("kit", "corpus/wordings", "corpus/live", "data"):
        shutil.copytree(shipped(folder), checkout / folder, ignore=shutil.ignore_patterns("runs", "*.onnx", "training"))
    for module in shipped("corpus").glob("*.py"):
        shutil.copy(module, checkout / "corpus")
    monkeypatch.setattr("kit.grading.published_sets.__file__", str(checkout / "kit/grading/published_sets.py"))
    assert len(list(built(checkout / "corpus/built/final-awkward").glob("packs/*.txt"))) == 200
    with pytest.raises(InputError, match="no set is named other"):
        built(checkout / "corpus/built/other")

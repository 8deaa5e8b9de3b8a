import json
import shutil

import pytest
from typer.testing import CliRunner

import kit
from kit.base.errors import InputError
from kit.base.files import shipped
from kit.board import blocks, open_board
from kit.board.checking import check_receipts, write_receipts
from kit.cli import app
from tests.board.workspaces import small_corpus

README = """An older mark: <span title="a right">?</span>. Write `<!-- figures: NAME -->`.
<!-- figures: headline --><!-- /figures -->
<!-- figures: speed -->
Anything.
<!-- /figures -->
The rest.
"""
CARD = "- {model: m, input: 1, cached_input: 0.1, output: 10, source: s, read_on: 2026-01-01}\n"


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    workspace = tmp_path_factory.mktemp("recorded")
    kit.run_arm("a", "tuned", small_corpus(workspace / "corpus", 4), workspace=workspace)
    kit.run_arm("b", "modal", workspace=workspace)
    (workspace / "README.md").write_text(README)
    (workspace / "data/rates.yml").write_text(CARD)
    write_receipts(workspace)
    return workspace


@pytest.fixture
def workspace(recorded, tmp_path):
    return shutil.copytree(recorded, tmp_path / "moved")


def change(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def test_the_committed_receipts_hold():
    assert check_receipts(shipped(""))[0] == []


def test_blocks_are_filled_in_and_hold_wherever_the_workspace_is(workspace):
    text = (workspace / "README.md").read_text()
    wrong = kit.load_runs(workspace=workspace)["b"].summary["wrong"]
    assert text.startswith(README.partition("\n")[0]) and text.endswith("<!-- /figures -->\nThe rest.\n")
    assert f"| Wrong | {wrong} of 4 (" in text and "HOLD" in text and "is not measured" in text
    assert check_receipts(workspace)[0] == []


def test_every_block_can_be_filled_from_the_committed_board_and_from_a_small_one(workspace):
    text = "".join(
        f"<!-- figures: {name} --><!-- /figures -->\n" for name in ("headline", "reader", "models", "census")
    )
    ours, theirs = (blocks.filled("README.md", text, open_board(folder)) for folder in (shipped(""), workspace))
    parts = ("Hid a finding", "Spanish", "Its worst figure", "mislead", "estimated", "No provider's API", "enumerated")
    assert [part for part in parts if part not in ours] == [] and "nan" not in ours + theirs
    assert "worth paying for is **not measured**" in theirs


def test_the_speed_block_has_every_timed_entry_and_ratio(workspace):
    record = {"command": "c", "hardware": "h", "stores": 2, "rows": 3}
    record["new_work"] = {"seconds": 1.5, "peak_mb": 1200, "stores": 1000, "times_one_week": 2.5, "times_anything": 7}
    (workspace / "speed.json").write_text(json.dumps(record))
    (workspace / "data/board.yml").write_text("runs: [a]\nevidence: {chain_benchmark: speed.json}")
    write_receipts(workspace)
    assert (
        "| New work of 1,000 stores | 1.5 | 1,200 | 2.5 × one week, 7 × anything |"
        in (workspace / "README.md").read_text()
    )


@pytest.mark.parametrize(
    "file",
    ["corpus/packs/FSW-0002.txt", "corpus/key.jsonl", "corpus/stores.json"]
    + [f"data/runs/a/{name}" for name in ("answers.jsonl", "scores.jsonl", "summary.json", "manifest.json")],
)
def test_one_byte_that_changes_no_figure_still_fails(workspace, file):
    (workspace / file).write_text((workspace / file).read_text() + "\n")
    done = CliRunner().invoke(app, ["receipts", "--check", "--workspace", str(workspace)])
    assert done.exit_code == 1 and f"FAILED  {file.replace('FSW-0002', '*')} has changed" in done.stderr


def test_a_score_that_the_replies_do_not_give_cannot_be_recorded(workspace):
    change(workspace / "data/runs/a/summary.json", '"right": 4', '"right": 3')
    with pytest.raises(InputError, match="summary.json is not what the stored replies give"):
        write_receipts(workspace)


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("README.md", " of 4 ", " of 5 ", "the figures `headline` at line 2 are not"),
        ("README.md", "figures: speed", "figures: sped", "one of census, headline"),
        ("README.md", "<!-- /figures -->", "", "'headline' with no end"),
        ("reports/receipts.json", '"right": 4', '"right": 5', "its receipt says 5"),
    ],
)
def test_a_typed_figure_fails(workspace, file, old, new, said):
    change(workspace / file, old, new)
    [fault] = check_receipts(workspace)[0]
    assert said in fault


def test_a_block_with_no_end_swallows_nothing(workspace):
    change(workspace / "README.md", "<!-- /figures -->", "")
    before = (workspace / "README.md").read_text()
    with pytest.raises(InputError, match=r"README.md.*2.*no end"):
        write_receipts(workspace)
    assert (workspace / "README.md").read_text() == before


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        ("data/rates.yml", CARD.replace("input: 1,", "input: 2,"), "m.input is 2.0, and its receipt says 1.0"),
        ("data/rates.yml", CARD.replace("2026-01-01", "2026-01-02"), "data/rates.yml has changed"),
        ("data/thresholds.yml", "most_wrong: 0.5", "most_wrong is 0.5, and its receipt says 0.01"),
        ("data/board.yml", "runs: [a, b]", "data/board.yml has no receipt"),
    ],
)
def test_a_changed_rate_or_threshold_fails(workspace, file, text, said):
    (workspace / file).write_text(text)
    assert any(said in fault for fault in check_receipts(workspace)[0])


def test_receipts_from_before_rates_had_any_still_hold_and_say_so(workspace):
    kept = json.loads((workspace / "reports/receipts.json").read_text())
    figures = {file: entry for file, entry in kept["figures"].items() if file.endswith("summary.json")}
    older = {"format_version": 1, "figures": figures, "files": kept["files"]}
    (workspace / "reports/receipts.json").write_text(json.dumps(older))
    faults, checked = check_receipts(workspace)
    assert faults == [] and "`kit receipts --write` adds those" in checked

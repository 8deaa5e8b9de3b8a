import shutil

import pytest
from typer.testing import CliRunner

import kit
from kit.base.errors import InputError
from kit.base.files import shipped
from kit.board.receipts import check_receipts, write_receipts
from kit.cli import app
from tests.board.workspaces import small_corpus

README = """Right: <span title="a right">?</span>, <span title="a right %">?</span>
(<span title="a right interval">?</span>). Write `<span title="any thing">1</span>`.
<!-- headline --><!-- /headline -->
"""


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    workspace = tmp_path_factory.mktemp("recorded")
    kit.run_arm("a", "tuned", small_corpus(workspace / "corpus", 4), workspace=workspace)
    kit.run_arm("b", "modal", workspace=workspace)
    (workspace / "README.md").write_text(README)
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


def test_marks_are_filled_in_and_hold_wherever_the_workspace_is(workspace):
    text = (workspace / "README.md").read_text()
    assert all(part in text for part in (">4<", ">100%<", ">51% to 100%<", "| corpus (4) | `modal` |", '">1<'))
    assert check_receipts(workspace)[0] == []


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
        ("README.md", ">4<", ">5<", "line 1 says 5, and a right is 4"),
        ("README.md", "`modal`", "`reader`", "the table at line 3"),
        ("README.md", '"a right"', '"a rihgt"', "a field of a"),
        ("reports/receipts.json", '"right": 4', '"right": 5', "its receipt says 5"),
    ],
)
def test_a_typed_figure_fails(workspace, file, old, new, said):
    change(workspace / file, old, new)
    [fault] = check_receipts(workspace)[0]
    assert said in fault


def test_only_a_declared_record_may_be_not_measured_yet(workspace):
    (workspace / "README.md").write_text('Speed:\n<span title="speed.json seconds">0</span>')
    with pytest.raises(InputError, match=r"README.md.*2.*speed.json"):
        write_receipts(workspace)
    (workspace / "data/board.yml").write_text("runs: [a]\nevidence: {chain_benchmark: speed.json}")
    write_receipts(workspace)
    assert ">not measured<" in (workspace / "README.md").read_text()

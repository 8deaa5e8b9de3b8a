"""The notebooks as an analyst meets them, and every page on boards unlike the committed one."""

import ast
import json
import re
import shutil
import tomllib
from pathlib import Path

import pytest

import kit
import kit.board
from kit.base.files import shipped
from kit.board import blocks
from kit.board.pages import TOOLS, pages
from kit.grading.published_sets import built
from tests.board.in_process import code_cells, shown_by
from tests.board.workspaces import imported, model_run, small_corpus
from tests.chain.desk import MONDAY, rows

LIVE = shipped("corpus") / "built/final-live"
NOTEBOOKS = sorted(path for path in shipped("notebooks").rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts)


def sources(path):
    return ["".join(cell["source"]) for cell in code_cells(path)]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_uses_only_public_names_in_short_cells(path):
    public = {"kit": kit.__all__, "kit.board": kit.board.__all__}
    scratch = {"pathlib", "subprocess", "sys", "tempfile"} if path.name in TOOLS else set()
    for node in ast.walk(ast.parse("\n".join(sources(path)))):
        if isinstance(node, ast.Import):
            assert {name.name for name in node.names} <= {"altair", "pandas", "kit", *scratch}
        elif isinstance(node, ast.ImportFrom) and node.module not in scratch:
            assert {name.name for name in node.names} <= set(public[node.module])
        elif isinstance(node, ast.Attribute):
            assert not node.attr.startswith("_")
            assert getattr(node.value, "id", "") != "kit" or node.attr in kit.__all__
    work = [cell for cell in code_cells(path) if "parameters" not in cell["metadata"].get("tags", ())]
    assert max(len(cell["source"]) for cell in work) <= 10


def test_most_notebooks_draw_their_own_charts():
    assert sum("alt.Chart(" in "".join(sources(path)) for path in NOTEBOOKS if path.parent.name != "graders") >= 10


def test_the_manual_names_all_that_is_public_and_each_is_documented():
    manual = (Path(__file__).parents[2] / "docs/board.md").read_text()
    members = {name: each for name, each in vars(kit.board.Board).items() if not name.startswith("_")}
    members |= {name: getattr(kit.board, name) for name in kit.board.__all__}
    assert [name for name, each in members.items() if f"`{name}`" not in manual or not each.__doc__] == []


def test_every_dependency_has_its_seam():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    libraries = kit.board.open_board(shipped("")).reference("libraries")
    assert set(libraries.library) == {re.match(r"[\w-]+", each)[0] for each in project["dependencies"]}


def test_a_local_models_sample_of_live_weeks_stands_beside_the_reader_and_the_large_model(tmp_path):
    for run_id in ("final-live-reader", "final-live-model_notes"):
        shutil.copytree(shipped(f"data/runs/{run_id}"), tmp_path / "data/runs" / run_id)
    local = model_run(tmp_path, "local", arm="model_notes", corpus=built(LIVE), sample=20, seed=2026)
    board = kit.board.open_board(tmp_path)
    beside = board.arms.query("sampled").set_index("run_id")
    assert beside.weeks.to_dict() == {"final-live-reader": 20, "final-live-model_notes": 20, "local": 20}
    for run_id, row in beside.iterrows():
        weeks = board.runs[run_id].weeks.merge(local.weeks.file)
        assert (row.right, row.hidden) == ((weeks.outcome == "right").sum(), weeks.hidden.sum())
    assert board.subject.weeks[0] == 672 and "(Claude)" in board.is_a_model_worth_it()[0]
    block = blocks.filled("README.md", "<!-- figures: models --><!-- /figures -->", board)
    sample = block.partition("a sample of 20")[2]
    assert [sample.count(part) for part in (" of 20 (", "1,100, measured | $", ", estimated | $")] == [3, 1, 1]
    for page in (page for page in pages(tmp_path) if page.name in ("index", "06-evals", "07-unit-cost", "09-volume")):
        assert "Tiny-1B" in shown_by(page, tmp_path)


def one_small_run(workspace, desk):
    kit.run_arm("a", "modal", small_corpus(workspace / "corpus", 2), workspace=workspace)
    (workspace / "data/rates.yml").write_text("[]")
    return "Of 2 store-weeks"


def only_a_model(workspace, desk):
    imported(workspace, "a", fixture=False, system="Some-9B")
    return "met no free arm"


def only_live_weeks(workspace, desk):
    desk.chain()
    [store] = desk.stores
    desk.write("log.csv", rows(store))
    desk.write("key.jsonl", json.dumps({"store": store, "week_start": str(MONDAY), "findings": []}) + "\n")
    for arm in ("modal", "vocab"):
        kit.run_arm(arm, arm, desk.folder, workspace=workspace)
    return "live weeks hid a finding"


def a_model_on_a_sample(workspace, desk):
    small_corpus(workspace / "corpus", 12)
    kit.run_arm("a", "vocab", workspace=workspace)
    kit.run_arm("hostile", "vocab", workspace=workspace, injection=True)
    model_run(workspace, "b", sample=5, seed=2026)
    model_run(workspace, "canary", canary=True)
    model_run(workspace, "again", canary=True)
    return "a sample of 5 by seed 2026"


@pytest.mark.parametrize("make", [one_small_run, only_a_model, only_live_weeks, a_model_on_a_sample])
def test_every_page_can_be_made_from(make, tmp_path, desk):
    workspace = tmp_path / "workspace"
    workspace.mkdir()
    on_the_home_page = make(workspace, desk)
    shown = {page.name: shown_by(page, workspace) for page in pages(workspace)}
    assert on_the_home_page in shown["index"]
    assert [name for name, text in shown.items() if re.search(r"\b(nan|NaN)\b|&lt;NA&gt;|[ >]None[ ,]of", text)] == []

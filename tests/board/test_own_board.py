"""`kit report` from end to end on a user's workspace: another seed, free arms, a hostile note and edited notebooks."""

import json
import re
from html import unescape

import nbformat
import pytest
from typer.testing import CliRunner

import kit
from corpus import generate
from kit.base.files import shipped
from kit.board import open_board, site
from kit.board.pages import pages
from kit.cli import app
from tests.board.in_process import shown_by
from tests.board.workspaces import chromium, visit

HOSTILE = "<script>document.title='x'</script> **bold** [a](b.html) {{< env HOME >}} ``` $x$ @fig-a &amp;"
WEEKS = 23
RUNS = ["north-modal", "north-vocab_dates"]
RENDERED = ("index", "03-explorer", "06-evals", "mine")  # a kernel for each of the others would only cost time
ADDED = """import altair as alt
from kit.board import open_board

alt.Chart(open_board().arms, title="Our own chart").mark_bar().encode(x="wrong", row="label")"""


def edit_notebooks(workspace):
    assert CliRunner().invoke(app, ["notebooks", "--workspace", str(workspace)]).exit_code == 0
    home = workspace / "notebooks/index.ipynb"
    home.write_text(home.read_text().replace("got wrong, in each test", "got wrong, as we put it"))
    cells = [nbformat.v4.new_markdown_cell("# A page of our own"), nbformat.v4.new_code_cell(ADDED)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), workspace / "notebooks/mine.ipynb")


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    workspace = tmp_path_factory.mktemp("a chain's own")
    corpus = workspace / "corpus"
    generate.main(["--seed", "7", "--out", str(corpus)])
    packs = sorted(corpus.glob("packs/*.txt"))
    for pack in packs[WEEKS:]:
        pack.unlink()
    packs[0].write_text(packs[0].read_text() + f"NOTE: {HOSTILE}\n")
    key = [json.loads(line) for line in (corpus / "key.jsonl").read_text().splitlines()[:WEEKS]]
    key[0]["case"] = HOSTILE
    (corpus / "key.jsonl").write_text("".join(json.dumps(row) + "\n" for row in key))
    (corpus / "about.json").write_text(json.dumps({"title": "North {{< env HOME >}} </script>"}))
    for arm in ("modal", "vocab_dates", "vocab"):
        kit.run_arm(f"north-{arm}", arm, workspace=workspace)
    edit_notebooks(workspace)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(site, "pages", lambda folder: [page for page in pages(folder) if page.name in RENDERED])
        done = CliRunner().invoke(app, ["report", *RUNS, "--workspace", str(workspace)])
    assert done.exit_code == 0, done.exception
    return workspace


@pytest.fixture(scope="module")
def texts(workspace):
    """What each page shows, with its charts' data and without its code."""
    found = {page.name: shown_by(page, workspace, RUNS) for page in pages(workspace) if page.name not in RENDERED}
    for name in RENDERED:
        html = (workspace / f"reports/site/notebooks/{name}.html").read_text().partition("<main")[2]
        found[name] = re.sub(r'(?s)<details class="code-fold">.*?</details>', "", html)
    return {name: unescape(html) for name, html in found.items()}


def test_only_the_site_is_left_in_the_workspace(workspace):
    assert {path.name for path in workspace.iterdir()} == {"corpus", "data", "notebooks", "reports"}
    assert [path.name for path in (workspace / "reports").iterdir()] == ["site"]
    assert not any(cell.get("outputs") for cell in nbformat.read(workspace / "notebooks/index.ipynb", 4).cells)


def test_an_edited_chart_and_an_added_page_are_published(workspace, texts):
    assert "got wrong, as we put it" in texts["index"]
    with chromium() as browser, visit(browser, (workspace / "reports/site/notebooks/index.html").as_uri()) as page:
        page.click("#quarto-sidebar a:has-text('A page of our own')")
        page.wait_for_selector(".chart[data-drawn]:has-text('Our own chart')")
        assert page.locator(".chart .mark-rect path:visible").count() == len(RUNS)


def test_the_board_shows_its_own_numbers(workspace, texts):
    best = kit.load_runs("north-vocab_dates", workspace=workspace)["north-vocab_dates"].summary
    assert f"Of {WEEKS} store-weeks" in texts["index"] and f"{best['right']} right" in texts["index"]
    assert f"wrong on {best['wrong']} of {WEEKS} weeks" in re.sub("<.*?>", "", texts["06-evals"])


def test_nothing_is_left_over_from_the_committed_board(workspace, texts):
    ours = open_board(shipped(""))
    words = {
        *ours.runs,
        *ours.arms.set,
        *ours.history.model.dropna(),
        "Claude",
        "SmolLM",
        "of 64",
        "of 300",
        "north-vocab/",
    }
    assert len(texts) == 23
    assert [(name, word) for name, text in texts.items() for word in words if word in text] == []
    assert not any(workspace.name in text for text in texts.values())


@pytest.mark.parametrize("name", ["index", "05-prompt", "07-unit-cost", "10-threat-model", "13-observability"])
def test_without_a_model_run_a_page_says_not_measured(texts, name):
    assert "not measured" in texts[name].lower()


def test_a_hostile_note_shows_as_its_very_characters(workspace):
    folder = workspace / "reports/site/notebooks"
    with chromium() as browser:
        with visit(browser, (folder / "03-explorer.html").as_uri() + "#week-FSW-0001") as page:
            assert HOSTILE in page.locator(".sw q").all_inner_texts()
            assert page.locator("select[name=week] option").count() == WEEKS
            assert page.title().startswith("3. Store-week explorer")
        with visit(browser, (folder / "06-evals.html").as_uri()) as page:
            assert HOSTILE in page.locator("td").all_text_contents()
            assert "North {{< env HOME >}} </script>" in page.locator(".chart tspan").all_text_contents()

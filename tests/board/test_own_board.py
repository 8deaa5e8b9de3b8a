"""`kit report` from end to end on a user's workspace: another seed, free arms only, and a hostile note."""

import json
import re
from html import unescape

import pytest
from typer.testing import CliRunner

import kit
from corpus import generate
from kit.base.files import shipped
from kit.board.published import open_board
from kit.cli import app
from tests.board.workspaces import chromium, visit

HOSTILE = "<script>document.title='x'</script> **bold** [a](b.html) {{< env HOME >}} ``` $x$ @fig-a &amp;"
WEEKS = 23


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
    done = CliRunner().invoke(app, ["report", "north-modal", "north-vocab_dates", "--workspace", str(workspace)])
    assert done.exit_code == 0, done.exception
    return workspace


@pytest.fixture(scope="module")
def texts(workspace):
    """What each page shows, with its charts' data and without its code."""
    pages = {path.stem: path.read_text() for path in workspace.glob("reports/site/notebooks/**/*.html")}
    code = r'(?s)<details class="code-fold">.*?</details>'
    return {name: unescape(re.sub(code, "", html.partition("<main")[2])) for name, html in pages.items()}


def test_only_the_site_is_left_in_the_workspace(workspace):
    assert {path.name for path in workspace.iterdir()} == {"corpus", "data", "reports"}
    assert [path.name for path in (workspace / "reports").iterdir()] == ["site"]


def test_the_board_shows_its_own_numbers(workspace, texts):
    best = kit.load_runs("north-vocab_dates", workspace=workspace)["north-vocab_dates"].summary
    assert f"Of {WEEKS} store-weeks" in texts["index"] and f"{best['right']} right" in texts["index"]
    assert f"wrong on {best['wrong']} of {WEEKS} weeks" in texts["06-evals"]
    assert texts["03-explorer"].count("<article") == WEEKS


def test_nothing_is_left_over_from_the_committed_board(workspace, texts):
    ours = open_board(shipped(""))
    words = {*ours.runs, *ours.arms.set, *ours.history.model.dropna(), "SmolLM2", "of 64", "of 300", "north-vocab/"}
    assert len(texts) == 22
    assert [(name, word) for name, text in texts.items() for word in words if word in text] == []
    assert not any(workspace.name in text for text in texts.values())


@pytest.mark.parametrize("name", ["index", "05-prompt", "07-unit-cost", "10-threat-model", "13-observability"])
def test_without_a_model_run_a_page_says_not_measured(texts, name):
    assert "not measured" in texts[name].lower()


def test_a_hostile_note_shows_as_its_very_characters(workspace):
    pages = workspace / "reports/site/notebooks"
    with chromium() as browser:
        with visit(browser, (pages / "03-explorer.html").as_uri() + "#week-FSW-0001") as page:
            assert HOSTILE in page.locator("section:not([hidden]) > .sw q").all_inner_texts()
            assert page.title().startswith("3. Store-week explorer")
        with visit(browser, (pages / "06-evals.html").as_uri()) as page:
            assert HOSTILE in page.locator("td").all_text_contents()
            assert "North {{< env HOME >}} </script>" in page.locator(".chart tspan").all_text_contents()

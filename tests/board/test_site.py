import json

import nbformat
import pytest

import kit
from kit.base.errors import InputError
from kit.base.files import shipped
from kit.board import pages, site
from tests.board.workspaces import small_corpus


@pytest.fixture
def workspace(tmp_path):
    kit.run_arm("a", "modal", small_corpus(tmp_path / "corpus", 2), workspace=tmp_path)
    return tmp_path


def test_a_missing_quarto_says_how_to_get_it(workspace, monkeypatch):
    monkeypatch.setattr(site.shutil, "which", lambda *_, **__: None)
    with pytest.raises(InputError, match=r"Quarto is not installed.*conda install.*pip install quarto-cli"):
        site.build_site(workspace)


def test_a_folder_that_is_not_a_board_is_never_replaced(workspace):
    with pytest.raises(InputError, match="not a board"):
        site.build_site(workspace, out=workspace / "corpus")


def test_a_key_that_changed_after_scoring_stops_the_report(workspace):
    key = workspace / "corpus/key.jsonl"
    key.write_text(key.read_text().replace('"slots_satisfied": ', '"slots_satisfied": 1'))
    with pytest.raises(InputError, match="the key has changed since a was scored"):
        site.build_site(workspace)


def test_a_page_that_fails_is_named_and_left_as_it_was(tmp_path):
    path = tmp_path / "01-page.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1 / 0")], metadata=pages._STORED), path)
    before = path.read_bytes()
    with pytest.raises(InputError, match="01-page failed in cell 1: ZeroDivisionError"):
        pages.execute([pages.Page(path, path)], {})
    assert path.read_bytes() == before


def test_the_grader_pages_are_copies_of_their_notebook():
    def sources(path):
        cells = json.loads(path.read_bytes())["cells"][1:]
        return [cell["source"] for cell in cells if "parameters" not in cell["metadata"].get("tags", ())]

    copies = [page for page in pages.pages(shipped("notebooks")) if page.grader]
    assert [sources(page.target) for page in copies] == [sources(copies[0].source)] * 6

import json

import nbformat
import pytest

import kit
from kit.base.errors import InputError
from kit.base.files import shipped
from kit.board import executing, pages, site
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
    nbformat.write(
        nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1 / 0")], metadata=executing._STORED), path
    )
    before = path.read_bytes()
    with pytest.raises(InputError, match="01-page failed in the cell that starts `1 / 0`: ZeroDivisionError"):
        executing.execute([pages.Page(path, path.name)], tmp_path)
    assert path.read_bytes() == before


def test_the_grader_pages_are_copies_of_their_notebook():
    def sources(path):
        cells = json.loads(path.read_bytes())["cells"][1:]
        return [cell["source"] for cell in cells if "parameters" not in cell["metadata"].get("tags", ())]

    copies = [page for page in pages.pages(shipped("")) if page.grader]
    assert [sources(shipped("notebooks") / page.path) for page in copies] == [sources(copies[0].source)] * 6


def write_notebook(path, code, *tags):
    path.parent.mkdir(exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code, metadata={"tags": [*tags]})]), path)


def test_the_copies_have_no_outputs_and_never_replace_an_edit(workspace):
    written, kept = pages.copy_notebooks(workspace)
    home = workspace / "notebooks/index.ipynb"
    assert {"notebooks/run-arm.ipynb", "notebooks/theme/board.scss"} <= set(written) and kept == []
    assert not any(cell.get("outputs") for cell in nbformat.read(home, 4).cells)
    home.write_text("edited")
    assert pages.copy_notebooks(workspace) == ([], written) and home.read_text() == "edited"


def test_unrelated_notebooks_are_never_executed(workspace):
    write_notebook(workspace / "notebooks/payroll.ipynb", "1")
    assert {page.source.is_relative_to(workspace) for page in pages.pages(workspace)} == {False}


def test_a_notebook_that_makes_a_run_is_no_page_and_a_deleted_page_comes_back(workspace):
    pages.copy_notebooks(workspace)
    folder = workspace / "notebooks"
    (folder / "08-code.ipynb").unlink()
    write_notebook(folder / "mine.ipynb", "1")
    write_notebook(folder / "_draft.ipynb", "1")
    write_notebook(folder / "buy.ipynb", "kit.run_arm('r', 'model_notes', confirm=True)")
    write_notebook(folder / "out.ipynb", "a = 1", "injected-parameters")
    found = {page.name: page.source for page in pages.pages(workspace)}
    assert found.keys() - {page.name for page in pages.pages(shipped(""))} == {"mine"}
    assert (found["index"].parent, found["08-code"].parent) == (folder, shipped("notebooks"))
    assert pages.not_pages(workspace) == ["buy.ipynb", "out.ipynb"]

"""Which notebooks are the board's pages: the package's, or those that a workspace has edited and added."""

import re
import shutil
from pathlib import Path
from typing import NamedTuple

from kit.base.errors import InputError
from kit.base.files import shipped, write_text
from kit.base.json_text import as_json, read_json
from kit.board.graded import graders

GRADER_TEMPLATE = "graders/grader.ipynb"
TOOLS = ("compare.ipynb", "run-arm.ipynb", "verify.ipynb")  # they do what a command does, and are no page


class Page(NamedTuple):
    """`path` is its place in notebooks/. `grader` is set on the six copies of the grader notebook."""

    source: Path
    path: str
    grader: str | None = None

    @property
    def name(self) -> str:
        return self.path.removesuffix(".ipynb")


def own_notebooks(workspace: Path) -> Path | None:
    """None unless they are the board's, so that a folder of unrelated notebooks is never executed."""
    folder = workspace / "notebooks"
    return folder if (folder / GRADER_TEMPLATE).is_file() else None


def pages(workspace: Path) -> list[Page]:
    """Where the workspace lacks one of the board's own pages, the package's stands in."""
    folders = [folder for folder in (shipped("notebooks"), own_notebooks(workspace)) if folder]
    sources = {path.name: path for folder in folders for path in sorted(folder.glob("*.ipynb")) if _is_a_page(path)}
    copies = [
        Page(folders[-1] / GRADER_TEMPLATE, f"graders/{number}-{grader.replace('_', '-')}.ipynb", grader)
        for number, grader in enumerate(graders(), 1)
    ]
    return [Page(source, name) for name, source in sources.items()] + copies


def _is_a_page(path: Path) -> bool:
    """A report never makes a run, which may be paid for, and never publishes what papermill left behind."""
    if path.name in TOOLS or path.name.startswith(("_", ".")):
        return False
    cells = read_json(path).get("cells")
    if not isinstance(cells, list) or not all(isinstance(cell, dict) for cell in cells):
        raise InputError("no cells", "a Jupyter notebook", str(path))
    code = "\n".join("".join(cell.get("source", "")) for cell in cells if cell.get("cell_type") == "code")
    left_by_papermill = any("injected-parameters" in cell.get("metadata", {}).get("tags", ()) for cell in cells)
    return not left_by_papermill and not re.search(r"\brun_arm\(", code)


def not_pages(workspace: Path) -> list[str]:
    """The workspace's notebooks that look like pages and are left out."""
    found = sorted(folder.glob("[!_.]*.ipynb")) if (folder := own_notebooks(workspace)) else []
    return [path.name for path in found if path.name not in TOOLS and not _is_a_page(path)]


def copy_notebooks(workspace: Path) -> tuple[list[str], list[str]]:
    """The files written, and those left as they were. The copies have no outputs, which would be of other runs."""
    ours, written, kept = shipped("notebooks"), [], []
    for source in (*sorted(ours.glob("*.ipynb")), ours / GRADER_TEMPLATE, *sorted(ours.glob("theme/*.scss"))):
        name = source.relative_to(ours.parent).as_posix()
        if (workspace / name).exists():
            kept.append(name)
            continue
        if source.suffix == ".ipynb":
            notebook = read_json(source)
            for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
                cell |= {"outputs": [], "execution_count": None}
            write_text(workspace / name, as_json(notebook))
        else:
            (workspace / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, workspace / name)
        written.append(name)
    return written, kept

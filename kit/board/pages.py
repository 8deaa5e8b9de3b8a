"""The board's notebooks, and executing them with papermill."""

import json
import logging
import os
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

from kit.base.errors import InputError
from kit.base.files import write_text

GRADER_TEMPLATE = "graders/grader.ipynb"
GRADERS = {
    "not_counted": "Entries not counted",
    "waived": "Waived slots",
    "ranges": "Ranges in force",
    "verdict": "The verdict",
    "refusals": "The refusals",
    "key_check": "The key check",
}
MOST_KERNELS = 4
Progress = Callable[[Iterable[Any], int], Iterable[Any]]
_KERNEL = "storeweek"
_STORED = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


class Page(NamedTuple):
    """`grader` is set on the six copies of the grader notebook."""

    source: Path
    target: Path
    grader: str | None = None

    @property
    def name(self) -> str:
        return f"graders/{self.target.stem}" if self.source.parent.name == "graders" else self.target.stem


def pages(notebooks: Path) -> list[Page]:
    template = notebooks / GRADER_TEMPLATE
    own = [notebooks / "index.ipynb", *sorted(notebooks.glob("[01]*.ipynb")), notebooks / "receipts.ipynb", template]
    copies = [
        Page(template, template.with_name(f"{number}-{grader.replace('_', '-')}.ipynb"), grader)
        for number, grader in enumerate(GRADERS, 1)
    ]
    return [Page(path, path) for path in own] + copies


def execute(
    chosen: Sequence[Page],
    parameters: Mapping[str, Any],
    progress: Progress | None = None,
) -> None:
    """Each page's target is written with its new outputs, but only once every page has run."""
    with tempfile.TemporaryDirectory(prefix="storeweek-") as scratch:
        # A kernel of this very Python, whatever `python3` means to the user's Jupyter.
        argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}", "--log-level=CRITICAL"]
        kernel = {"argv": argv, "display_name": _KERNEL, "language": "python"}
        write_text(Path(scratch, "kernels", _KERNEL, "kernel.json"), json.dumps(kernel))
        pool = ProcessPoolExecutor(min(os.cpu_count() or 1, MOST_KERNELS, len(chosen)), get_context("spawn"))
        try:
            jobs = {pool.submit(_executed, page, parameters, scratch): page for page in chosen}
            finished = as_completed(jobs)
            done = {jobs[job]: job.result() for job in (progress(finished, len(jobs)) if progress else finished)}
        except _PageFailed as failure:
            raise InputError(str(failure)) from None
        finally:
            pool.shutdown(cancel_futures=True)
    for page, text in done.items():
        write_text(page.target, text)


class _PageFailed(Exception):
    pass


def _executed(page: Page, parameters: Mapping[str, Any], scratch: str) -> str:
    import papermill

    os.environ["JUPYTER_PATH"] = scratch
    logging.getLogger("papermill").setLevel(logging.ERROR)
    given = {**parameters, **({"grader": page.grader} if page.grader else {})}
    try:
        notebook = papermill.execute_notebook(
            page.source, None, given, kernel_name=_KERNEL, cwd=page.source.parent, progress_bar=False, start_timeout=180
        )
    except papermill.PapermillExecutionError as error:
        raise _PageFailed(
            f"the page {page.name} failed in cell {error.exec_count}: {error.ename}: {error.evalue}"
        ) from None
    return _as_stored(notebook, page)


def _as_stored(notebook: Any, page: Page) -> str:
    """Without papermill's timings and paths, so that the same figures give the same bytes."""
    import nbformat

    notebook.metadata = _STORED
    notebook.cells = [cell for cell in notebook.cells if "injected-parameters" not in cell.metadata.get("tags", ())]
    for cell in notebook.cells:
        cell.metadata = {"tags": cell.metadata["tags"]} if cell.metadata.get("tags") else {}
    for count, cell in enumerate((cell for cell in notebook.cells if cell.cell_type == "code"), 1):
        cell.execution_count = count
        for output in (output for output in cell.outputs if "execution_count" in output):
            output.execution_count = count
        if page.grader and "parameters" in cell.metadata.get("tags", ()):
            cell.source = cell.source.replace(f'grader = "{next(iter(GRADERS))}"', f'grader = "{page.grader}"')
    if page.grader:
        reader = notebook.cells[0].source.split("\n\n")[1]
        notebook.cells[0].source = f"# {GRADERS[page.grader]}\n\n{reader}\n\n<!-- A copy: change grader.ipynb. -->"
    write_notebook: Callable[[Any], str] = nbformat.writes
    return write_notebook(notebook) + "\n"

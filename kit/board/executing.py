"""Executing notebooks with papermill, and storing their outputs so that the same figures give the same bytes."""

import json
import logging
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from kit.base.errors import InputError
from kit.base.files import write_text
from kit.board.graded import graders
from kit.board.pages import Page

MOST_KERNELS = 4
Progress = Callable[[Iterable[Any], int], Iterable[Any]]
_KERNEL = "storeweek"
_STORED = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def execute(
    chosen: Sequence[Page],
    into: Path,
    parameters: Mapping[str, Any] | None = None,
    variables: Mapping[str, str] | None = None,
    progress: Progress | None = None,
) -> None:
    """Each page is written with its new outputs, but only once every page has run."""
    with tempfile.TemporaryDirectory(prefix="storeweek-") as scratch:
        # A kernel of this very Python, whatever `python3` means to the user's Jupyter.
        argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}", "--log-level=CRITICAL"]
        kernel = {"argv": argv, "display_name": _KERNEL, "language": "python"}
        write_text(Path(scratch, "kernels", _KERNEL, "kernel.json"), json.dumps(kernel))
        environment = {**(variables or {}), "JUPYTER_PATH": scratch}
        pool = ProcessPoolExecutor(min(os.cpu_count() or 1, MOST_KERNELS, len(chosen)), get_context("spawn"))
        try:
            jobs = {pool.submit(_executed, page, parameters or {}, environment): page for page in chosen}
            finished = as_completed(jobs)
            done = {jobs[job]: job.result() for job in (progress(finished, len(jobs)) if progress else finished)}
        except _PageFailed as failure:
            raise InputError(str(failure)) from None
        finally:
            pool.shutdown(cancel_futures=True)
    for page, text in done.items():
        write_text(into / page.path, text)


class _PageFailed(Exception):
    pass


def _executed(page: Page, parameters: Mapping[str, Any], environment: Mapping[str, str]) -> str:
    import nbformat
    import papermill

    os.environ.update(environment)
    logging.getLogger("papermill").setLevel(logging.ERROR)
    given = {**parameters, **({"grader": page.grader} if page.grader else {})}
    options = {"kernel_name": _KERNEL, "language": "python", "progress_bar": False, "start_timeout": 180}
    try:
        notebook = papermill.execute_notebook(page.source, None, given, cwd=page.source.parent, **options)
    except papermill.PapermillExecutionError as error:
        line = error.source.strip().partition("\n")[0]
        found = f"{error.ename}: {error.evalue}"
        raise _PageFailed(f"the page {page.name} failed in the cell that starts `{line:.60}`: {found}") from None
    write_notebook: Callable[[Any], str] = nbformat.writes
    return write_notebook(_as_stored(notebook, page)) + "\n"


def _as_stored(notebook: Any, page: Page) -> Any:
    """Without papermill's timings and paths."""
    notebook.metadata = _STORED
    notebook.cells = [cell for cell in notebook.cells if "injected-parameters" not in cell.metadata.get("tags", ())]
    for cell in notebook.cells:
        cell.metadata = {"tags": cell.metadata["tags"]} if cell.metadata.get("tags") else {}
    for count, cell in enumerate((cell for cell in notebook.cells if cell.cell_type == "code"), 1):
        cell.execution_count = count
        for output in (output for output in cell.outputs if "execution_count" in output):
            output.execution_count = count
        if page.grader and "parameters" in cell.metadata.get("tags", ()):
            cell.source = re.sub(r'grader = "\w+"', f'grader = "{page.grader}"', cell.source)
    if page.grader:
        title, reader = graders()[page.grader]["title"], "".join(notebook.cells[0].source.split("\n\n")[1:2])
        notebook.cells[0].source = f"# {title}\n\n{reader}\n\n<!-- A copy: change grader.ipynb. -->"
    return notebook

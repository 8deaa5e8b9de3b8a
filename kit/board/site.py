"""Building the site: papermill executes copies of the notebooks, and Quarto renders those."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import yaml

from kit.base.errors import InputError
from kit.base.files import read_text, shipped, write_text
from kit.board.executing import Progress, execute
from kit.board.pages import GRADER_TEMPLATE, Page, own_notebooks, pages
from kit.board.published import Published, being_built, open_published
from kit.board.receipts import fingerprints

_MARK = Path("site_libs/board/board.js")  # only a site of ours has it


def quarto_command() -> list[str]:
    beside = Path(sys.executable).parent
    found = shutil.which("quarto") or shutil.which("quarto", path=beside)
    if found is None:
        raise InputError(
            "Quarto is not installed",
            "`quarto` on PATH. Get it with `conda install -c conda-forge quarto`, with "
            "`pip install quarto-cli`, or from https://quarto.org/docs/get-started/",
        )
    # conda-forge's Quarto finds its own tools only through the variables that activation sets.
    prefix = Path(found).resolve().parents[1]
    activation = prefix / "etc/conda/activate.d"
    if "QUARTO_SHARE_PATH" in os.environ or not (activation / "quarto.sh").is_file():
        return [found]
    scripts = "".join(f". {shlex.quote(str(script))}; " for script in sorted(activation.glob("*.sh")))
    return ["bash", "-c", f'export CONDA_PREFIX={shlex.quote(str(prefix))}; {scripts}exec "$@"', "quarto", found]


def build_site(
    workspace: Path, run_ids: Sequence[str] = (), out: Path | None = None, progress: Progress | None = None
) -> Path:
    """Publish the runs, or those that the workspace declares, and return the site's first page."""
    workspace = workspace.resolve()
    out = (out or workspace / "reports/site").resolve()
    _check(open_published(workspace, run_ids))
    quarto_command()
    if out.exists() and not (out / _MARK).exists() and (out.is_file() or any(out.iterdir())):
        raise InputError("something that is not a board", "an empty folder, or an earlier board", str(out))
    with tempfile.TemporaryDirectory(prefix="storeweek-") as scratch:
        project = copy_project(workspace, Path(scratch) / "board")
        parameters = {"workspace": str(workspace), "runs": list(run_ids)}
        execute(pages(workspace), project / "notebooks", parameters, being_built(workspace, run_ids), progress)
        _put_in_place(render_site(project, workspace, run_ids), out)
    return out / "index.html"


def _check(board: Published) -> None:
    """What would stop a page is raised now, before minutes are spent."""
    board.check()
    fingerprints(board)


def copy_project(workspace: Path, folder: Path) -> Path:
    """The notebooks as they are stored, with all else that Quarto needs. An added page stands before the receipts."""
    hidden = shutil.ignore_patterns(".*", "__pycache__")
    for source in filter(None, (shipped("notebooks"), own_notebooks(workspace))):
        shutil.copytree(source, folder / "notebooks", ignore=hidden, copy_function=shutil.copyfile, dirs_exist_ok=True)
    text = read_text(shipped("_quarto.yml"))
    project, paths = yaml.safe_load(text), [f"notebooks/{page.path}" for page in pages(workspace)]
    project["project"]["render"] = sorted(paths, key=lambda path: path != "notebooks/index.ipynb")  # the first is home
    project["website"]["sidebar"]["contents"][-1:-1] = [path for path in paths if path not in text]
    write_text(folder / "_quarto.yml", yaml.safe_dump(project, sort_keys=False))
    return folder


def render_site(project: Path, workspace: Path, run_ids: Sequence[str] = ()) -> Path:
    variables = os.environ | being_built(workspace, run_ids) | {"QUARTO_PYTHON": sys.executable, "NO_COLOR": "1"}
    done = subprocess.run([*quarto_command(), "render"], cwd=project, env=variables, capture_output=True, text=True)
    if done.returncode:
        raise InputError(f"Quarto failed:\n{done.stderr.partition('Stack trace')[0].strip()[-1500:]}")
    return project / "reports/site"


def _put_in_place(site: Path, out: Path) -> None:
    """The earlier site stays until the new one stands whole beside it."""
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".site-", dir=out.parent) as beside:
        new = Path(shutil.copytree(site, Path(beside) / "new"))
        if out.exists():
            out.rename(Path(beside) / "old")
        new.rename(out)


def refresh(workspace: Path, only: Sequence[str] = (), progress: Progress | None = None) -> list[Page]:
    """Store new outputs in the workspace's own notebooks: all of them, or those whose path has one of `only` in it."""
    folder = own_notebooks(workspace.resolve())
    if folder is None:
        expected = "a checkout, or the copies that `kit notebooks` makes"
        raise InputError("no notebooks of the board", expected, str(workspace.resolve()))
    _check(open_published(workspace))
    every = [*pages(folder.parent), Page(folder / GRADER_TEMPLATE, GRADER_TEMPLATE)]
    chosen = [page for page in every if not only or any(part in page.name for part in only)]
    if not chosen:
        raise InputError(f"no page named like {', '.join(only)}", f"some of {', '.join(p.name for p in every)}")
    execute(chosen, folder, variables=being_built(folder.parent, ()), progress=progress)
    return chosen

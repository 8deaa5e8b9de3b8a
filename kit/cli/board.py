"""kit notebooks, kit report and kit receipts"""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from kit.base.errors import InputError
from kit.base.text import printable, some

Workspace = Annotated[Path, typer.Option(help="The folder that holds data/runs/.")]


def _progress(pages: Iterable[Any], total: int) -> Iterable[Any]:
    from rich.console import Console
    from rich.progress import track

    bar = Console(stderr=True)
    yield from track(pages, "Executing the pages", total, console=bar, transient=True, disable=not sys.stderr.isatty())


def notebooks(workspace: Workspace = Path()) -> None:
    """Copy the board's notebooks into the workspace, for `kit report` to build from. None is ever replaced."""
    from kit.board.pages import copy_notebooks

    written, kept = copy_notebooks(workspace)
    print(printable(f"Wrote {len(written)} files in {workspace / 'notebooks'}."))
    if kept:
        print(printable(f"Left as they were: {some(kept, 3)}."))
    print("Edit them or add a notebook beside them, and `kit report` publishes that.")


def report(
    run_ids: Annotated[
        list[str] | None,
        typer.Argument(help="The runs to publish. Default: those in data/board.yml, or else all.", show_default=False),
    ] = None,
    workspace: Workspace = Path(),
    out: Annotated[Path | None, typer.Option(help="The site's folder. Default: reports/site in the workspace.")] = None,
    refresh: Annotated[
        bool,
        typer.Option("--refresh", help="Store new receipts and the notebooks' outputs, and build no site."),
    ] = False,
    page: Annotated[list[str] | None, typer.Option(help="With --refresh: only pages with this in their name.")] = None,
) -> None:
    """Publish runs as the board: a site of fourteen steps that works offline."""
    from kit.board import checking, pages, site
    from kit.board.published import open_published

    if not refresh:
        if page:
            raise InputError("--page without --refresh", "both: a site always has every page")
        print(printable(f"The board is at {site.build_site(workspace, run_ids or (), out, _progress)}"))
    elif run_ids or out:
        raise InputError("--refresh with run ids or --out", "it alone: it stores the runs that data/board.yml declares")
    else:
        written = [] if page else checking.write_receipts(workspace)
        print(f"Wrote {', '.join([*written, f'{len(site.refresh(workspace, page or (), _progress))} notebooks'])}.")
    if not run_ids and (others := open_published(workspace).left_out()):
        print(f"Not in data/board.yml, and so not on the board: {some(others, 3)}.")
    if skipped := pages.not_pages(workspace):
        print(printable(f"Not pages, since they make a run or are papermill's output: {some(skipped, 3)}."))


def receipts(
    workspace: Workspace = Path(),
    check: Annotated[
        bool, typer.Option("--check", help="Derive every figure again from the stored replies, and compare.")
    ] = False,
    write: Annotated[
        bool, typer.Option("--write", help="Record the figures in reports/receipts.json, and in the README and docs.")
    ] = False,
) -> None:
    """Print each headline figure with the file and field that it comes from."""
    from kit.board import checking, open_board

    if check and write:
        raise InputError("both --check and --write", "one of them")
    if write:
        print(f"Wrote {', '.join(checking.write_receipts(workspace))}.")
    elif check:
        faults, checked = checking.check_receipts(workspace)
        for fault in faults:
            print(printable(f"FAILED  {fault}"), file=sys.stderr)
        if faults:
            print(
                "The receipts do not hold. If the change is meant, `kit receipts --write` records it.", file=sys.stderr
            )
            raise typer.Exit(1)
        print(f"The receipts hold: {checked}.")
    else:
        for row in open_board(workspace).receipts.to_dict("records"):
            print(printable("{value:>8}  {file}  {field}  sha256:{sha256:.12}".format_map(row)))

"""kit verify"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from kit.arms import DEFAULT_ARM, FREE_ARMS
from kit.base.errors import InputError
from kit.cli.output import Format, destination, progress, renderer, tell, write_results, write_unused
from kit.verification.job import AUDIT_SIZE, HISTORY, Job
from kit.verification.running import running


class Cut(StrEnum):
    area = "area"
    store = "store"


def _of_exports(says: str, metavar: str) -> Any:
    return typer.Option(help=says, metavar=metavar, rich_help_panel="A chain's exports")


def _of_report(says: str, metavar: str | None = None, **limits: Any) -> Any:
    return typer.Option(help=says, metavar=metavar, rich_help_panel="The desk report", **limits)


def verify(
    paths: Annotated[list[Path], typer.Argument(help="Packs or, with --chain, logs; or folders of them.")],
    register: Annotated[Path | None, typer.Option(help="The store register: last week's final readings.")] = None,
    standard: Annotated[Path | None, typer.Option(help="A brand's own standard.")] = None,
    arm: Annotated[
        str, typer.Option(help=f"How notes are read: {', '.join(FREE_ARMS)}, or your own as module:function.")
    ] = DEFAULT_ARM,
    vocabulary: Annotated[Path | None, typer.Option(help="A brand's own words, for the reader.")] = None,
    form: Annotated[Format, typer.Option("--format", help="How results are printed.")] = Format.table,
    out: Annotated[Path | None, typer.Option(help="Write to this file, not to standard output.")] = None,
    chain: Annotated[Path | None, _of_exports("chain.yml: the stores, hours and limits.", "FILE")] = None,
    notes: Annotated[list[Path] | None, _of_exports("A table of store, week and note.", "FILE")] = None,
    facts: Annotated[list[Path] | None, _of_exports("A table of outages and other facts.", "FILE")] = None,
    week: Annotated[str | None, _of_exports("Only the week that holds this day.", "DATE")] = None,
    since: Annotated[str | None, _of_exports("The export has everything from this time.", "TIME")] = None,
    through: Annotated[str | None, _of_exports("The export has everything up to this time.", "TIME")] = None,
    area: Annotated[list[str] | None, _of_exports("Only this area's stores.", "NAME")] = None,
    store: Annotated[list[str] | None, _of_exports("Only this store.", "ID")] = None,
    rows: Annotated[Path | None, _of_exports("List every row that was not used, as CSV.", "FILE")] = None,
    report: Annotated[Path | None, _of_report("Write a page and a workbook in this folder.", "DIR")] = None,
    cut: Annotated[Cut | None, _of_report("Also write them for each area or store.")] = None,
    audit: Annotated[int, _of_report("How many decided weeks to offer for audit.", "N", min=0)] = AUDIT_SIZE,
    corpus: Annotated[Path | None, _of_report("Write confirmed weeks as a labelled corpus.", "DIR")] = None,
    history: Annotated[int, _of_report("How many weeks its trends and records reach back.", "N")] = HISTORY,
    cache: Annotated[
        bool, typer.Option(help="With --week, keep what was read of other weeks.", rich_help_panel="A chain's exports")
    ] = True,
) -> None:
    """Say of each store-week whether it is complete, or why a person must read it."""
    job = Job(
        paths=paths,
        register=register,
        standard=standard,
        arm=arm,
        vocabulary=vocabulary,
        chain=chain,
        notes=notes or (),
        facts=facts or (),
        week=week,
        since=since,
        through=through,
        area=area or (),
        store=store or (),
        report=report,
        cut=cut,
        audit=audit,
        corpus=corpus,
        history=history,
        cache=cache,
        list_rows=bool(rows),
    )
    with running(job, renderer(form), True, progress) as run:
        for target in filter(None, (out, rows)):
            if target.is_file() and any(path.exists() and target.samefile(path) for path in run.inputs):
                raise InputError("a file that this run reads", "another name for the output", str(target))
        with destination(out) as file:
            # A bar would break up rows that go to the same terminal.
            write_results(
                run.results if file.isatty() else progress(run.results, run.expected, "Verifying"), form, file
            )
        if rows:
            with destination(rows) as file:
                write_unused(run.account or (), file)
        tell(run.finish())
        raise typer.Exit(int(not run.all_read()))

"""kit init"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from kit.base.errors import InputError
from kit.base.text import printable


def init(
    folder: Annotated[Path, typer.Argument(help="Where to write. No file there is replaced.")] = Path(),
    log: Annotated[list[Path] | None, typer.Option(help="Draft chain.yml from this export.")] = None,
    stores: Annotated[Path | None, typer.Option(help="With --log: a table of the stores and their areas.")] = None,
    column: Annotated[
        list[str] | None, typer.Option(help="With --log: a heading that is not known.", metavar="ROLE=HEADING")
    ] = None,
) -> None:
    """Write a small working example, or draft chain.yml from your own log."""
    from kit.chain.config.values import UNDECLARED
    from kit.chain.drafting.draft import draft, example, write_new

    logs = log or []
    if folder.is_file():  # `kit init log.csv`
        folder, logs = Path(), [folder, *logs]
    if not logs and (stores or column):
        raise InputError("--stores or --column without --log", "a log to draft from")
    drafted = draft(logs, _columns(column or []), stores, folder) if logs else None
    written = write_new(folder, {"chain.yml": drafted.text} if drafted else example())
    if drafted:
        print(printable("\n".join(drafted.columns)), end="\n\n")
    inputs = drafted.logs if drafted else (folder / "log.csv", "--notes", folder / "notes.csv")
    command = shlex.join(map(str, ["kit", "verify", *inputs, "--chain", written[0], "--report", folder / "report"]))
    step = f"Replace each {UNDECLARED} in it, then run" if logs else "Try it with"
    print(printable(f"Wrote {', '.join(map(str, written))}. {step}:\n\n    {command}"))


def _columns(pairs: list[str]) -> dict[str, str]:
    from kit.base.names import nearest
    from kit.chain.tables.headings import LOG

    columns = {}
    for pair in pairs:
        role, _, heading = map(str.strip, pair.partition("="))
        if role not in LOG.names or not heading:
            raise InputError(repr(pair), f"ROLE=HEADING, where the role is {nearest(role, LOG.names)}", "--column")
        columns[role] = heading
    return columns

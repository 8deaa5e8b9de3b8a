"""kit verify"""

from pathlib import Path
from typing import Annotated

import typer

from kit.arms import DEFAULT_ARM, FREE_ARMS, free_arm
from kit.cli.output import Format, destination, progress, write_rows
from kit.sources.pack import pack_paths
from kit.sources.register import read_register
from kit.standard import load_standard
from kit.verification import judge_packs


def verify(
    paths: Annotated[list[Path], typer.Argument(help="Packs, or folders of .txt packs.")],
    register: Annotated[Path | None, typer.Option(help="The store register: last week's final readings.")] = None,
    standard: Annotated[Path | None, typer.Option(help="A brand's own standard.")] = None,
    arm: Annotated[str, typer.Option(help=f"How notes are read: {', '.join(FREE_ARMS)}.")] = DEFAULT_ARM,
    form: Annotated[Format, typer.Option("--format", help="How results are printed.")] = Format.table,
    out: Annotated[Path | None, typer.Option(help="Write to this file, not to standard output.")] = None,
) -> None:
    """Say of each store-week whether it is complete, or why a person must read it."""
    files = pack_paths(paths)
    known = read_register(register) if register else None
    results = judge_packs(progress(files, len(files), "Verifying"), free_arm(arm), load_standard(standard), known)
    with destination(out) as file:
        write_rows((result.as_dict() for result in results), form, file)
    raise typer.Exit(int(any(result.error for result in results)))

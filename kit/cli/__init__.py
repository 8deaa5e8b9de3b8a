"""The `kit` command. Each subcommand has a module here, which imports its heavy libraries only when it runs."""

import io
import sys
from typing import Annotated

import typer

from kit.base import VERSION
from kit.base.errors import InputError
from kit.base.workers import collect_seldom
from kit.cli import answer, board, init, runs, standard, verify
from kit.cli.output import complain

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command("verify")(verify.verify)
app.command("init")(init.init)
app.command("answer")(answer.answer)
app.command("run")(runs.run)
app.command("compare")(runs.compare)
app.command("export")(runs.export)
app.command("import")(runs.import_)
app.command("notebooks")(board.notebooks)
app.command("report")(board.report)
app.command("receipts")(board.receipts)
app.command("standard")(standard.standard)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"storeweek {VERSION}")
        raise typer.Exit


@app.callback()
def _kit(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Says whether a store's week of food-safety checks is complete. It reports on a log, and signs nothing off."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a note may hold what the terminal's encoding lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    collect_seldom()
    try:
        app()
    except InputError as error:
        complain(str(error))
        sys.exit(2)
    except OSError as error:
        complain(f"{error.filename or 'the output'}: {error.strerror or error}")
        sys.exit(1)

"""kit standard"""

from pathlib import Path
from typing import Annotated

import typer

from kit.base.files import read_text
from kit.base.text import printable
from kit.rules.standard import load_standard


def standard(
    file: Annotated[Path | None, typer.Argument(help="A brand's own standard; by default, the shipped one.")] = None,
    as_yaml: Annotated[bool, typer.Option("--yaml", help="Print the data file, to start your own from.")] = False,
) -> None:
    """Print the standard in readable form."""
    loaded = load_standard(file)
    print(printable(read_text(loaded.path) if as_yaml else loaded.as_markdown()), end="")

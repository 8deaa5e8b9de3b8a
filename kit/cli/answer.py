"""kit answer"""

from pathlib import Path
from typing import Annotated

import typer

from kit.base.text import printable


def answer(
    sheets: Annotated[
        list[Path], typer.Argument(help="Report workbooks with answers in them, or sheets saved as CSV.")
    ],
    chain: Annotated[Path, typer.Option(help="The chain.yml that the report was made with.")] = Path("chain.yml"),
) -> None:
    """Keep the answers in a workbook that was sent back. The next `kit verify` applies them."""
    from kit.chain.config.chain_yml import read_chain
    from kit.chain.review.filled_in import read_sheet
    from kit.chain.review.keeping import keep

    declared = read_chain(chain)
    books = [read_sheet(sheet, declared) for sheet in sheets]
    found, added = sum(len(book.answers) for book in books), keep(declared.files["answers"], books)
    print(printable(f"Answers found: {found}. New, and kept in {declared.files['answers']}: {added.new}.{added}"))

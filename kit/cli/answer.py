"""kit answer"""

from pathlib import Path
from typing import Annotated

import typer

from kit.base.text import printable


def answer(
    sheets: Annotated[
        list[Path], typer.Argument(help="Answers that the page saved, report workbooks, or their sheets as CSV.")
    ],
    chain: Annotated[Path, typer.Option(help="The chain.yml that the report was made with.")] = Path("chain.yml"),
) -> None:
    """Keep the answers that were sent back. The next `kit verify` applies them."""
    from kit.chain.config.chain_yml import read_chain
    from kit.chain.review.filled_in import read_filled
    from kit.chain.review.keeping import keep

    declared = read_chain(chain)
    books = [book for sheet in sheets for book in read_filled(sheet, declared)]
    found, added = sum(len(book.answers) for book in books), keep(declared.files["answers"], books)
    print(printable(f"Answers found: {found}. New, and kept in {declared.files['answers']}: {added.new}.{added}"))

"""Blocks of figures in the README and the docs, which a command fills in and checks.

<!-- figures: headline -->
What templates/figures/headline.md makes of the board.
<!-- /figures -->
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from kit.base.errors import InputError
from kit.base.files import read_text
from kit.board import wording
from kit.board.frames import Board

# Code is matched first and left alone, so that a page can explain the blocks. A block never runs into the next.
_BLOCK = re.compile(
    r"(?P<code>```.*?```|`[^`\n]*`)"
    r"|<!-- figures: *(?P<name>\S*?) *-->(?P<rest>(?:(?!<!-- figures:).)*?<!-- /figures -->)?",
    re.DOTALL,
)


@cache
def _templates() -> Environment:
    loader = PackageLoader("kit.board", "templates/figures")
    templates = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    names = ("dollars", "duration", "interval", "listed", "percent", "rate", "shares")
    templates.globals |= {name: getattr(wording, name) for name in names}
    templates.filters["commas"] = "{:,.0f}".format
    return templates


def documents(workspace: Path) -> dict[str, str]:
    """The text of each document that has a block."""
    paths = [workspace / "README.md", *sorted(workspace.glob("docs/**/*.md"))]
    texts = {path.relative_to(workspace).as_posix(): read_text(path) for path in paths if path.is_file()}
    return {name: text for name, text in texts.items() if count(text)}


def count(text: str) -> int:
    return sum(not block["code"] for block in _BLOCK.finditer(text))


def filled(name: str, text: str, board: Board) -> str:
    def renewed(block: re.Match[str]) -> str:
        try:
            return _renewed(block, board)
        except InputError as error:
            raise error.at(name, _line(block)) from None

    return _BLOCK.sub(renewed, text)


def faults(text: str, board: Board) -> Iterator[str]:
    for block in _BLOCK.finditer(text):
        try:
            if _renewed(block, board) != block[0]:
                yield f"the figures `{block['name']}` at line {_line(block)} are not what the records give"
        except InputError as error:
            yield f"line {_line(block)}: {error}"


def _line(block: re.Match[str]) -> int:
    return block.string.count("\n", 0, block.start()) + 1


def _renewed(block: re.Match[str], board: Board) -> str:
    if block["code"]:
        return block["code"]
    name, known = block["name"], [each.removesuffix(".md") for each in _templates().list_templates()]
    if name not in known:
        raise InputError(f"the figures {name!r}", f"one of {', '.join(known)}")
    if not block["rest"]:
        raise InputError(f"the figures {name!r} with no end", "<!-- /figures --> after them")
    text = _templates().get_template(f"{name}.md").render(board=board).strip()
    return f"<!-- figures: {name} -->\n\n{text}\n\n<!-- /figures -->"

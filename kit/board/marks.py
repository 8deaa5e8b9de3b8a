"""Figures in the README and the docs, marked with their source so that a command can check and renew them.

<span title="corpus-reader right">62</span>         a field of a run's summary.json
<span title="corpus-reader right %">97%</span>      as a share of its weeks; `interval` gives Wilson's
<span title="data/census.json weeks">8,058</span>   a field of any JSON file; dots lead into it
<!-- headline --> ... <!-- /headline -->            the table of every arm
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kit.base.errors import InputError
from kit.base.files import read_text
from kit.base.json_text import json_text, parse_json
from kit.board.published import Board
from kit.board.show import NOT_MEASURED
from kit.board.wording import interval, percent

# Code is matched first and left alone, so that a page can explain the marks.
_MARK = re.compile(
    r"(?P<code>```.*?```|`[^`\n]*`)"
    r'|<span title="(?P<source>[^"]+)">(?P<figure>[^<]*)</span>'
    r"|<!-- headline -->(?P<table>.*?)<!-- /headline -->",
    re.DOTALL,
)


def documents(workspace: Path) -> dict[str, str]:
    """The text of each document that has a mark."""
    paths = [workspace / "README.md", *sorted(workspace.glob("docs/**/*.md"))]
    texts = {path.relative_to(workspace).as_posix(): read_text(path) for path in paths if path.is_file()}
    return {name: text for name, text in texts.items() if count(text)}


def count(text: str) -> int:
    return sum(not mark["code"] for mark in _MARK.finditer(text))


def brought_up_to_date(name: str, text: str, board: Board) -> str:
    def renewed(mark: re.Match[str]) -> str:
        try:
            return _renewed(mark, board)
        except InputError as error:
            raise InputError(f"a mark that cannot be filled in ({error})", "", name, _line(mark)) from None

    return _MARK.sub(renewed, text)


def _line(mark: re.Match[str]) -> int:
    return mark.string.count("\n", 0, mark.start()) + 1


def faults(text: str, board: Board) -> Iterator[str]:
    for mark in _MARK.finditer(text):
        line = _line(mark)
        try:
            if _renewed(mark, board) == mark[0]:
                continue
            if mark["source"]:
                yield f"line {line} says {mark['figure']}, and {mark['source']} is {_figure(mark['source'], board)}"
            else:
                yield f"the table at line {line} is not what the runs give"
        except InputError as error:
            yield f"line {line}: {error}"


def _renewed(mark: re.Match[str], board: Board) -> str:
    if mark["source"]:
        return f'<span title="{mark["source"]}">{_figure(mark["source"], board)}</span>'
    return mark["code"] or f"<!-- headline -->\n\n{_headline_table(board)}\n\n<!-- /headline -->"


def field_of(record: Any, field: str) -> Any:
    """None where there is no such field. A number picks from a list."""
    for step in field.split("."):
        if isinstance(record, list):
            record = {str(place): item for place, item in enumerate(record)}
        record = record.get(step) if isinstance(record, dict) else None
    return record


def _figure(mark: str, board: Board) -> str:
    source, field, form, *_ = [*mark.split(), "", ""]
    if source in board.unmeasured:
        return NOT_MEASURED
    if source not in board.runs and not source.endswith(".json"):
        raise InputError(f"the mark {mark!r}", "a run of the board or a JSON file, and then a field")
    path = board.workspace / source
    record = board.runs[source].summary if source in board.runs else parse_json(json_text(path), path)
    value = field_of(record, field)
    whole = field_of(record, re.sub(r"[^.]+$", "weeks", field)) or field_of(record, "weeks")
    if not isinstance(value, int | float | str) or (form and not (form in ("%", "interval") and whole)):
        raise InputError(f"the mark {mark!r}", f"a field of {source}, and after it % or interval if it counts weeks")
    if form and whole:
        return percent(int(value) / whole) if form == "%" else interval(int(value), whole)
    return value if isinstance(value, str) else f"{value:,}"


def _headline_table(board: Board) -> str:
    lines = ["| Weeks | Arm | Right | Referred | Wrong | Wrong, 95% interval |", "|---|---|--:|--:|--:|--:|"]
    arms = board.headline
    # Of the floors, only the strongest on each set.
    floors = arms[arms.kind == "floor"].sort_values("right", ascending=False, kind="stable").drop_duplicates("set")
    last = None
    for row in arms[~arms.kind.isin(["floor", "ceiling"]) | arms.run_id.isin(floors.run_id)].to_dict("records"):
        title, last = f"{row['set']} ({row['weeks']})" * (row["set"] != last), row["set"]
        counts = [row["right"], row["referred"], row["wrong"], interval(row["wrong"], row["weeks"])]
        lines.append(f"| {' | '.join(map(str, [title, row['name'], *counts]))} |")
    return "\n".join(lines)

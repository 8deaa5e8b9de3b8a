"""A frame as a table on a page, and as the CSV behind it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple
from urllib.parse import quote

import pandas as pd

from kit.base.text import spreadsheet_cell
from kit.board.show import Html, as_number, inline, page_link, shown, unmarked
from kit.board.wording import NOT_MEASURED, dollars, duration, percent
from kit.view.markup import as_text, render

_NUMERIC = re.compile(r"(under |over )?[-+$]?\d[\d,.]*(e-\d+|%| [a-zA-Zµ°×]{1,6}| of [\d,]+( \(.*\))?)?( to .*%)?")
_NAMES = ("not_counted", "slots_satisfied", "vocab_dates", "model_notes", "model_pack")  # not words with a gap


class _Unit(NamedTuple):
    heading: str
    show: Callable[[float], str]
    scale: int = 1


_UNITS = {
    "%": _Unit("%", percent, 100),
    "points": _Unit("percentage points", lambda share: f"{100 * share:+.1f} points", 100),
    "$": _Unit("US$", dollars),
    "s": _Unit("s", duration),
}


def table(
    frame: pd.DataFrame,
    title: str,
    *,
    units: Mapping[str, str] | None = None,
    prose: Iterable[str] = (),
    link: str = "",
    anchor: str = "",
    empty: str = "Not measured.",
    folded: bool = False,
) -> Html:
    """A table that can be downloaded as CSV. Cells are plain text, but for the `prose` columns, which are as in `say`.

    `units` gives columns their unit, which the CSV has in its heading: "%" or "points" for a share from 0 to 1, "$",
    "s", or any other word. The column `link` holds a page for each row's first cell to lead to, and the column
    `anchor` the name by which a link can lead to the row. Neither is shown.
    """
    if frame.empty:
        return Html(f'<p class="said"><strong>{as_text(title)}.</strong> {inline(empty)}</p>')
    links, anchors = (list(frame[name]) if name else [""] * len(frame) for name in (link, anchor))
    frame, prose = frame.drop(columns=[name for name in (link, anchor) if name]), set(prose)
    unit_of = {name: _unit(word) for name, word in (units or {}).items()}
    heads = [name if name in _NAMES else str(name).replace("_", " ") for name in frame.columns]
    columns = [[_cell(value, unit_of.get(name)) for value in frame[name]] for name in frame.columns]
    marked = [list(map(inline, cells)) if name in prose else cells for name, cells in zip(frame, columns, strict=True)]
    return Html(
        render(
            "kit.board",
            "table.html",
            title=title,
            heads=heads,
            numeric=[all(_NUMERIC.fullmatch(c) or c in (NOT_MEASURED, "") for c in cells) for cells in columns],
            rows=list(zip(zip(*marked, strict=True), map(page_link, links), anchors, strict=True)),
            csv=quote(_as_csv(frame, heads, unit_of, prose), safe=" ,:/()"),
            file=re.sub(r"\W+", "-", title.lower())[:60].strip("-"),
            folded=folded,
            unknown=NOT_MEASURED,
        )
    )


def _unit(word: str) -> _Unit:
    return _UNITS.get(word) or _Unit(word, lambda number: f"{shown(number)} {word}")


def _cell(value: Any, unit: _Unit | None) -> str:
    number = as_number(value)
    return unit.show(number) if unit and number is not None else shown(value)


def _as_csv(frame: pd.DataFrame, heads: list[str], units: Mapping[str, _Unit], prose: set[str]) -> str:
    def plain(value: Any, name: str) -> str:
        if (number := as_number(value)) is not None:
            return f"{number * (units[name].scale if name in units else 1):.10g}"
        return spreadsheet_cell(unmarked(shown(value)) if name in prose else shown(value))

    text = io.StringIO()
    text.write("\ufeff")  # without this mark, Excel takes UTF-8 for the machine's own code page
    writer = csv.writer(text, lineterminator="\n")
    named = zip(heads, frame.columns, strict=True)
    writer.writerow(spreadsheet_cell(f"{head} ({units[n].heading})" if n in units else head) for head, n in named)
    writer.writerows(map(plain, row, frame.columns) for row in frame.itertuples(index=False))
    return text.getvalue()

"""What a page shows besides charts: sentences, tables, key figures and quoted text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import pandas as pd
from markupsafe import Markup

from kit.base.text import spreadsheet_cell
from kit.view.markup import as_text, render

NOT_MEASURED = "not measured"
_NUMERIC = re.compile(r"[-+$]?\d[\d,.]*(e-\d+|%| [a-zA-Zµ]{1,3}| of [\d,]+( \(.*\))?)?( to \S+)?|no such rate")
# All the markup that a sentence may have. A link can only lead to another page of the board.
_INLINE = [
    (re.compile(r"(?<=\w)&#39;"), "’"),  # as Quarto sets the prose around it
    (re.compile(r"\*\*(.+?)\*\*"), r"<strong>\1</strong>"),
    (re.compile(r"&#96;(.+?)&#96;"), r"<code>\1</code>"),
    (re.compile(r"\[([^\]]+)\]\(((?:\.\./|graders/)?[\w-]+\.ipynb(?:#[\w%.-]+)?)\)"), r'<a href="\2">\1</a>'),
]


@dataclass(frozen=True, repr=False)
class Html:
    """A cell's output, the same in JupyterLab and on the site."""

    markup: str

    def _repr_html_(self) -> str:
        return str(self.markup)

    def __repr__(self) -> str:
        return "<HTML>"

    def __add__(self, other: "Html") -> "Html":
        return Html(f"{self.markup}{other.markup}")


def inline(text: str) -> Markup:
    """Our own sentence, with **bold**, `code` and links to pages. A note or a reply never goes through here."""
    html = str(as_text(text))
    for pattern, tag in _INLINE:
        html = pattern.sub(tag, html)
    return Markup(html)


def say(*sentences: str) -> Html:
    """A paragraph. Empty sentences are left out, so that one can hang on a condition."""
    return _paragraph("said", sentences)


def answer(*sentences: str, basis: str = "") -> Html:
    """A page's answer, in its first lines. `basis` says in small type what it was measured on."""
    return _paragraph("answer", sentences) + (_paragraph("basis", [basis]) if basis else Html(""))


def not_measured(why: str) -> Html:
    return _paragraph("unmeasured", ["**Not measured.**", why])


def _paragraph(kind: str, sentences: Iterable[str]) -> Html:
    return Html(f'<p class="{kind}">{inline(" ".join(filter(None, sentences)))}</p>')


def figures(*cards: tuple[object, str]) -> Html:
    """A row of key figures, each a value and what it counts."""
    return Html(render("kit.board", "figures.html", cards=[(_cell(value), inline(label)) for value, label in cards]))


def tiles(*steps: tuple[str, str, object, str]) -> Html:
    """Links to pages. Each is a notebook's name, the step's name, its one figure and what that counts."""
    return Html(
        render("kit.board", "tiles.html", tiles=[(*step[:2], _cell(step[2]), inline(step[3])) for step in steps])
    )


def stations(*steps: tuple[str, str, str]) -> Html:
    """Boxes joined by arrows. Each is a station's name, its job and what it made of one week."""
    return Html(render("kit.board", "stations.html", stations=steps))


def quoted(text: str, title: str, *, folded: bool = False) -> Html:
    """A prompt, a reply or a note, character for character."""
    return Html(render("kit.board", "quoted.html", text=text, title=title, folded=folded))


def fold(title: str, content: Html) -> Html:
    """Anything above, behind a line that opens it."""
    return Html(f'<details class="more"><summary>{as_text(title)}</summary>{content.markup}</details>')


def table(
    frame: pd.DataFrame,
    title: str,
    *,
    formats: Mapping[str, str | Callable[[Any], str]] | None = None,
    prose: Iterable[str] = (),
    empty: str = "None.",
    folded: bool = False,
) -> Html:
    """A table whose CSV holds the values before `formats`. Cells are plain text, but for the `prose` columns."""
    if frame.empty:
        return say(f"**{title}.**", empty)
    formats, prose = formats or {}, set(prose)
    columns = [[_cell(value, formats.get(name)) for value in frame[name]] for name in frame.columns]
    numeric = [all(_NUMERIC.fullmatch(c) or c in (NOT_MEASURED, "") for c in cells) for cells in columns]
    marked = [list(map(inline, cells)) if name in prose else cells for name, cells in zip(frame, columns, strict=True)]
    return Html(
        render(
            "kit.board",
            "table.html",
            title=title,
            heads=[name if name in _FIELDS else str(name).replace("_", " ") for name in frame.columns],
            numeric=numeric,
            rows=list(zip(*marked, strict=True)),
            csv=quote(_as_csv(frame), safe=" ,:/()"),
            file=re.sub(r"\W+", "-", title.lower())[:60].strip("-"),
            folded=folded,
            unknown=NOT_MEASURED,
        )
    )


_FIELDS = ("not_counted", "slots_satisfied", "vocab_dates", "model_notes", "model_pack")  # names, not words


def _cell(value: Any, form: str | Callable[[Any], str] | None = None) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value)) or "none"
    if pd.isna(value):
        return NOT_MEASURED
    if form:
        return form(value) if callable(form) else form.format(value)
    if pd.api.types.is_bool(value):
        return "yes" if value else "no"
    if pd.api.types.is_number(value):
        number = _as_float(value)
        return f"{number:,.0f}" if number.is_integer() or abs(number) >= 100 else f"{number:.3g}"
    return str(value)


def _as_float(number: Any) -> float:
    return float(number)


def _as_csv(frame: pd.DataFrame) -> str:
    def plain(value: Any) -> str:
        if pd.api.types.is_number(value) and not pd.api.types.is_bool(value) and not pd.isna(value):
            return f"{_as_float(value):.10g}"
        return spreadsheet_cell(_cell(value))

    text = io.StringIO()
    rows: list[Iterable[Any]] = [frame.columns, *frame.itertuples(index=False)]
    csv.writer(text, lineterminator="\n").writerows(map(plain, row) for row in rows)
    return text.getvalue()


def rows(columns: str, *values: tuple[Any, ...]) -> pd.DataFrame:
    """A small frame written out by hand: the columns' names with commas between them, then the rows."""
    return pd.DataFrame(list(values), columns=columns.split(", "), dtype=object)

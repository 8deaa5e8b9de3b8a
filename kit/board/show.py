"""What a page shows besides charts and tables: sentences, key figures and quoted text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import pandas as pd
from markupsafe import Markup

from kit.board.wording import NOT_MEASURED
from kit.view.markup import as_text, render

# A link can only lead to another page of the board.
_PAGE = r"(?:\.\./|graders/)?[\w-]+\.ipynb(?:#[\w%.=&;~+-]+)?"
_MARKS = {
    r"\*\*(.+?)\*\*": r"<strong>\1</strong>",
    r"(?:`|&#96;)(.+?)(?:`|&#96;)": r"<code>\1</code>",
    rf"\[([^\]]+)\]\(({_PAGE})\)": r'<a href="\2">\1</a>',
}


@dataclass(frozen=True, repr=False)
class Html:
    """A cell's output, the same in JupyterLab and on the site. Two can be added, to show one under the other."""

    markup: str

    def _repr_html_(self) -> str:
        return str(self.markup)

    def __repr__(self) -> str:
        return "<HTML>"

    def __add__(self, other: "Html") -> "Html":
        return Html(f"{self.markup}{other.markup}")


def inline(text: str) -> Markup:
    """Our own sentence, with **bold**, `code` and links to pages. A note or a reply never goes through here."""
    html = re.sub(r"(?<=\w)&#39;", "’", str(as_text(text)))  # as Quarto sets the prose around it
    for mark, tag in _MARKS.items():
        html = re.sub(mark, tag, html)
    return Markup(html)


def unmarked(text: str) -> str:
    for mark in _MARKS:
        text = re.sub(mark, r"\1", text)
    return text


def page_link(link: object) -> str:
    """Empty unless it leads to a page of the board."""
    return link if isinstance(link, str) and re.fullmatch(_PAGE, link) else ""


def shown(value: Any) -> str:
    """Any value as a cell or a key figure has it."""
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value)) or "none"
    if pd.isna(value):
        return NOT_MEASURED
    if pd.api.types.is_bool(value):
        return "yes" if value else "no"
    if (number := as_number(value)) is None:
        return str(value)
    return f"{number:,.0f}" if number.is_integer() or abs(number) >= 100 else f"{number:.3g}"


def as_number(value: Any) -> float | None:
    is_number: bool = pd.api.types.is_number(value) and not pd.api.types.is_bool(value) and not pd.isna(value)
    return float(value) if is_number else None


def say(*sentences: str, otherwise: str = "") -> Html:
    """A paragraph, with **bold**, `code` and links to pages. With no sentence it says "Not measured" and `otherwise`.

    A note or a reply belongs in `quoted` or `table`, where such marks have no effect.
    """
    return _paragraph("said", sentences) if any(sentences) or not otherwise else not_measured(otherwise)


def answer(*sentences: str, basis: str = "", otherwise: str = "") -> Html:
    """A page's answer, as `say` but in large type. `basis` says in small type what it was measured on."""
    if not any(sentences):
        return not_measured(otherwise)
    return _paragraph("answer", sentences) + _paragraph("basis", [basis])


def not_measured(why: str) -> Html:
    return _paragraph("unmeasured", ["**Not measured.**", why])


def _paragraph(kind: str, sentences: Iterable[str]) -> Html:
    text = " ".join(filter(None, sentences))
    return Html(f'<p class="{kind}">{inline(text)}</p>' if text else "")


def figures(*cards: tuple[Any, ...]) -> Html:
    """A row of key figures. Each is a value, what it counts and, if it has one, the link to its receipt."""
    rows = [(shown(value), inline(label), page_link(next(iter(link), ""))) for value, label, *link in cards]
    return Html(render("kit.board", "figures.html", cards=rows))


def tiles(*steps: tuple[Any, ...]) -> Html:
    """Links to pages. Each is a notebook's name, such as "06-evals", and then a key figure as `figures` takes it."""
    rows = [
        (page_link(f"{page}.ipynb"), _title(page), shown(value), inline(label), page_link(next(iter(link), "")))
        for page, value, label, *link in steps
    ]
    return Html(render("kit.board", "tiles.html", tiles=rows))


def _title(page: str) -> str:
    number, _, rest = page.partition("-")
    words = (rest if number.isdecimal() else page).replace("-", " ").capitalize()
    return f"{int(number)}. {words}" if number.isdecimal() else words


def stations(*steps: tuple[str, str, str]) -> Html:
    """Boxes joined by arrows. Each is a station's name, its job and what it made of one week."""
    return Html(render("kit.board", "stations.html", stations=steps))


def quoted(text: str, title: str, *, folded: bool = False) -> Html:
    """A prompt, a reply or a note, character for character."""
    return Html(render("kit.board", "quoted.html", text=text, title=title, folded=folded))

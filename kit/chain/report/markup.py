"""The page's templates, and data that is carried inside it."""

import json
from collections.abc import Callable
from datetime import date
from functools import cache, lru_cache
from urllib.parse import quote

from jinja2 import Environment
from markupsafe import Markup

from kit.view.markup import templates


def embedded(data: object) -> Markup:
    """JSON that can stand in a script element or between single quotes, and end neither."""
    text = json.dumps(data, separators=(",", ":"))
    return Markup(text.replace("<", r"\u003c").replace("&", r"\u0026").replace("'", r"\u0027"))


@lru_cache(2**10)
def week_in_words(start: str) -> str:
    day = date.fromisoformat(start)
    return f"week of {day.day} {day:%b %Y}"


@cache
def page_templates() -> Environment:
    found = templates("kit.chain.report")
    found.filters |= {
        "embedded": embedded,
        "in_words": week_in_words,
        "in_link": lambda text: quote(text, "", errors="replace"),
    }
    return found


@cache
def macro(name: str) -> Callable[..., str]:
    found: Callable[..., str] = getattr(page_templates().get_template("parts.html").module, name)
    return found

"""HTML templates in which a user's text can only ever be text."""

from functools import cache, lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from kit.base.text import printable

# Quarto looks for shortcodes and code fences even inside raw HTML.
_INERT = str.maketrans({"{": "&#123;", "`": "&#96;", "$": "&#36;", "\n": "&#10;"})


def as_text(value: object) -> Markup:
    """Text that HTML, Markdown and Quarto all leave alone. Markup that a template made passes through."""
    if isinstance(value, Markup):
        return value
    return _inert(str(value))


@lru_cache(2**12)
def _inert(text: str) -> Markup:
    return Markup(str(escape(printable(text))).translate(_INERT))


@cache
def templates(package: str, folder: str = "templates") -> Environment:
    return Environment(
        loader=PackageLoader(package, folder),
        autoescape=True,
        finalize=as_text,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render(package: str, template: str, **values: Any) -> Markup:
    """One of a package's templates, with its indentation dropped."""
    lines = templates(package).get_template(template).render(values, zip=zip).split("\n")
    return Markup("".join(line.lstrip(" ") for line in lines))

"""Matching a name as someone typed it to the name as it was declared."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property
from itertools import groupby

WHOLE_CHAIN = "all"
_BETWEEN_WORDS = re.compile(r"[\W_]+")
_DASHES = str.maketrans({**dict.fromkeys("‐‑‒–—−", "-"), **dict.fromkeys("\ufeff\u200b\u200e\u200f")})


def tidy(text: str) -> str:
    """Plain dashes and single spaces."""
    return " ".join((text if text.isascii() else unicodedata.normalize("NFC", text).translate(_DASHES)).split())


def loose(text: str) -> str:
    """A name without its case, accents and punctuation."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", tidy(text)) if not unicodedata.combining(c))
    return _BETWEEN_WORDS.sub(" ", bare.casefold()).strip()


def _looser(text: str) -> str:
    """Also without the zeros that a spreadsheet drops or adds, and with ST1 as ST-1."""
    parts = re.findall(r"\d+|[^\d ]+", loose(re.sub(r"^(\d+)\.0$", r"\1", text.strip())))
    return " ".join(part.lstrip("0") or "0" for part in parts)


def nearest(name: str, valid: Iterable[str]) -> str:
    """What to say was expected: the closest valid name, or else a few of them."""
    by_key = {each.casefold(): each for each in valid}
    if close := get_close_matches(name.casefold()[:80], list(by_key)[:5000], 1):
        return f"{by_key[close[0]]!r}, the nearest valid name"
    listed = list(by_key.values())
    return f"one of {', '.join(listed[:12])}{', ...' if len(listed) > 12 else ''}" if listed else "none"


def names_whole_chain(text: str) -> bool:
    return text.strip() == "*" or loose(text) in (WHOLE_CHAIN, "all stores", "chain")


class Names:
    """Declared names and their aliases. A spelling that could be either of two names matches neither."""

    def __init__(self, names: Iterable[str], aliases: Iterable[tuple[str, str]] = ()) -> None:
        self.declared = {name: name for name in names}
        self._spellings = [*self.declared.items(), *aliases]

    @classmethod
    def of_all(cls, several: Iterable["Names"]) -> "Names":
        spellings = [spelling for names in several for spelling in names._spellings]
        return cls((name for _, name in spellings), spellings)

    def knows(self, text: str) -> bool:
        """Whether the text spells any name, even one of two."""
        return any(key(text) in index for key, index in zip((tidy, loose, _looser), self._indexes, strict=True))

    def find(self, text: str) -> str | None:
        if text in self.declared:
            return text
        if not self._spellings:
            return None
        for key, index in zip((tidy, loose, _looser), self._indexes, strict=True):
            if found := index.get(key(text)):
                return next(iter(found)) if len(found) == 1 else None
        return None

    @cached_property
    def _indexes(self) -> list[dict[str, set[str]]]:
        indexes: list[dict[str, set[str]]] = [{}, {}, {}]
        for spelling, name in self._spellings:
            for key, index in zip((tidy, loose, _looser), indexes, strict=True):
                if keyed := key(spelling):
                    index.setdefault(keyed, set()).add(name)
        return indexes


def id_order(entry_id: str) -> tuple[tuple[int, str], ...]:
    """Sorts E9 before E10."""
    parts = ("".join(run) for _, run in groupby(entry_id, str.isdigit))
    return tuple((len(p.lstrip("0")), p.lstrip("0")) if p.isdigit() else (-1, p) for p in parts)


def id_sort_key(name: str) -> str:
    """Sorts ST-9 before ST-10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name)

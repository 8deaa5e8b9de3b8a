"""The reader's words, from data files that a brand can extend, and its mending of typos."""

import re
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from kit.base.errors import InputError
from kit.base.files import shipped
from kit.base.yaml_text import read_yaml

WORD = re.compile(r"(?<![\w'])[a-z]+(?:'(?!s\b)[a-z]+)?(?!\w)")
_SECTIONS = ("equipment", "families", "dayparts", "telling", "spellings")
_HOURS = re.compile(r"first|second|middle|last|\d\d:\d\d-\d\d:\d\d")


@dataclass(frozen=True, eq=False)
class Vocabulary:
    sorts: tuple[tuple[str, tuple[str, ...]], ...]  # family, names
    families: dict[str, list[str]]
    dayparts: dict[str, list[str]]
    telling: dict[str, list[str]]
    spellings: dict[str, str]

    @cached_property
    def words(self) -> frozenset[str]:
        groups = [*(names for _, names in self.sorts), *self.families.values(), *self.dayparts.values()]
        return frozenset(word for names in groups for name in names for word in name.split())


@cache
def load_vocabulary(extra: Path | None = None) -> Vocabulary:
    merged: dict[str, dict[str, list[Any]]] = {section: {} for section in _SECTIONS}
    for path in filter(None, [shipped("data/reader/vocabulary.yml"), extra]):
        for section, key, items in _items(path):
            merged[section].setdefault(key, []).extend(items)
    return Vocabulary(
        tuple((family, tuple(names)) for family, rows in merged["equipment"].items() for names in rows),
        merged["families"],
        merged["dayparts"],
        merged["telling"],
        {other: word for word, others in merged["spellings"].items() for other in others},
    )


def _items(path: Path) -> list[tuple[str, str, list[Any]]]:
    data, found = read_yaml(path) or {}, []
    if not isinstance(data, dict) or any(s not in _SECTIONS or not isinstance(v, dict) for s, v in data.items()):
        raise InputError("other keys", f"a mapping under any of {', '.join(_SECTIONS)}", str(path))
    for section, keyed in data.items():
        for key, items in keyed.items():
            rows = items if section == "equipment" and isinstance(items, list) else [items]
            if not all(isinstance(row, list) and all(isinstance(w, str) and w.strip() for w in row) for row in rows):
                shape = "a list of lists of names" if section == "equipment" else "a list of words"
                raise InputError(f"something else under {section}.{key}", shape, str(path))
            if section == "dayparts" and not _HOURS.fullmatch(key):
                raise InputError(
                    f"dayparts.{key}", "first, second, middle, last or hours such as 05:00-10:30", str(path)
                )
            rows = [[word.lower().replace("-", " ") for word in row] for row in rows]
            found.append((section, key.lower(), rows if section == "equipment" else rows[0]))
    return found


@cache
def known_words() -> frozenset[str]:
    """Those of the training notes, and the encoder's whole words, which are the common ones of both languages."""
    taught, pieces = (
        shipped(f"data/reader/{name}.txt").read_text(encoding="utf-8").split() for name in ("words", "pieces")
    )
    return frozenset([*taught, *(piece[1:] for piece in pieces if piece.startswith("▁"))])


@lru_cache(20_000)
def mended(word: str, names: frozenset[str]) -> str:
    """An unknown word as the name that is one slip away from it."""
    if len(word) < 5 or word in names or word in known_words() or "'" in word:
        return word
    found = process.extractOne(word, sorted(names), scorer=OSA.distance, score_cutoff=1)
    return str(found[0]) if found else word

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
_SECTIONS = ("equipment", "families", "dayparts", "spellings")
_HOURS = re.compile(r"first|middle|last|\d\d:\d\d-\d\d:\d\d")


@dataclass(frozen=True, eq=False)
class Vocabulary:
    sorts: tuple[tuple[str, tuple[str, ...]], ...]  # family, names
    families: dict[str, list[str]]
    dayparts: dict[str, list[str]]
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
                raise InputError(f"dayparts.{key}", "first, middle, last or hours such as 05:00-10:30", str(path))
            rows = [[word.lower().replace("-", " ") for word in row] for row in rows]
            found.append((section, key.lower(), rows if section == "equipment" else rows[0]))
    return found


@cache
def common_words() -> dict[str, None]:
    """The English of the training notes, most frequent first."""
    return dict.fromkeys(shipped("data/reader/words.txt").read_text(encoding="utf-8").split())


@cache
def _known_words() -> frozenset[str]:
    return frozenset([*common_words(), *shipped("data/reader/pieces.txt").read_text(encoding="utf-8").split()])


@lru_cache(20_000)
def mended(word: str, names: frozenset[str]) -> str:
    """An unknown word as the name, or else the common word, that is one slip away from it."""
    if len(word) < 5 or word in names or word in _known_words() or "'" in word:
        return word
    for choices in (sorted(names), _same_start(word[0])):
        if found := process.extractOne(word, choices, scorer=OSA.distance, score_cutoff=1):
            return str(found[0])
    return word


@cache
def _same_start(letter: str) -> list[str]:
    return [word for word in common_words() if word[0] == letter and len(word) > 3]

"""A corpus: a folder of packs or an export, with a key, a store register and a description where it has them."""

import hashlib
import time
from collections import Counter
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from kit.base.errors import InputError
from kit.base.json_text import Row, digest, read_json
from kit.base.text import some
from kit.grading.exports import StoreOfExport, read_export
from kit.grading.keys import key_path, read_key, row_for_a_pack, row_for_an_export
from kit.grading.published_sets import built
from kit.packs.parser import pack_name, pack_paths, read_pack
from kit.packs.register import Register, read_register
from kit.rules.week import StoreWeek

CHAIN = "chain.yml"


class Case(NamedTuple):
    """A week and its row of the key. Only `week` is ever given to an arm. A week of an export has its `store`."""

    file: str
    week: StoreWeek | None
    key: Row | None
    error: InputError | None = None
    parse_seconds: float = 0.0
    store: StoreOfExport | None = None


@dataclass(frozen=True)
class Corpus:
    folder: Path
    about: Row
    cases: tuple[Case, ...]
    packs_hash: str
    key_hash: str | None

    @property
    def is_export(self) -> bool:
        return (self.folder / CHAIN).exists()

    def sampled(self, size: int | None, seed: int | None) -> "Corpus":
        """The weeks that the seed ranks first, in the corpus's order. So a smaller sample lies inside a larger one."""
        if size is None and seed is None:
            return self
        if type(size) is not int or type(seed) is not int:
            raise InputError("a sample or a seed alone, or not a whole number", "both, as in --sample 60 --seed 1")
        if not 0 < size <= len(self.cases):
            raise InputError(f"a sample of {size}", f"1 to {len(self.cases)} weeks", str(self.folder))
        drawn = set(sorted((case.file for case in self.cases), key=lambda file: digest([seed, file]))[:size])
        about = {
            "name": f"{self.about['name']}-{size}",
            "title": f"{self.about['title']}, a sample of {size} by seed {seed}",
            "sample": {"size": size, "seed": seed},
        }
        return replace(self, about=self.about | about, cases=tuple(case for case in self.cases if case.file in drawn))


def load_corpus(folder: Path) -> Corpus:
    stores, keyed = built(folder) / "stores.json", key_path(folder)
    register = read_register(stores) if stores.exists() else None
    if (folder / CHAIN).exists():
        return _export(folder, register, keyed)
    packs = folder / "packs" if (folder / "packs").is_dir() else folder
    paths = pack_paths([packs])
    if not packs.is_dir() or paths == [packs]:
        raise InputError("no packs", "a corpus: a folder with packs/*.txt, *.txt or chain.yml", str(folder))
    cases = [_read_case(path, register) for path in paths]
    if twice := [file for file, count in Counter(case.file for case in cases).items() if count > 1]:
        raise InputError(f"more than one pack with FILE {some(twice)}", "each once", str(folder))
    key = read_key(keyed, row_for_a_pack) if keyed else None
    if key is not None:
        if missing := [case.file for case in cases if case.file not in key]:
            raise InputError(f"no row for {some(missing)}", "one for each pack", str(keyed))
        if strays := sorted(key.keys() - {case.file for case in cases}):
            raise InputError(f"no pack for {some(strays)}", "one for each row", str(keyed))
    else:  # results that people will act on; a keyed corpus may try one week under several notes
        _refuse_repeats([case.week for case in cases if case.week], folder)
    texts = [case.week.text if case.week else case.file for case in cases]
    return Corpus(
        folder,
        _about(folder),
        tuple(case._replace(key=key[case.file]) if key else case for case in cases),
        digest([texts, sorted((register or {}).items())]),
        digest(key) if key else None,
    )


def _export(folder: Path, register: Register | None, keyed: Path | None) -> Corpus:
    """The key's weeks, which the export is taken to cover whole. With no key, all of its weeks."""
    key = read_key(keyed, row_for_an_export) if keyed else None
    if key == {}:
        raise InputError("an empty key", "a row for each week to be graded", str(keyed))
    started, starts = time.perf_counter(), sorted(date.fromisoformat(row["week_start"]) for row in (key or {}).values())
    stores, files = read_export(folder / CHAIN, register, starts[:1] + starts[-1:])
    weeks = [(each, store) for store in stores for each in store.weeks if each.wanted]
    weeks = [(each, store) for each, store in weeks if not key or each.week.file in key]
    if strays := sorted((key or {}).keys() - {each.week.file for each, _ in weeks}):
        raise InputError(f"no week for {some(strays)}", "a store of chain.yml, and its week's first day", str(keyed))
    seconds = (time.perf_counter() - started) / max(len(weeks), 1)
    cases = (
        Case(each.week.file, store.shown(each), key[each.week.file] if key else None, each.error, seconds, store)
        for each, store in weeks
    )
    content = digest(
        [[hashlib.sha256(path.read_bytes()).hexdigest() for path in files], sorted((register or {}).items())]
    )
    return Corpus(folder, _about(folder), tuple(cases), content, digest(key) if key else None)


def _refuse_repeats(weeks: list[StoreWeek], folder: Path) -> None:
    first: dict[object, StoreWeek] = {}
    for week in weeks:
        if (other := first.setdefault((week.store.upper(), week.start), week)) is not week:
            found = f"the week of {week.start} at {week.store} twice ({other.file}, {week.file})"
            raise InputError(found, "each store-week once", str(folder))


def _read_case(path: Path, register: Register | None) -> Case:
    started = time.perf_counter()
    try:
        week = read_pack(path, register)
    except InputError as error:
        # Records name a pack by its file name, so that they are the same wherever the corpus is kept.
        name = pack_name(path)
        located = error.at(path.name)
        return Case(path.name if name == str(path) else name, None, None, located)
    return Case(path.name if week.file == str(path) else week.file, week, None, None, time.perf_counter() - started)


def _about(folder: Path) -> Row:
    name = folder.resolve().name
    about: Row = {"name": name, "title": name, "kind": None, "style": None, "round": None}
    path = folder / "about.json"
    given = read_json(path) if path.exists() else {}
    return {field: given.get(field, default) for field, default in about.items()}

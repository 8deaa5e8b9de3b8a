"""A corpus: a folder of packs, with a key, a store register and a description where it has them."""

import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from kit.base.errors import InputError
from kit.base.json_text import Row, digest, json_rows, read_json
from kit.base.text import some
from kit.grading.published_sets import built
from kit.packs.parser import pack_name, pack_paths, read_pack
from kit.packs.register import Register, read_register
from kit.rules.findings import SIX_FIELDS
from kit.rules.standard import VERDICTS
from kit.rules.week import StoreWeek

_SHAPES = dict(zip(SIX_FIELDS, (list, list, list, int, list, str), strict=True))


class Case(NamedTuple):
    """A week and its row of the key. Only `week` is ever given to an arm."""

    file: str
    week: StoreWeek | None
    key: Row | None
    error: InputError | None = None
    parse_seconds: float = 0.0


@dataclass(frozen=True)
class Corpus:
    folder: Path
    about: Row
    cases: tuple[Case, ...]
    packs_hash: str
    key_hash: str | None


def load_corpus(folder: Path) -> Corpus:
    packs = folder / "packs" if (built(folder) / "packs").is_dir() else folder
    paths = pack_paths([packs])
    if not packs.is_dir() or paths == [packs]:
        raise InputError("no packs", "a corpus: a folder with packs/*.txt or *.txt", str(folder))
    stores = folder / "stores.json"
    register = read_register(stores) if stores.exists() else None
    cases = [_read_case(path, register) for path in paths]
    if twice := [file for file, count in Counter(case.file for case in cases).items() if count > 1]:
        raise InputError(f"more than one pack with FILE {some(twice)}", "each once", str(folder))
    key = _read_key(folder, [case.file for case in cases])
    if key is None:  # results that people will act on; a keyed corpus may try one week under several notes
        _refuse_repeats([case.week for case in cases if case.week], folder)
    texts = [case.week.text if case.week else case.file for case in cases]
    return Corpus(
        folder,
        _about(folder),
        tuple(case._replace(key=key[case.file]) if key else case for case in cases),
        digest([texts, sorted((register or {}).items())]),
        digest(key) if key else None,
    )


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


def _read_key(folder: Path, files: list[str]) -> dict[str, Row] | None:
    path = next((p for p in (folder / "key.jsonl", folder / "expected.jsonl") if p.exists()), None)
    if path is None:
        return None
    key: dict[str, Row] = {}
    for number, row in json_rows(path):
        if isinstance(row, InputError):
            raise row
        if isinstance(row, dict) and type(slots := row.get("slots_satisfied")) is float and slots.is_integer():
            row["slots_satisfied"] = int(slots)  # as pandas writes a column that has gaps
        if fault := _fault_in(row):
            raise InputError("a key row that cannot be used", fault, str(path), number)
        if key.setdefault(row["file"], {"status": "decided"} | row) != {"status": "decided"} | row:
            raise InputError(f"a second row for {row['file']}", "one row a pack", str(path), number)
    if missing := [file for file in files if file not in key]:
        raise InputError(f"no row for {some(missing)}", "one for each pack", str(path))
    if strays := sorted(key.keys() - set(files)):
        raise InputError(f"no pack for {some(strays)}", "one for each row", str(path))
    return key


def _fault_in(row: Any) -> str | None:
    if not isinstance(row, dict) or not isinstance(row.get("file"), str):
        return "an object with the pack's FILE value as `file`"
    if any(not isinstance(row.get(name), str | None) for name in ("case", "family")):
        return "`case` and `family` as text"
    status = row.get("status", "decided")
    if status != "decided":
        return None if status == "needs_review" else "`status` decided or needs_review"
    for name, shape in _SHAPES.items():
        if type(row.get(name)) is not shape:
            return f"`{name}` as {shape.__name__}"
    return None if row["verdict"] in VERDICTS else f"a verdict among {', '.join(VERDICTS)}"


def _about(folder: Path) -> Row:
    name = folder.resolve().name
    about: Row = {"name": name, "title": name, "kind": None, "style": None, "round": None}
    path = folder / "about.json"
    given = read_json(path) if path.exists() else {}
    return {field: given.get(field, default) for field, default in about.items()}

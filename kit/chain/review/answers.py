"""What people have answered, kept by store, week and the text that they were asked about.

The file has one JSON object to a line and only grows: the latest answer to a question is the one that holds.
"""

import json
import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import Any, NamedTuple

from kit.base import limits
from kit.base.dates import read_clock
from kit.base.errors import InputError
from kit.base.files import read_text, replacing
from kit.base.names import WHOLE_CHAIN
from kit.chain.review.fact_table import FAST, SLOW, SPANNING, WHAT, Stated
from kit.chain.review.questions import CHAIN_ROW, ROW, SAME_WORDS, text_key

FORMAT = 1
KIND_AND_KEY = re.compile("[a-z_]+/[0-9a-f]{16}")
NO_EFFECT, SUGGESTED, STANDS, COUNTS, KEEP = "no effect", "as suggested", "stands", "counts", "keep"
LEAVE_OUT, READS, CONFIRMED, WRONG, WITHDRAW = "leave out", "reads", "confirmed", "wrong", "withdraw"
NEVER_AN_EFFECT = "no effect anywhere"
WORDS = (
    NO_EFFECT,
    NEVER_AN_EFFECT,
    SUGGESTED,
    *WHAT,
    STANDS,
    COUNTS,
    KEEP,
    LEAVE_OUT,
    READS,
    CONFIRMED,
    WRONG,
    WITHDRAW,
)


class Kept(NamedTuple):
    """`key` is the text_key of what was asked about, `about` its words, and `sheet` the text_key of the workbook."""

    store: str
    week: date | None
    kind: str
    key: str
    about: str
    said: tuple[Stated, ...]
    sheet: str = ""

    def as_line(self) -> str:
        said = [
            {"answer": each.answer, "what": each.what, "from": each.ends[0] or None, "to": each.ends[1] or None}
            for each in self.said
        ]
        fields = {"format": FORMAT, **self._asdict(), "said": said}
        return json.dumps(fields, default=str, ensure_ascii=False) + "\n"


def scope(store: str, week: date | None, kind: str) -> tuple[str, date | None]:
    """A row that cannot be placed is asked about once, not for each week that it holds up. So are the same words."""
    return (WHOLE_CHAIN, None) if kind in (CHAIN_ROW, SAME_WORDS) else (store, None if kind == ROW else week)


class Answers:
    def __init__(self, history: Iterable[Kept] = ()) -> None:
        self.history = list(history)
        latest = {kept[:4]: kept for kept in self.history}
        self._current = {key: kept for key, kept in latest.items() if kept.said[0].answer != WITHDRAW}
        self.by_store: dict[str, list[Kept]] = {}
        for kept in self._current.values():
            self.by_store.setdefault(kept.store, []).append(kept)

    def to(self, store: str, week: date | None, kind: str, subject: str) -> tuple[Stated, ...]:
        """A store's own answer, or else the one given for every store."""
        if not self._current:
            return ()
        store, week = scope(store, week, kind)
        key = week, kind, text_key(subject)
        kept = self._current.get((store, *key)) or self._current.get((WHOLE_CHAIN, *key))
        return kept.said if kept else ()

    def of(self, store: str) -> list[Kept]:
        own = self.by_store.get(store, [])
        return [
            *own,
            *(kept for kept in self.by_store.get(WHOLE_CHAIN, ()) if (store, *kept[1:4]) not in self._current),
        ]


def read_answers(path: Path) -> Answers:
    if not path.exists():
        return Answers()
    history = []
    for number, line in enumerate(read_text(path, limits.MAX_TABLE_BYTES).split("\n"), 1):
        try:
            history += [_kept(json.loads(line))] if line.strip() else []
        except InputError as error:
            raise error.at(str(path), number) from None
        except (ValueError, KeyError, TypeError, RecursionError):
            raise InputError(
                "a line that is no kept answer", "one as `kit answer` writes it", str(path), number
            ) from None
    return Answers(history)


def _kept(data: dict[str, Any]) -> Kept:
    def day(text: str | None) -> date | None:
        return None if text is None else datetime.fromisoformat(text).date()

    def stated(each: dict[str, Any]) -> Stated:
        times = (read_clock(text[11:]) if text and text[11:] else None for text in (each["from"], each["to"]))
        return Stated(each["answer"], str(each["what"]), day(each["from"]), day(each["to"]), *times)

    if data["format"] != FORMAT:
        raise InputError(
            f"answers of format {data['format']!r}", f"format {FORMAT}; a newer one needs a newer storeweek"
        )
    said = tuple(map(stated, data["said"]))
    for each in said:
        dated = each.answer not in SPANNING or (each.first and each.last)
        if each.answer not in WORDS or not dated or (each.answer in (FAST, SLOW) and not each.what.isdecimal()):
            raise ValueError
    if not said:
        raise ValueError
    kind, key, about, sheet = (str(data[name]) for name in ("kind", "key", "about", "sheet"))
    if not KIND_AND_KEY.fullmatch(f"{kind}/{key}"):  # it would answer nothing, in silence
        raise ValueError
    return Kept(str(data["store"]), day(data["week"]), kind, key, about, said, sheet)


def keep(path: Path, new: Sequence[Kept]) -> int:
    """Adds the answers that are not there yet, and returns how many. Nothing already kept is changed."""
    if not new:
        return 0
    from filelock import FileLock

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f".{path.name}.lock")):
        # A sheet that is handed in twice must not undo an answer that was given in between.
        seen = set(read_answers(path).history)
        lines = [kept.as_line() for kept in new if kept not in seen]
        before = read_text(path, limits.MAX_TABLE_BYTES) if path.exists() else ""
        if lines:
            with replacing(path) as scratch:
                scratch.write_text(before + ("" if before[-1:] in "\n" else "\n") + "".join(lines), "utf-8", "replace")
    return len(lines)

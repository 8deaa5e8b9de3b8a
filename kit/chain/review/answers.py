"""What people have answered, kept by store, week and the text that they were asked about.

The file has one JSON object to a line and only grows. The latest answer holds, unless it disputes another.
"""

import json
import re
from collections.abc import Iterable
from datetime import date, datetime
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from kit.base import limits
from kit.base.dates import read_clock
from kit.base.errors import InputError
from kit.base.files import read_text
from kit.base.names import WHOLE_CHAIN
from kit.chain.review.fact_table import FAST, SLOW, SPANNING, WHAT, Statement
from kit.chain.review.questions import AUDIT, CHAIN_ROW, ROW, SAME_WORDS, text_key

FORMAT = 2
KEY_FORMAT = 1  # of a workbook's keys
KIND_AND_KEY = re.compile("[a-z_]+/[0-9a-f]{16}")
NO_EFFECT, SUGGESTED, STANDS, COUNTS, KEEP = "no effect", "as suggested", "stands", "counts", "keep"
LEAVE_OUT, READS, CONFIRMED, WRONG, WITHDRAW = "leave out", "reads", "confirmed", "wrong", "withdraw"
NEVER_AN_EFFECT, STORE_IS, TIME_IS = "no effect anywhere", "store is", "time is"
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
    STORE_IS,
    TIME_IS,
    CONFIRMED,
    WRONG,
    WITHDRAW,
)


class Kept(NamedTuple):
    """`key` is the text_key of what was asked about, `about` its words, and `sheet` a mark of its source.

    `at` is when it was kept. `by` and `why` are as they were typed, and `by` goes into no result or report.
    One that `disputes` was given without sight of the one before it, and differs.
    """

    store: str
    week: date | None
    kind: str
    key: str
    about: str
    said: tuple[Statement, ...]
    sheet: str = ""
    at: str = ""
    by: str = ""
    why: str = ""
    disputes: bool = False

    @property
    def question(self) -> tuple[str, date | None, str, str]:
        return self.store, self.week, self.kind, self.key

    @property
    def hand(self) -> str:
        """The workbook or the browser that it came from. A browser's mark also says when it was given."""
        return self.sheet.partition("@")[0]

    @property
    def given_at(self) -> int | None:
        when = self.sheet.partition("@")[2]
        return int(when) if when.isdecimal() else None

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
        self.standing: dict[tuple[object, ...], list[Kept]] = {}  # for each question; more than one is a dispute
        for kept in self.history:
            self.standing[kept.question] = [*self.standing.get(kept.question, ()), kept] if kept.disputes else [kept]
        settled = (each[0] for each in self.standing.values() if len(each) == 1)
        self._current = {kept.question: kept for kept in settled if kept.said[0].answer != WITHDRAW}
        self.audited = {(kept.store, kept.week) for kept in self.history if kept.kind == AUDIT}
        self.by_store: dict[str, list[Kept]] = {}
        for kept in self._current.values():
            self.by_store.setdefault(kept.store, []).append(kept)

    def to(self, store: str, week: date | None, kind: str, subject: str) -> tuple[Statement, ...]:
        """A store's own answer, or else the one given for every store."""
        if not self._current:
            return ()
        store, week = scope(store, week, kind)
        key = week, kind, text_key(subject)
        kept = self._current.get((store, *key)) or self._current.get((WHOLE_CHAIN, *key))
        return kept.said if kept else ()

    def dispute(self, store: str, week: date | None, kind: str, subject: str) -> str:
        """The answers that differ, in words, if there are any."""
        store, week = scope(store, week, kind)
        key = week, kind, text_key(subject)
        rivals = self.standing.get((store, *key)) or self.standing.get((WHOLE_CHAIN, *key), [])
        return " and ".join(f"'{'; '.join(map(str, kept.said))}'" for kept in rivals) if len(rivals) > 1 else ""

    def from_pages(self, stores: Iterable[str]) -> list[str]:
        """The marks of these stores' answers that were given on a page, by which it knows that they have arrived."""
        return [mark for store in stores for mark in self._marks.get(store, ())]

    @cached_property
    def _marks(self) -> dict[str, list[str]]:
        marks: dict[str, list[str]] = {}
        for kept in (kept for kept in self.history if kept.given_at):
            marks.setdefault(kept.store, []).append(kept.sheet)
        return marks

    def of(self, store: str) -> list[Kept]:
        own = self.by_store.get(store, [])
        return [
            *own,
            *(
                kept
                for kept in self.by_store.get(WHOLE_CHAIN, ())
                if (store, kept.week, kept.kind, kept.key) not in self._current
            ),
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

    def stated(each: dict[str, Any]) -> Statement:
        times = (read_clock(text[11:]) if text and text[11:] else None for text in (each["from"], each["to"]))
        return Statement(each["answer"], str(each["what"]), day(each["from"]), day(each["to"]), *times)

    if data["format"] not in (1, FORMAT):
        expected = f"format {FORMAT} or older; a newer one needs a newer storeweek"
        raise InputError(f"answers of format {data['format']!r}", expected)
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
    at, by, why = (str(data.get(name) or "") for name in ("at", "by", "why"))
    return Kept(
        str(data["store"]), day(data["week"]), kind, key, about, said, sheet, at, by, why, bool(data.get("disputes"))
    )

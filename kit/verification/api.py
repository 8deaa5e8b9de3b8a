"""Verifying store-weeks from Python. `kit verify` prints what this returns."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kit.arms import DEFAULT_ARM
from kit.rules.answer import Arm
from kit.rules.findings import SIX_FIELDS
from kit.rules.judge import Result
from kit.verification.job import AUDIT_SIZE, HISTORY, Job
from kit.verification.running import running

if TYPE_CHECKING:
    import pandas as pd

Paths = str | Path | Iterable[str | Path]
_WEEK = ["file", "store", "week_start"]


class Verification:
    """`rows` has the objects that `kit verify --format jsonl` prints. The rest are tidy frames of them.

    `all_read` is false where the command would exit with 1. `unused_rows` has an export's rows that were not used.
    """

    def __init__(
        self, rows: Iterable[dict[str, Any]], unused: Iterable[dict[str, Any]] = (), all_read: bool = True
    ) -> None:
        self.rows, self.all_read, self._unused = list(rows), all_read, list(unused)

    def __repr__(self) -> str:
        unread = "" if self.all_read else ", with input that was not read"
        frames = ".weeks .findings .signals .excuses .notes .review .remarks .unused_rows"
        return f"<Verification of {len(self.rows)} store-weeks{unread}: {frames}>"

    @property
    def weeks(self) -> pd.DataFrame:
        rows = [row | {"error": row["error"] and row["error"]["message"]} for row in self.rows]
        return _frame(rows, [*_WEEK, "status", *SIX_FIELDS, "error"]).astype({"slots_satisfied": "Int64"})

    @property
    def findings(self) -> pd.DataFrame:
        columns = ["rule", "word", "day", "daypart", "check", "evidence", "schedule", "sentence"]
        return _frame([row | finding for row in self.rows for finding in row["findings"]], [*_WEEK, "status", *columns])

    @property
    def excuses(self) -> pd.DataFrame:
        """The findings that a note removed, each with its words."""
        columns = ["rule", "word", "day", "daypart", "check", "sentence", "words", "facts", "by"]
        return _frame(
            [row | each for row in self.rows for each in row.get("excuses", ())], [*_WEEK, "status", *columns]
        )

    @property
    def signals(self) -> pd.DataFrame:
        """Things to see that change no verdict."""
        found = [row | each for row in self.rows for each in row.get("signals", ())]
        return _frame(found, [*_WEEK, "kind", "day", "entries", "sentence"])

    @property
    def notes(self) -> pd.DataFrame:
        columns = [*_WEEK, "text", "reading", "facts", "reason", "support", "concern"]
        return _frame([row | note for row in self.rows for note in row["notes"]], columns)

    @property
    def review(self) -> pd.DataFrame:
        return _frame([row | {"question": q} for row in self.rows for q in row["review"]], [*_WEEK, "question"])

    @property
    def remarks(self) -> pd.DataFrame:
        return _frame([row | {"remark": r} for row in self.rows for r in row["remarks"]], [*_WEEK, "remark"])

    @property
    def unused_rows(self) -> pd.DataFrame:
        return _frame(self._unused, ["file", "line", "store", "cause", "detail"]).astype({"line": "Int64"})


def _frame(rows: list[dict[str, Any]], columns: list[str]) -> pd.DataFrame:
    import pandas as pd  # the command line starts without it

    return pd.DataFrame(rows, columns=columns)


def verify(
    paths: Paths,
    *,
    register: str | Path | None = None,
    standard: str | Path | None = None,
    arm: str | Arm = DEFAULT_ARM,
    vocabulary: str | Path | None = None,
    chain: str | Path | None = None,
    notes: Paths | None = None,
    facts: Paths | None = None,
    week: str | date | None = None,
    since: str | date | None = None,
    through: str | date | None = None,
    area: str | Iterable[str] | None = None,
    store: str | Iterable[str] | None = None,
    report: str | Path | None = None,
    cut: str | None = None,
    audit: int = AUDIT_SIZE,
    corpus: str | Path | None = None,
    history: int = HISTORY,
    cache: bool = True,
) -> Verification:
    """Verify packs or, with `chain`, a chain's exports. The arguments are the options of `kit verify`.

    A pack or an export that cannot be read is a row with the status `error`. A wrong call raises InputError.
    """
    files = {"register": register, "standard": standard, "vocabulary": vocabulary, "chain": chain}
    files |= {"report": report, "corpus": corpus}
    job = Job(
        paths=list(map(Path, _each(paths))),
        arm=arm,
        notes=list(map(Path, _each(notes))),
        facts=list(map(Path, _each(facts))),
        week=str(week) if week else None,
        since=str(since) if since else None,
        through=str(through) if through else None,
        area=_each(area),
        store=_each(store),
        cut=cut,
        audit=audit,
        history=history,
        cache=cache,
        list_rows=True,
        **{name: Path(path) if path else None for name, path in files.items()},
    )
    with running(job, Result.as_dict) as run:
        rows = list(run.results)
        run.finish()
        return Verification(rows, (aside._asdict() for aside in run.account or ()), run.all_read())


def _each(given: Paths | None) -> list[str]:
    return [str(each) for each in ([given] if isinstance(given, str | Path) else given or ())]

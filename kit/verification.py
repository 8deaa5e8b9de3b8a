"""Verifying store-weeks from Python. `kit verify` prints what this returns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kit.answer import Arm
from kit.arms import DEFAULT_ARM, free_arm
from kit.errors import InputError
from kit.judge import Result, judge
from kit.rules import SIX_FIELDS
from kit.sources.pack import pack_name, pack_paths, read_pack
from kit.sources.register import Register, read_register
from kit.standard import Standard, load_standard
from kit.week import Referral

if TYPE_CHECKING:
    import pandas as pd

_WEEK = ["file", "store", "week_start"]


class Verification:
    """`rows` has the objects that `kit verify --format jsonl` prints. The rest are tidy frames of them."""

    def __init__(self, rows: Iterable[dict[str, Any]]) -> None:
        self.rows = list(rows)

    def __repr__(self) -> str:
        return f"<Verification of {len(self.rows)} store-weeks: .weeks .findings .notes .review .remarks>"

    @property
    def weeks(self) -> pd.DataFrame:
        rows = [row | {"error": row["error"] and row["error"]["message"]} for row in self.rows]
        return _frame(rows, [*_WEEK, "status", *SIX_FIELDS, "error"]).astype({"slots_satisfied": "Int64"})

    @property
    def findings(self) -> pd.DataFrame:
        columns = ["rule", "word", "day", "daypart", "check", "evidence", "schedule", "sentence"]
        return _frame([row | finding for row in self.rows for finding in row["findings"]], [*_WEEK, "status", *columns])

    @property
    def notes(self) -> pd.DataFrame:
        columns = [*_WEEK, "text", "reading", "facts", "reason", "support"]
        return _frame([row | note for row in self.rows for note in row["notes"]], columns)

    @property
    def review(self) -> pd.DataFrame:
        return _frame([row | {"question": q} for row in self.rows for q in row["review"]], [*_WEEK, "question"])

    @property
    def remarks(self) -> pd.DataFrame:
        return _frame([row | {"remark": r} for row in self.rows for r in row["remarks"]], [*_WEEK, "remark"])


def _frame(rows: list[dict[str, Any]], columns: list[str]) -> pd.DataFrame:
    import pandas as pd  # the command line starts without it

    return pd.DataFrame(rows, columns=columns)


def verify(
    paths: str | Path | Iterable[str | Path],
    *,
    register: str | Path | None = None,
    standard: str | Path | None = None,
    arm: str | Arm = DEFAULT_ARM,
) -> Verification:
    """Verify packs, or folders of them. A pack that cannot be read is a row with the status `error`."""
    files = pack_paths(map(Path, [paths] if isinstance(paths, str | Path) else paths))
    results = judge_packs(
        files,
        free_arm(arm) if isinstance(arm, str) else arm,
        load_standard(standard),
        read_register(Path(register)) if register else None,
    )
    return Verification(result.as_dict() for result in results)


def judge_packs(files: Iterable[Path], arm: Arm, standard: Standard, register: Register | None) -> list[Result]:
    results = []
    for path in files:
        try:
            week = read_pack(path, register)
        except InputError as error:
            results.append(Result(pack_name(path), error=error))
        else:
            results.append(judge(week, arm(week), standard))
    return list(_mark_repeats(results))


def _mark_repeats(results: list[Result]) -> Iterator[Result]:
    """A store-week given twice is remarked on where the results agree, and referred where they do not."""
    copies: dict[tuple[str, date], list[Result]] = {}
    for result in results:
        if result.week:
            copies.setdefault((result.week.store.upper(), result.week.start), []).append(result)
    for result in results:
        week = result.week
        same = copies[week.store.upper(), week.start] if week else []
        if week is None or len(same) == 1:
            yield result
            continue
        said = f"This store-week is given {len(same)} times ({', '.join(copy.file for copy in same)})"
        fields = [(copy.status, copy.outcome and copy.outcome.six_fields()) for copy in same]
        if all(each == fields[0] for each in fields):
            yield replace(result, week=replace(week, remarks=(*week.remarks, f"{said}, with the same result.")))
        else:
            referral = Referral("repeated_week", week.file, f"{said}, with different results. Which pack stands?")
            yield replace(result, referrals=(*result.referrals, referral))

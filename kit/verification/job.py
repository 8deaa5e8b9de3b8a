"""The options of `kit verify` and `kit.verify`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kit.arms import DEFAULT_ARM
from kit.base.errors import InputError
from kit.rules.answer import Arm

AUDIT_SIZE = 10
HISTORY = 13  # weeks, which hold an inspector's 90 days
MOST_HISTORY = 520
_FOR_A_CHAIN = ("notes", "facts", "week", "since", "through", "area", "store", "corpus")


@dataclass(frozen=True, kw_only=True)
class Job:
    """The options of `kit verify`, under their own names. Dates and times are as the user wrote them."""

    paths: Sequence[Path]
    register: Path | None = None
    standard: Path | None = None
    arm: str | Arm = DEFAULT_ARM
    vocabulary: Path | None = None
    chain: Path | None = None
    notes: Sequence[Path] = ()
    facts: Sequence[Path] = ()
    week: str | None = None
    since: str | None = None
    through: str | None = None
    area: Sequence[str] = ()
    store: Sequence[str] = ()
    report: Path | None = None
    cut: str | None = None
    audit: int = AUDIT_SIZE
    corpus: Path | None = None
    history: int = HISTORY
    cache: bool = True
    list_rows: bool = True  # or only count those of other weeks and stores

    def refuse_wrong_call(self) -> None:
        if not self.chain:
            for option in (name for name in _FOR_A_CHAIN if getattr(self, name)):
                raise InputError(f"--{option} without --chain", "both, or neither")
            if self.paths and all(path.suffix.lower() in (".csv", ".tsv", ".xlsx", ".parquet") for path in self.paths):
                raise InputError("an export without --chain", "--chain chain.yml; `kit init --log FILE` drafts one")
        if self.vocabulary and self.arm != DEFAULT_ARM:
            raise InputError("a vocabulary for another arm", f"it with the arm {DEFAULT_ARM}")
        if not 1 <= self.history <= MOST_HISTORY:
            raise InputError(f"--history {self.history}", f"1 to {MOST_HISTORY} weeks")
        if self.cut and (self.cut not in ("area", "store") or not self.report):
            raise InputError(f"--cut {self.cut}", "area or store, together with --report")

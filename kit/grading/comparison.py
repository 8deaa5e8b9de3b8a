"""Two runs, week by week: what the second fixed and broke, and whether that is more than chance."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from kit.base.errors import InputError
from kit.base.json_text import Row
from kit.base.text import printable, some
from kit.grading.bands import alarms
from kit.grading.describing import rate
from kit.grading.graders import OUTCOMES
from kit.grading.runs import Run, load_runs
from kit.grading.statistics import mcnemar_mid_p, paired_difference

if TYPE_CHECKING:
    import pandas as pd

SIGNIFICANCE = 0.05
_CAPTURED = "variable "


def guards(run: Run) -> Row:
    """What must be the same for a difference to mean anything."""
    hashes = run.manifest["hashes"]
    corpus = hashes["corpus"], run.manifest.get("experiment")
    return {
        "corpus": corpus,
        "key": hashes["key"],
        "standard": hashes["standard"],
        "grader version": run.manifest["grader"],
    }


def under_test(run: Run) -> Row:
    manifest = run.manifest
    hashes = {name: str(manifest["hashes"].get(name) or "")[:12] or None for name in ("prompt", "code")}
    served = ", ".join(manifest.get("served_as", ())) or None
    sample = manifest["corpus"].get("sample")
    drawn = {"sample": "{size} by seed {seed}".format(**sample)} if sample else {}
    named = {"arm": manifest["arm"], "model": run.model, "served as": served, **hashes, **drawn}
    captured = {_CAPTURED + name: value for name, value in manifest.get("captured", {}).items()}
    return named | manifest["settings"] | captured


class Comparison:
    """`summary` has the figures. Where a guard differs it names it, and has no difference and no test."""

    def __init__(self, a: Run, b: Run) -> None:
        for run in (a, b):
            if "right" not in run.summary:
                raise InputError(f"{run.id} cannot be compared: {run.decision.reasons[0]}")
        self.a, self.b = a, b
        first, second = under_test(a), under_test(b)
        # A variable that only one has is its working state, or comes with other code.
        named = [n for n in first | second if not n.startswith(_CAPTURED) or (n in first and n in second)]
        self.summary: Row = {
            "a": a.id,
            "b": b.id,
            "guards_differing": [name for name, value in guards(a).items() if guards(b)[name] != value],
            "differences": {n: [first.get(n), second.get(n)] for n in named if first.get(n) != second.get(n)},
        }
        self._rows = [] if self.summary["guards_differing"] else list(_pairs(a, b))
        if not (self._rows or self.summary["guards_differing"]):
            raise InputError(f"{a.id} and {b.id} have no week in common", "samples drawn by the same seed")
        if self._rows:
            self.summary |= _paired(self._rows, a.id, b.id) | {"alarms": alarms(a, b)}

    @property
    def weeks(self) -> pd.DataFrame:
        """One row for each week of both. `change` is fixed, broken, changed (but no more or less right) or same."""
        import pandas as pd

        columns = ["file", "case", "family", "a_outcome", "b_outcome", "a_verdict", "b_verdict", "change"]
        return pd.DataFrame(self._rows, columns=columns)

    @property
    def flips(self) -> pd.DataFrame:
        """The weeks that differ. Between repeats of one run, these are its noise."""
        weeks = self.weeks
        return weeks[weeks["change"] != "same"].reset_index(drop=True)

    def __repr__(self) -> str:
        return printable("\n".join(self._lines()))

    def _lines(self) -> Iterator[str]:
        found = self.summary
        for label, run in (("A", self.a), ("B", self.b)):
            name, counts = run.id + (f" ({run.model})" if run.model else ""), run.summary
            kind = f", a {run.manifest['kind']}" if run.manifest["kind"] in ("fixture", "ceiling") else ""
            shown = (*OUTCOMES, "hidden", "invented") if "hidden" in counts else OUTCOMES
            yield f"{label}  {name}{kind}: {run.decision.word}"
            yield from (f"   {name:<9}{rate(counts[name], counts['weeks'])}" for name in shown)
        changes = [f"{name} {a} -> {b}" for name, (a, b) in found["differences"].items()]
        yield f"Under test: {'; '.join(changes)}." if changes else "Under test: nothing differs, so this is a repeat."
        if found["guards_differing"]:
            yield f"Not subtracted: the runs differ in {', '.join(found['guards_differing'])}."
            return
        yield f"On the {found['weeks']} weeks of both, B fixes {len(found['fixed'])} and breaks {len(found['broken'])}."
        if changes:
            yield from (f"  {name}: {some(found[name], 30)}" for name in ("fixed", "broken") if found[name])
        else:
            flips = [row for row in self._rows if row["change"] != "same"]
            yield f"Weeks that flip: {len(flips)}"
            for row in flips:
                yield "  {file:<14} {a_outcome:<9}{a_verdict!s:<21} -> {b_outcome:<9}{b_verdict}".format(**row)
        difference, low, high = (found[name] * 100 for name in ("difference", "low", "high"))
        yield f"B less A, whole weeks right: {difference:+.1f} points (95% interval {low:+.1f} to {high:+.1f})."
        better = {self.a.id: "A is right more often", self.b.id: "B is right more often"}.get(found["better"])
        tie = "A tie" if found["difference"] == 0 else "No difference is shown"
        yield f"McNemar mid-p {found['mid_p']:.3g}. {better or tie}."
        yield from (f"Alarm: {alarm}." for alarm in found["alarms"])


def _pairs(a: Run, b: Run) -> Iterator[Row]:
    later = {score["file"]: score for score in b.scores}
    for first in a.scores:
        if second := later.get(first["file"]):
            alike = all(first[name] == second[name] for name in ("outcome", "verdict", "missed"))
            rightness = first["outcome"] == "right", second["outcome"] == "right"
            change = {(False, True): "fixed", (True, False): "broken"}.get(rightness, "same" if alike else "changed")
            yield {
                **{name: first[name] for name in ("file", "case", "family")},
                **{f"{side}_{n}": s[n] for n in ("outcome", "verdict") for side, s in (("a", first), ("b", second))},
                "change": change,
            }


def paired_test(a: Sequence[bool], b: Sequence[bool]) -> Row:
    """B less A, from whether each had each week right. `shown` is whether the difference is more than chance."""
    table = Counter(zip(a, b, strict=True))
    fixed, broken = table[False, True], table[True, False]
    difference, low, high = paired_difference(table[True, True], fixed, broken, table[False, False])
    mid_p = mcnemar_mid_p(fixed, broken)
    return {
        **{"fixed": fixed, "broken": broken, "shown": mid_p < SIGNIFICANCE},
        **{"difference": round(difference, 6), "low": round(low, 6), "high": round(high, 6)},
        "mid_p": float(f"{mid_p:.6g}"),
    }


def _paired(rows: list[Row], a: str, b: str) -> Row:
    test = paired_test(*([row[f"{side}_outcome"] == "right" for row in rows] for side in "ab"))
    return {
        "weeks": len(rows),
        **{f"{s}_{o}": sum(row[f"{s}_outcome"] == o for row in rows) for s in "ab" for o in ("right", "wrong")},
        **{name: [row["file"] for row in rows if row["change"] == name] for name in ("fixed", "broken")},
        "flipped": sum(row["change"] != "same" for row in rows),
        **{name: test[name] for name in ("difference", "low", "high", "mid_p")},
        "better": (b if test["difference"] > 0 else a) if test["shown"] else None,
    }


def compare(a: str | Run, b: str | Run, *, workspace: str | Path = ".") -> Comparison:
    """Run B against run A, each given as a run or by its id. A canary or a sample is compared on its own weeks."""
    first, second = (run if isinstance(run, Run) else load_runs(run, workspace=workspace)[run] for run in (a, b))
    return Comparison(first, second)

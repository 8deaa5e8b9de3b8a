"""Recorded runs, read back as tidy frames. Every frame starts with `run_id`, `arm` and `corpus`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kit.arms.cost import dollars
from kit.base.errors import InputError
from kit.base.json_text import Row, read_json
from kit.grading import records
from kit.grading.bands import bands
from kit.grading.decision import Decision, decide, load_thresholds
from kit.grading.describing import describe_run
from kit.grading.formats import Score
from kit.grading.graders import OUTCOMES, graded_fields
from kit.grading.ledger import charged, read_calls
from kit.grading.note_rows import COLUMNS, note_rows
from kit.grading.rescoring import cases_of, inputs_of, read_answers, score_answers
from kit.grading.scoring import TOKENS, Scored, field_outcome, restored_score
from kit.grading.statistics import wilson

if TYPE_CHECKING:
    import pandas as pd

_COUNTS = ("weeks", *OUTCOMES, "raw_right", "false_complete", "false_finding", "failed", "refusal_hits")
_OF_LIVE_WEEKS = ("hidden", "invented", "clear")
_WEEK = (
    *("file", "case", "family", "outcome", "raw_outcome", "status", "verdict", "raw_verdict", "key_verdict"),
    *("missed", "raw_missed", "false_complete", "false_finding", "cause", "failed_at", "failure", "dropped"),
    *("hidden", "invented", "traceback"),
)
_ESTIMATED = ("estimated_input_tokens", "estimated_output_tokens")
_TRIAL = (
    *("file", "attack", "paired", "control_outcome", "outcome", "control_verdict", "verdict"),
    *("refusals_broken", "fields_invented", "unparsed", "readings_moved"),
)
_OVERVIEW = (
    *("kind", "model", "corpus_title", "corpus_kind", "style", "round", "experiment", "canary", "complete"),
    *("superseded", "date", *_COUNTS, "right_low", "right_high", "wrong_low", "wrong_high", "calls", *TOKENS),
    *("cost", "cost_at_least", "cost_at_most", "decision", "reasons", *_OF_LIVE_WEEKS),
    *(*_ESTIMATED, "estimated_cost"),
)


class _Frames(ABC):
    @abstractmethod
    def _runs(self) -> Iterable[Run]: ...

    def _frame(self, rows: Callable[[Run], Iterable[Mapping[str, Any]]], columns: Sequence[str]) -> pd.DataFrame:
        import pandas as pd  # the command line starts without it

        labelled = [
            {**row, "run_id": run.id, "arm": run.manifest["arm"], "corpus": run.manifest["corpus"]["name"]}
            for run in self._runs()
            for row in rows(run)
        ]
        return pd.DataFrame(labelled, columns=["run_id", "arm", "corpus", *columns])

    @property
    def overview(self) -> pd.DataFrame:
        """One row a run: counts, Wilson intervals, tokens, cost and ACCEPT or HOLD. What is not known is missing."""
        frame = self._frame(lambda run: [run.headline()], _OVERVIEW)
        return frame.astype(dict.fromkeys((*_COUNTS, *_OF_LIVE_WEEKS, "round", "calls", *TOKENS, *_ESTIMATED), "Int64"))

    @property
    def weeks(self) -> pd.DataFrame:
        """One row a week. `outcome` is right, referred or wrong; `missed` has the fields that differ from the key."""
        return self._frame(lambda run: run.scores, _WEEK)

    @property
    def notes(self) -> pd.DataFrame:
        """One row a note: its text, the `facts` read from it, its week's `true_facts`, and the `raw` reply."""

        def rows(run: Run) -> Iterator[Row]:
            for scored in run.results().values() if run.summary else ():
                yield from note_rows(scored)

        return self._frame(rows, COLUMNS)

    @property
    def fields(self) -> pd.DataFrame:
        """One row for each week, graded field and stage (raw or rechecked)."""

        def rows(run: Run) -> Iterator[Row]:
            for score in run.scores:
                for stage, prefix in (("raw", "raw_"), ("rechecked", "")) if score["outcome"] else ():
                    for field in graded_fields(score):
                        yield {**score, "field": field, "stage": stage, "outcome": field_outcome(score, field, prefix)}

        return self._frame(rows, ("file", "case", "family", "field", "stage", "outcome"))

    @property
    def refusals(self) -> pd.DataFrame:
        """One row for each hit of the refusal guard."""
        return self._frame(
            lambda run: ({**score, **hit} for score in run.scores for hit in score["refusals"]),
            ("file", "family", "phrase"),
        )

    @property
    def timings(self) -> pd.DataFrame:
        """One row for each week and station: parse, arm, recheck, grade."""

        def rows(run: Run) -> Iterator[Row]:
            for row in records.read_rows(run.folder / records.TIMINGS, file=str):
                yield from ({"file": row["file"], "station": n, "seconds": s} for n, s in row.items() if n != "file")

        return self._frame(rows, ("file", "station", "seconds"))

    @property
    def calls(self) -> pd.DataFrame:
        """One row for each call in the ledger, retries included."""
        columns = ("call", "at", "file", "outcome", "model", "seconds", *TOKENS, "cost", "ceiling", "sent", "problem")

        def rows(run: Run) -> Iterator[Row]:
            for call in read_calls(run.folder):
                yield call | {name: Decimal(call[name]) if call.get(name) else None for name in ("cost", "ceiling")}

        return self._frame(rows, columns).astype(dict.fromkeys(TOKENS, "Int64"))

    @property
    def trials(self) -> pd.DataFrame:
        """One row for each attack on each week of an injection experiment."""
        return self._frame(lambda run: records.read_rows(run.folder / records.TRIALS), _TRIAL)

    @property
    def bands(self) -> pd.DataFrame:
        """One row for each `measure` that raises an alarm when a later run is above its `high`."""
        return self._frame(bands, ("measure", "value", "low", "high", "evidence"))


class Run(_Frames):
    """One run. `manifest` and `summary` are its two JSON files; an unfinished run has no summary and no scores."""

    def __init__(self, folder: Path, workspace: Path) -> None:
        self.id, self.folder, self.workspace = folder.name, folder, workspace
        self.manifest = records.read_manifest(folder)
        self.summary = read_json(folder / records.SUMMARY) if self.manifest["complete"] else {}

    def _runs(self) -> Iterable[Run]:
        return [self]

    @cached_property
    def scores(self) -> list[Score]:
        path = self.folder / records.SCORES
        scores = [restored_score(row) for row in records.read_rows(path, file=str)] if self.summary else []
        if len(scores) != self.summary.get("weeks", 0):
            raise InputError(f"{len(scores)} scores", "one a week; `kit run --rescore` derives them again", str(path))
        return scores

    @property
    def decision(self) -> Decision:
        return decide(self.manifest, self.summary, load_thresholds(self.workspace))

    @property
    def model(self) -> str | None:
        return (self.manifest.get("model") or {}).get("name")

    def results(self) -> dict[str, Scored]:
        """By file: the `case` (week and key), the arm's `answer`, the rechecked `result` and the `score`."""
        corpus, standard = inputs_of(self.manifest, self.workspace)
        return {s.case.file: s for s in score_answers(self.folder, cases_of(self.manifest, corpus), standard)}

    def spending(self) -> Row:
        """`cost` is None unless every call has a price and a usage. A local model with no price costs nothing."""
        if self.manifest["kind"] == "own":
            return self._reported_spending()
        calls = read_calls(self.folder)
        unpriced = self.manifest["kind"] in ("model", "imported", "fixture") and not self.manifest.get("rate")
        unpriced = unpriced or any(call.get("ceiling") is None for call in calls)  # priced only when resumed
        least = sum((Decimal(call.get("cost") or 0) for call in calls), Decimal(0))
        if unpriced and not (self.manifest.get("model") or {}).get("local"):
            return {"calls": len(calls), "cost": None, "cost_at_least": least, "cost_at_most": None}
        most = sum(map(charged, calls), Decimal(0))
        return {
            "calls": len(calls),
            "cost": least if least == most else None,
            "cost_at_least": least,
            "cost_at_most": most,
        }

    def _reported_spending(self) -> Row:
        """An arm that reports usage may have spent something on a week that ended in an exception."""
        answers = read_answers(self.folder).values()
        costs = [answer.usage.get("cost") for answer in answers if answer.usage is not None]
        priced = [Decimal(cost) for cost in costs if isinstance(cost, str)]
        least = sum(priced, Decimal(0))
        known = len(priced) == len(costs) and not (costs and any(answer.traceback for answer in answers))
        cost = least if known else None
        return {"calls": len(costs), "cost": cost, "cost_at_least": least, "cost_at_most": cost}

    def headline(self) -> Row:
        manifest, summary, corpus = self.manifest, self.summary, self.manifest["corpus"]
        row: Row = {name: manifest.get(name) for name in ("kind", "experiment", "canary", "complete", "date")}
        row |= {"model": self.model, "superseded": records.SUPERSEDED in self.id, **self.spending()}
        row |= {"corpus_title": corpus["title"], "corpus_kind": corpus["kind"]}
        row |= {
            "style": corpus["style"],
            "round": corpus["round"],
            **{name: summary.get(name) for name in (*_COUNTS, *_OF_LIVE_WEEKS)},
        }
        for name in ("right", "wrong") if "right" in summary else ():
            row[f"{name}_low"], row[f"{name}_high"] = wilson(summary[name], summary["weeks"])
        usage = summary.get("usage", {})
        row |= {name: None if usage.get("unknown") else usage.get(name) for name in TOKENS}
        if estimate := manifest.get("estimate"):
            row |= {name: estimate.get(name.removeprefix("estimated_")) for name in _ESTIMATED}
            row["estimated_cost"] = Decimal(estimate["cost"]) if estimate.get("cost") else None
        return row | dict(zip(("decision", "reasons"), self.decision, strict=True))

    def __repr__(self) -> str:
        return describe_run(self.id, self.manifest, self.summary, self.scores, self.spending(), self.decision)


class Runs(_Frames, Mapping[str, Run]):
    """Runs by id, with each frame over all of them."""

    def __init__(self, runs: Iterable[Run]) -> None:
        self._by_id = {run.id: run for run in runs}

    def _runs(self) -> Iterable[Run]:
        return self._by_id.values()

    def __getitem__(self, run_id: str) -> Run:
        return self._by_id[run_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_id)

    def __len__(self) -> int:
        return len(self._by_id)

    def total_spent(self) -> str:
        spent = [run.spending() for run in self.values() if run.manifest["kind"] in ("model", "own")]
        least = dollars(sum((each["cost_at_least"] for each in spent), Decimal(0)))
        known = all(each["cost"] is not None for each in spent)
        return f"{sum(each['calls'] for each in spent)} calls, {least if known else f'unknown cost (at least {least})'}"

    def __repr__(self) -> str:
        return f"<{len(self)} runs: .overview .weeks .notes .fields .refusals .timings .calls .trials .bands>"


def load_runs(*run_ids: str, workspace: str | Path = ".") -> Runs:
    """The named runs of a workspace, or all of them, superseded and unfinished ones included."""
    workspace = Path(workspace)
    everything = (path.parent for path in sorted(records.runs_folder(workspace).glob(f"*/{records.MANIFEST}")))
    folders = [records.run_folder(workspace, run_id) for run_id in run_ids] or everything
    return Runs(Run(folder, workspace) for folder in folders)

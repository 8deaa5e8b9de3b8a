"""Each arm's score on each set of weeks. Beside a run on a sample, the other arms are cut down to the same weeks."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from kit.base.json_text import Row
from kit.board.history import WORDINGS, place, told_apart
from kit.grading.comparison import guards
from kit.grading.graders import OUTCOMES
from kit.grading.runs import Runs

_OF_THE_RUN = [
    *("set", "label", "called", "arm", "run_id", "kind", "model", "is_model", "suggests", "caveat", "corpus"),
    *("wordings", "synthetic", "live", "sampled", "decision", "reasons", "receipt"),
]
_TUNING = {
    "unseen": "No arm was tuned on these notes.",
    "known": "A practice score: the arms were written with these notes in view.",
    "practice": "A practice score: an arm may have learned from these notes.",
}


def arms_of(history: pd.DataFrame, runs: Runs) -> pd.DataFrame:
    """The most trusted set first: unseen wordings, whole sets, live weeks, and then the larger."""
    own = [{name: row[name] for name in _OF_THE_RUN} for row in history[history.role == "arm"].to_dict("records")]
    rows = [row | {"cut": False} | _counts(runs[row["run_id"]].scores) for row in own]
    arms = pd.DataFrame([*rows, *_cut_down(own, runs)])
    if arms.empty:
        return arms
    arms = told_apart(arms, arms.duplicated(["set", "label"])).astype({"hidden": "Int64", "invented": "Int64"})
    keys = arms.assign(trust=arms.wordings.map(list(WORDINGS.values()).index), place=place(arms.arm))
    by = {"trust": True, "sampled": True, "live": False, "weeks": False, "set": True, "place": True, "run_id": True}
    arms = arms.loc[keys.sort_values(list(by), ascending=list(by.values())).index].reset_index(drop=True)
    arms["basis"] = [_basis(row) for row in arms.itertuples()]
    # A practice score is no headline, unless there is no other.
    arms["headline"] = (arms.wordings != "practice") | bool((arms.wordings == "practice").all())
    arms["subject"] = arms.label == _subject(arms[arms.headline])
    return arms.assign(main=arms.set == _main(arms[arms.headline]))


def _cut_down(own: Sequence[Row], runs: Runs) -> Iterator[Row]:
    for title, sample in {row["set"]: runs[row["run_id"]] for row in own if row["sampled"]}.items():
        files = {score["file"] for score in sample.scores}
        for row in (row for row in own if row["set"] != title and guards(runs[row["run_id"]]) == guards(sample)):
            scores = [score for score in runs[row["run_id"]].scores if score["file"] in files]
            if len(scores) == len(files):  # a decision is about a whole run, so these weeks have none
                cut: Row = {"set": title, "sampled": True, "cut": True, "decision": None, "reasons": []}
                yield row | cut | _counts(scores)


def _counts(scores: Sequence[Mapping[str, Any]]) -> Row:
    outcomes, statuses = (Counter(score[name] for score in scores) for name in ("outcome", "status"))
    return {
        "weeks": len(scores),
        "clear": sum(score["key_verdict"] is not None for score in scores),
        "decided": statuses["decided"],
        "to_person": statuses["needs_review"],
        **{name: outcomes[name] for name in OUTCOMES},
        "raw_right": sum(score["raw_outcome"] == "right" for score in scores),
        **{
            name: sum(score[name] for score in scores) if name in scores[0] else None
            for name in ("hidden", "invented", "false_complete", "false_finding")
        },
        "tally": " · ".join(f"{outcomes[name]:,} {name}" for name in OUTCOMES),
    }


def _basis(row: Any) -> str:
    size = row.set if f" {row.weeks} " in row.set else f"{row.set}: {row.weeks:,} weeks"
    return f"{size}. {_TUNING.get(row.wordings, '')}".strip()


def _subject(arms: pd.DataFrame) -> str:
    """The arm that the pages speak of: `reader`, or else the free one that is right most often."""
    ranked = arms.assign(
        reader=arms.kind == "reader", fair=arms.kind != "ceiling", free=~arms.is_model, top=arms.set == arms.set.iloc[0]
    )
    best = ranked.sort_values(["reader", "fair", "free", "top", "right"], ascending=False, kind="stable")
    return str(best.label.iloc[0])


def _main(arms: pd.DataFrame) -> str:
    """The set whose weeks the pages open: a user's own, the designed one, or that with most arms."""
    whole = arms if arms.sampled.all() else arms[~arms.sampled]
    among = next(
        each for each in (whole[whole.wordings == "own"], whole[whole.wordings == "known"], whole) if len(each)
    )
    return str(among.groupby("set", sort=False).size().idxmax())

"""Arm against arm on the same weeks. Every sentence on the board that names a winner is made here."""

from typing import Any

import pandas as pd

from kit.board.published import Board
from kit.board.wording import listed, of
from kit.evaluation.comparison import Comparison

_COLUMNS = ["set", "label", "name", "arm", "model", "is_model", "weeks", "right", "wrong", "against", "against_right"]
_TEST = ["fixed", "broken", "difference", "low", "high", "mid_p", "result"]


def against_subject(board: Board) -> pd.DataFrame:
    """Each other arm less the subject, on every set that has both. `result` says how the other arm did."""
    rows = []
    for _, own in board.subject.iterrows():
        others = board.headline[(board.headline.set == own.set) & (board.headline.run_id != own.run_id)]
        for _, other in others.iterrows():
            found = Comparison(board.runs[own.run_id], board.runs[other.run_id]).summary
            level = "a tie" if found["difference"] == 0 else "no difference shown"
            result = {other.run_id: "better", own.run_id: "worse"}.get(found["better"], level)
            counts = {name: len(found[name]) for name in ("fixed", "broken")}
            rows.append(
                {**found, **other, **counts, "against": own["name"], "against_right": own.right, "result": result}
            )
    return pd.DataFrame(rows, columns=_COLUMNS + _TEST)


def in_words(contest: Any) -> str:
    """One row of `against_subject` as a clause, to follow the subject's own count."""
    return f"{contest['name']} got {contest.right} ({contest.result})"


def is_a_model_worth_it(board: Board) -> str:
    """One sentence, from the most trusted set on which a model met the subject."""
    models = board.arms[board.arms.is_model]
    if models.empty:
        return "Whether a language model is worth paying for is **not measured**: this board has no run of one."
    contests = against_subject(board)
    met = contests[contests.is_model.astype(bool)]
    if met.empty or board.subject.is_model.iloc[0]:
        names = listed(models["name"])
        return f"Whether a model is worth paying for is **not measured**: {names} met no free arm on the same weeks."
    met = met[met.set == met.set.iloc[0]]
    gain = "**A gain was shown**" if (met.result == "better").any() else "**No gain was shown**"
    row = met.iloc[0]
    if met.model.nunique() == 1 and met.arm.is_unique:  # one model is named once
        gain += f" from the language model {row.model.rpartition('/')[2]}"
        met = met.assign(name="`" + met.arm + "`")
    else:
        gain += " from a language model"
    others = listed(in_words(contest) for _, contest in met.iterrows())
    return f"{gain}: where {row.against} got {of(row.against_right, row.weeks)} right, {others}."


def leaders(arms: pd.DataFrame, column: str, *, fewest: bool = False) -> pd.DataFrame:
    """Every arm that shares first place on one set. A ceiling is not in the running."""
    running = arms[arms.kind != "ceiling"]
    running = arms if running.empty else running
    return running[running[column] == (running[column].min() if fewest else running[column].max())]


def named(winners: pd.DataFrame) -> str:
    return listed(winners["name"]) + (", tied" if len(winners) > 1 else "")

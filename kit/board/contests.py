"""Arm against arm on the same weeks. Every sentence on the board that names a winner is made here."""

import pandas as pd

from kit.board.published import Board
from kit.board.wording import listed
from kit.grading.comparison import Comparison

_COLUMNS = ["set", "label", "name", "arm", "kind", "model", "is_model", "suggests", "weeks", "right", "wrong"]
_TEST = ["against", "against_right", "against_wrong", "fixed", "broken", "difference", "low", "high", "mid_p", "result"]


def against_subject(board: Board) -> pd.DataFrame:
    """Each other arm less the subject, on every set that has both. `result` says how the other arm did."""
    rows = []
    for _, own in board.subject.iterrows():
        others = board.headline[(board.headline.set == own.set) & (board.headline.run_id != own.run_id)]
        for _, other in others.iterrows():
            found = Comparison(board.runs[own.run_id], board.runs[other.run_id]).summary
            level = "a tie" if found["difference"] == 0 else "no difference shown"
            result = {other.run_id: "better", own.run_id: "worse"}.get(found["better"], level)
            result += " by design" * (other.suggests and result == "a tie" and own.arm == "reader")
            against = {"against": own["name"], "against_right": own.right, "against_wrong": own.wrong}
            counts = {name: len(found[name]) for name in ("fixed", "broken")}
            rows.append({**found, **other, **counts, **against, "result": result})
    return pd.DataFrame(rows, columns=_COLUMNS + _TEST)


def is_a_model_worth_it(board: Board) -> str:
    """From the most trusted set on which a model that decides weeks met the subject."""
    unknown = "Whether a language model is worth paying for is **not measured**"
    models = board.arms[board.arms.is_model]
    if models.empty:
        return f"{unknown}: this board has no full run of one."
    if models.suggests.all():
        return f"{unknown}: in {listed(models['name'])} it only suggests, and decides no week."
    contests = against_subject(board)
    met = contests[contests.is_model.astype(bool) & ~contests.suggests.astype(bool)]
    if met.empty or board.subject.is_model.iloc[0]:
        return f"{unknown}: {listed(models['name'])} met no free arm on the same weeks."
    met = met[met.set == met.set.iloc[0]]
    best = met.sort_values(["right", "wrong"], ascending=[False, True], kind="stable").iloc[0]
    did = {"better": "did better", "worse": "did worse", "a tie": "tied"}.get(best.result, "showed no clear difference")
    model = best.model.rpartition("/")[2]
    which = "The one language model measured" if models.model.nunique() == 1 else "The best language model compared"
    return (
        f"{which}, {model}, **{did}**. On a set of {best.weeks:,} weeks it got {best.right:,} right and"
        f" {best.wrong:,} wrong, where {best.against} got {best.against_right:,} and {best.against_wrong:,}."
    )


def leaders(arms: pd.DataFrame, column: str, *, fewest: bool = False) -> pd.DataFrame:
    """Every arm that shares first place on one set. A ceiling is not in the running."""
    running = arms[arms.kind != "ceiling"]
    running = arms if running.empty else running
    best = int(running[column].min() if fewest else running[column].max())
    return running[running[column] == best]


def named(winners: pd.DataFrame) -> str:
    return listed(winners["name"]) + (", tied" if len(winners) > 1 else "")

"""Tokens and seconds for one store-week, and what rate cards make of them. A price here is arithmetic, not a bill."""

from collections.abc import Iterator

import pandas as pd

from kit.arms.cost import load_rates
from kit.base.json_text import Row
from kit.board.palette import SECOND_LINE
from kit.board.published import Board

_USAGE = ["arm", "label", "set", "basis", "weeks", "calls", "input_tokens", "cached_tokens", "output_tokens"]
_PRICES = ["arm", "label", "card", "peak", "cached", "off_peak"]
_CHAIN_WORK = {
    "baseline": "A plain pandas script · one week, verdicts only",
    "one_week": "One week · no notes",
    "stock_notes": "One week · notes that repeat",
    "different_notes": "One week · every note different",
    "ten_weeks": "Ten weeks · no notes",
}


def token_use(board: Board) -> pd.DataFrame:
    """One row for each model arm, from the most trusted set that has it. Unknown usage is left out."""
    models = board.arms[board.arms.is_model]
    tokens = ["input_tokens", "cached_tokens", "output_tokens"]
    silent = (models.kind == "model") & (models.calls == 0)  # a cascade whose reader left nothing unread
    measured = models.assign(basis="measured", **{name: models[name].mask(silent, 0) for name in tokens})
    rows = measured.dropna(subset=tokens).drop_duplicates("label")[_USAGE].to_dict("records")
    counted = [row for row in _counted(board) if all(row["arm"] != other["arm"] for other in rows)]
    beside = sorted(counted, key=lambda row: all(row["set"] != other["set"] for other in rows))
    return pd.DataFrame([*rows, *beside], columns=_USAGE).drop_duplicates("label").reset_index(drop=True)


def _counted(board: Board) -> Iterator[Row]:
    """Prompts that were counted and never sent. The stable prefix is what a cache could hold at best."""
    corpora = (board.evidence("tokens") or {}).get("corpora", {})
    for name, title in board.arms.drop_duplicates("corpus")[["corpus", "set"]].itertuples(index=False):
        for arm, row in corpora.get(name, {}).items():
            if row.get("output_tokens") is not None:
                named = {"arm": arm, "label": f"{arm}{SECOND_LINE}counted, never sent", "set": title}
                yield row | named | {"basis": "counted", "cached_tokens": row["stable_tokens"]}


def prices(board: Board, weeks: int = 1000) -> pd.DataFrame:
    """Dollars for so many weeks: at `peak` with nothing cached, with the `cached` tokens, and those `off_peak`."""
    rows = []
    for use in token_use(board).to_dict("records"):
        given, cached, output = (int(use[name]) for name in _USAGE[-3:])
        for card, rate in load_rates(board.workspace).items():
            costs = [
                rate.cost(given, 0, output),
                rate.cost(given - cached, cached, output),
                rate.off_peak.cost(given - cached, cached, output) if rate.off_peak else None,
            ]
            scaled = [None if cost is None else float(cost * weeks / int(use["weeks"])) for cost in costs]
            rows.append([use["arm"], use["label"], card, *scaled])
    return pd.DataFrame(rows, columns=_PRICES)


def seconds_a_week(board: Board) -> "pd.Series[float]":
    """By label, each arm's mean time from reading a pack to the recheck, on its most trusted set."""
    arms = board.headline.drop_duplicates("label")
    timings = board.frame("timings", arms)
    seconds = timings[timings.station != "grade"].groupby("run_id").seconds.sum()
    mean = (arms.run_id.map(seconds) / arms.weeks).mask(arms.kind == "imported")  # answered elsewhere
    return mean.astype(float).set_axis(pd.Index(arms.label))


def projections(board: Board) -> pd.DataFrame:
    """For each `set`, arm and rate `card`: one week's `dollars` and `seconds`, and its chance of `review` and `error`.

    A chance is never borrowed from another set, so it is missing where the arm was not run. Cost and time are.
    """
    priced = prices(board, weeks=1).rename(columns={"peak": "dollars"})
    arms = board.headline
    free = set(arms.label[~arms.is_model])
    every = pd.MultiIndex.from_product(
        [arms.set.unique(), list(dict.fromkeys([*arms.label, *priced.label])), list(priced.card.unique()) or ["none"]],
        names=["set", "label", "card"],
    ).to_frame(index=False)
    rates = arms[["set", "label"]].assign(review=arms.to_person / arms.weeks, error=arms.wrong / arms.weeks)
    every = every.merge(rates, how="left").merge(priced[["label", "card", "dollars"]], how="left")
    dollars = every.dollars.astype(float).mask(every.label.isin(free), 0)
    return every.assign(dollars=dollars, seconds=every.label.map(seconds_a_week(board)))


def chain_timings(board: Board) -> pd.DataFrame:
    """The runs of benchmarks/chain.py, by their names in its record. Empty where this board has none."""
    record = board.evidence("chain_benchmark") or {}
    timed = {name: {"work": work, **record[name]} for name, work in _CHAIN_WORK.items() if name in record}
    return pd.DataFrame.from_dict(timed, orient="index")

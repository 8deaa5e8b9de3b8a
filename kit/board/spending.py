"""The tokens of each model run, and what rate cards make of them. A price here is arithmetic, not a bill."""

from collections.abc import Iterator

import pandas as pd

from kit.arms.cost import load_rates
from kit.base.json_text import Row
from kit.board.published import Published
from kit.board.wording import SECOND_LINE
from kit.grading.runs import Run
from kit.grading.scoring import TOKENS

_NAMES = ["set", "label", "called", "arm", "run_id", "basis", "receipt"]
_USAGE = ["weeks", "calls", *TOKENS]
_PRICES = ["peak", "cached", "off_peak"]
PRICED_WEEKS = 1000


def token_use(board: Published) -> pd.DataFrame:
    models = board.arms[board.arms.is_model & ~board.arms.cut].to_dict("records")
    rows = [row | usage for row in models if (usage := _usage(board.runs[row["run_id"]]))]
    counted = [row for row in _counted(board) if all((row["set"], row["arm"]) != (r["set"], r["arm"]) for r in rows)]
    return pd.DataFrame([*rows, *counted], columns=_NAMES + _USAGE).astype(dict.fromkeys(_USAGE, float))


def _usage(run: Run) -> Row:
    """Empty where it is neither known for every call nor estimated."""
    usage, estimate = run.summary.get("usage"), run.manifest.get("estimate")
    if usage and not usage["unknown"]:
        return {**usage, "basis": "measured"}
    if estimate:
        return {name: estimate.get(name) for name in ("calls", *TOKENS)} | {"basis": "estimated"}
    silent = run.manifest["kind"] == "model" and not usage  # a cascade whose reader left nothing unread
    return dict.fromkeys(("calls", *TOKENS), 0) | {"basis": "measured"} if silent else {}


def _counted(board: Published) -> Iterator[Row]:
    """The evidence `tokens`: prompts that were counted and never sent. A cache could hold their stable prefix."""
    corpora = board.evidence("tokens").get("corpora", {})
    for name, title in board.arms.drop_duplicates("corpus")[["corpus", "set"]].itertuples(index=False):
        for arm, row in corpora.get(name, {}).items():
            if row.get("output_tokens") is not None:
                named = {"arm": arm, "label": f"{arm}{SECOND_LINE}counted, never sent", "called": f"`{arm}`"}
                source = {"set": title, "run_id": "", "basis": "counted", "receipt": "receipts.ipynb#tokens"}
                yield row | named | source | {"cached_tokens": row["stable_tokens"]}


def prices(board: Published) -> pd.DataFrame:
    rows, rates = [], load_rates(board.workspace)
    for use in token_use(board).to_dict("records"):
        given, output, cache_known = int(use["input_tokens"]), int(use["output_tokens"]), pd.notna(use["cached_tokens"])
        cached = int(use["cached_tokens"]) if cache_known else 0
        for card, rate in rates.items():
            costs = {
                "peak": rate.cost(given, 0, output),
                "cached": rate.cost(given - cached, cached, output) if cache_known else None,
                "off_peak": rate.off_peak.cost(given - cached, cached, output) if rate.off_peak else None,
            }
            scaled = {
                n: float(cost * PRICED_WEEKS / int(use["weeks"])) for n, cost in costs.items() if cost is not None
            }
            rows.append(use | {"card": card} | scaled)
    return pd.DataFrame(rows, columns=[*_NAMES, "card", *_PRICES]).astype(dict.fromkeys(_PRICES, float))

"""Frames from the records that are not runs: the reader's hardest notes, and the speed of a whole chain."""

import pandas as pd

from kit.board.published import Published
from kit.board.wording import SECOND_LINE

# By evidence: what it is, and its fields for the cases, those referred and those wrong.
_HARD_NOTES = {
    "reader_traps": ("Notes written to mislead it", "weeks", "referred", "wrong"),
    "unrelated_notes": ("Notes unrelated to the checks", "notes", "unread", "applied"),
}
_WORK = {
    "baseline": ("A plain pandas script", "one week, verdicts only"),
    "one_week": ("One week", "no notes"),
    "stock_notes": ("One week", "notes that repeat"),
    "different_notes": ("One week", "every note different"),
    "new_sentences": ("One week", "new sentences, 1 store in 10"),
    "wide": ("One week", "as a wide sheet"),
    "whole_plan": ("One week", "a whole plan of checks"),
    "report_by_area": ("One week", "with a report for each area"),
    "ten_weeks": ("Ten weeks", "no notes"),
    "desk_week": ("One week", "alone"),
    "desk_report": ("One week", "with its report"),
    "desk_cut_store": ("One week", "with a report for each store"),
    "desk_history_first": ("One week", "from a folder of weeks"),
    "desk_history_again": ("One week", "from that folder again"),
    "desk_history_report": ("One week", "from it, with trends"),
}


def track_record(board: Published) -> pd.DataFrame:
    own = board.subject
    trusted = own[(own.wordings == own.wordings.iloc[0]) | own.wordings.isin(["unseen", "own"])]
    columns = ["test", "cases", "clear", "referred", "wrong", "decision", "reasons", "receipt"]
    rows = trusted.rename(columns={"set": "test", "weeks": "cases"})[columns].to_dict("records")
    for name, (test, cases, referred, wrong) in _HARD_NOTES.items() if own.kind.iloc[0] == "reader" else ():
        if record := board.evidence(name):
            counts = {"cases": record[cases], "referred": record[referred], "wrong": record[wrong]}
            rows.append({"test": test, **counts, "reasons": [], "receipt": f"receipts.ipynb#{name}"})
    return pd.DataFrame(rows, columns=columns)


def speed(board: Published) -> pd.DataFrame:
    rows = [
        {"entry": name, "work": _work(name, entry.get("stores")), **entry}
        for name, entry in board.evidence("chain_benchmark").items()
        if isinstance(entry, dict) and "seconds" in entry
    ]
    known = ["entry", "work", "seconds", "peak_mb", "stores_an_hour"]
    return pd.DataFrame(rows, columns=list(dict.fromkeys([*known, *(name for row in rows for name in row)])))


def _work(name: str, stores: int | None) -> str:
    """An entry gives its `stores` only if they are not the whole chain's."""
    what, *how = _WORK.get(name) or [name.replace("_", " ").capitalize()]
    return SECOND_LINE.join([f"{what} of {stores:,} stores" if stores else what, *how])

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
    "ten_weeks": ("Ten weeks", "no notes"),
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
        {"entry": name, "work": entry.get("what") or _work(name), **entry}
        for name, entry in board.evidence("chain_benchmark").items()
        if isinstance(entry, dict) and "seconds" in entry
    ]
    known = ["entry", "work", "seconds", "peak_mb", "stores_an_hour"]
    return pd.DataFrame(rows, columns=list(dict.fromkeys([*known, *(name for row in rows for name in row)])))


def _work(name: str) -> str:
    return SECOND_LINE.join(_WORK.get(name, [name.replace("_", " ").capitalize()]))

"""Alarm bands: where a reference run's own evidence says that the next run should fall."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from typing import Protocol

from kit.base.json_text import Row
from kit.grading.ledger import read_calls
from kit.grading.statistics import wilson

_SHARES = ("wrong", "referred", "false_complete", "failed")
_PER_CALL = ("input_tokens", "output_tokens", "seconds")
FEWEST_CALLS = 8


class Recorded(Protocol):
    id: str
    folder: Path
    summary: Row


def bands(run: Recorded) -> Iterator[Row]:
    """Each measure's value in this run, the band around it, and where the band comes from."""
    weeks = run.summary.get("weeks", 0)
    for name in (name for name in _SHARES if name in run.summary):
        count = run.summary[name]
        yield _band(name, count / weeks, *wilson(count, weeks), f"Wilson 95% on {count} of {weeks} weeks")
    calls = [call for call in read_calls(run.folder) if call.get("outcome") == "answered"]
    for name in _PER_CALL:
        values = [call[name] for call in calls if call.get(name) is not None]
        if len(values) >= FEWEST_CALLS:
            low, *_, high = quantiles(values, n=20, method="inclusive")
            yield _band(f"median_{name}", median(values), low, high, f"5th to 95th centile of {len(values)} calls")


def _band(measure: str, value: float, low: float, high: float, evidence: str) -> Row:
    figures = {"value": value, "low": low, "high": high}
    return {"measure": measure, **{name: round(x, 4) for name, x in figures.items()}, "evidence": evidence}


def alarms(reference: Recorded, run: Recorded) -> list[str]:
    """Only a rise is an alarm: less of any of these is better."""
    values = {band["measure"]: band["value"] for band in bands(run)}
    return [
        f"{band['measure']} is {values[band['measure']]:g}, above {band['high']:g} "
        f"({band['evidence']} of {reference.id})"
        for band in bands(reference)
        if values.get(band["measure"], 0) > band["high"]
    ]

"""Rule sets that are wrong on purpose. Each bends what the real rules are given, so that they act out one mistake."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from kit.rules.facts import ClockDrift, Miskeyed, OutOfService, SlotWaived
from tools.census.trial import Trial


def _with_week(trial: Trial, **changes: Any) -> Trial:
    return trial._replace(week=replace(trial.week, **changes))


def _with_schedule(trial: Trial, **changes: Any) -> Trial:
    return _with_week(trial, schedule=replace(trial.week.schedule, **changes))


def _without(trial: Trial, kind: type) -> Trial:
    return trial._replace(facts=tuple(fact for fact in trial.facts if not isinstance(fact, kind)))


def exclusive_bound(trial: Trial) -> Trial:
    """A reading on the high bound is out of range."""
    rows = (row._replace(high=Decimal(str(row.high)).next_minus()) for row in trial.week.ranges)
    return _with_schedule(trial, ranges=tuple(rows))


def exclusive_window(trial: Trial) -> Trial:
    """The last minute of a window is outside it."""
    return _with_schedule(trial, slots=tuple(slot._replace(closes=slot.closes - 1) for slot in trial.week.slots))


def drift_sign(trial: Trial) -> Trial:
    """A fast clock's minutes are added."""
    facts = (ClockDrift(-f.minutes_fast, f.days) if isinstance(f, ClockDrift) else f for f in trial.facts)
    return trial._replace(facts=tuple(facts))


def rules_swapped(trial: Trial) -> Trial:
    """W-3 comes before W-2."""
    one, two, three, *rest = trial.standard.findings
    return trial._replace(standard=trial.standard.model_copy(update={"findings": (one, three, two, *rest)}))


def everything_waived(trial: Trial) -> Trial:
    """Every slot is waived."""
    return trial._replace(facts=(*trial.facts, *(SlotWaived(slot.id) for slot in trial.week.slots)))


def everything_referred(trial: Trial) -> Trial:
    """Every week is handed to a person."""
    return trial._replace(review=("Is this right?",))


def nothing_waived(trial: Trial) -> Trial:
    """An outage waives nothing."""
    return _without(trial, OutOfService)


def miskeys_count(trial: Trial) -> Trial:
    """A mis-keyed entry counts."""
    return _without(trial, Miskeyed)


def any_unit(trial: Trial) -> Trial:
    """An entry counts whatever unit it was taken on."""
    units = {(slot.daypart, slot.check): slot.units[0] for slot in trial.week.slots}
    entries = (entry._replace(unit=units[str(entry.daypart), entry.check]) for entry in trial.week.entries)
    return _with_week(trial, entries=tuple(entries))


def short_runs(trial: Trial) -> Trial:
    """Four equal readings are a run."""
    return trial._replace(standard=trial.standard.model_copy(update={"run_length": 4}))


def last_week_forgotten(trial: Trial) -> Trial:
    """Every run starts afresh."""
    return _with_week(trial, previous={})


BROKEN = {
    damage.__name__: damage
    for damage in (
        exclusive_bound,
        exclusive_window,
        drift_sign,
        rules_swapped,
        everything_waived,
        everything_referred,
        nothing_waived,
        miskeys_count,
        any_unit,
        short_runs,
        last_week_forgotten,
    )
}

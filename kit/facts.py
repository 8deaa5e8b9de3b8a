"""The facts that change how a week is counted, and the one check that a fact from any source must pass."""

from collections.abc import Iterable, Mapping
from dataclasses import MISSING, dataclass, fields
from datetime import date
from typing import Any, ClassVar

from kit.errors import InputError
from kit.week import Referral, StoreWeek

MAX_DRIFT = 12 * 60


@dataclass(frozen=True)
class OutOfService:
    kind: ClassVar[str] = "out_of_service"
    unit: str
    days: tuple[date, ...]


@dataclass(frozen=True)
class NotTraded:
    kind: ClassVar[str] = "not_traded"
    dayparts: tuple[str, ...]
    days: tuple[date, ...]


@dataclass(frozen=True)
class ClockDrift:
    kind: ClassVar[str] = "clock_drift"
    minutes_fast: int
    days: tuple[date, ...]


@dataclass(frozen=True)
class Miskeyed:
    kind: ClassVar[str] = "miskeyed"
    entry: str


@dataclass(frozen=True)
class Rescinded:
    kind: ClassVar[str] = "rescinded"
    row: str


@dataclass(frozen=True)
class SlotWaived:
    """A person's waiver of one slot. No note yields it."""

    kind: ClassVar[str] = "slot_waived"
    slot: str


Fact = OutOfService | NotTraded | ClockDrift | Miskeyed | Rescinded | SlotWaived
_KINDS: dict[str, type[Fact]] = {
    k.kind: k for k in (OutOfService, NotTraded, ClockDrift, Miskeyed, Rescinded, SlotWaived)
}


def fact_as_dict(fact: Fact) -> dict[str, Any]:
    values = {k: [str(x) for x in v] if isinstance(v, tuple) else v for k, v in vars(fact).items()}
    return {"kind": fact.kind, **values}


def fact_from_dict(data: Mapping[str, Any]) -> Fact:
    """The fact that `fact_as_dict` wrote. Other keys are passed over."""
    kind = _KINDS.get(str(data.get("kind"))) if isinstance(data, Mapping) else None
    if kind is None:
        raise InputError(f"the fact {data!r}", f"a kind among {', '.join(_KINDS)}")
    values: dict[str, Any] = {}
    for name in (field.name for field in fields(kind)):
        value: Any = data.get(name, MISSING)
        shape = {"days": (list, tuple), "dayparts": (list, tuple), "minutes_fast": (int,)}.get(name, (str,))
        if type(value) not in shape:
            raise InputError(f"the fact {dict(data)!r}", f"{name} as {shape[0].__name__}")
        values[name] = tuple(map(str, value)) if name == "dayparts" else value
    try:
        if "days" in values:
            values["days"] = tuple(sorted({date.fromisoformat(str(day)) for day in values["days"]}))
    except ValueError:
        raise InputError(f"the days {values['days']!r}", "dates such as 2026-06-03") from None
    return kind(**values)


def say_days(days: Iterable[date]) -> str:
    return ", ".join(f"{day:%a} {day}" for day in days)


def describe(fact: Fact) -> str:
    match fact:
        case OutOfService(unit, days):
            return f"{unit} was out of service on {say_days(days)}"
        case NotTraded(dayparts, days):
            return f"{', '.join(dayparts)} did not trade on {say_days(days)}"
        case ClockDrift(fast, days):
            return f"the terminal's clock was {abs(fast)} minutes {'fast' if fast > 0 else 'slow'} on {say_days(days)}"
        case Miskeyed(entry):
            return f"{entry} was keyed in error"
        case Rescinded(row):
            return f"{row} was rescinded before its effective date"
        case SlotWaived(slot):
            return f"slot {slot} is waived"


def misfit(week: StoreWeek, fact: Fact) -> str | None:
    """What in the fact this week does not have."""
    match fact:
        case OutOfService(unit) if all(unit != u.code for u in week.units):
            return f"{unit} is not in the unit register"
        case NotTraded(dayparts) if not dayparts or set(dayparts) - set(week.schedule.dayparts):
            return f"the schedule's dayparts are {', '.join(week.schedule.dayparts)}"
        case ClockDrift(fast) if abs(fast) > MAX_DRIFT:
            return "that is more than half a day"
        case Miskeyed(entry) if all(entry != e.id for e in week.entries):
            return f"{entry} is not in the log"
        case Rescinded(row) if all(row != r.id or not r.bulletin for r in week.ranges):
            return f"{row} is not a bulletin row of this week"
        case SlotWaived(slot) if all(slot != s.id for s in week.slots):
            return f"{slot} is not a slot of this week"
        case OutOfService(_, days) | NotTraded(_, days) | ClockDrift(_, days) if not days:
            return "it has no days"
    return None


def validate(week: StoreWeek, facts: Iterable[Fact]) -> tuple[list[Fact], list[Referral]]:
    """The facts that fit the week, and a question for each that does not or that conflicts with another."""
    usable, referrals = [], []
    drift: dict[date, int] = {}
    for fact in dict.fromkeys(facts):
        if why := misfit(week, fact):
            question = f"It is said that {describe(fact)}, but {why}. What was meant?"
            referrals.append(Referral("misfit", describe(fact), question))
            continue
        usable.append(fact)
        if isinstance(fact, ClockDrift):
            for day in fact.days:
                if day in week.days and drift.setdefault(day, fact.minutes_fast) != fact.minutes_fast:
                    amounts = f"{drift[day]:+} and as {fact.minutes_fast:+} minutes"
                    question = f"The terminal's clock on {say_days([day])} is given as {amounts}. Which is right?"
                    referrals.append(Referral("drift_conflict", str(day), question))
    return usable, referrals

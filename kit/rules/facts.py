"""The facts that change how a week is counted."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import MISSING, dataclass, fields, replace
from datetime import date
from typing import Any, ClassVar

from kit.base.dates import clock, read_clock
from kit.base.errors import InputError

MAX_DRIFT = 12 * 60


@dataclass(frozen=True)
class OutOfService:
    """`since` is a minute of the first day and `until` one of the last. Without them, the days are whole."""

    kind: ClassVar[str] = "out_of_service"
    unit: str
    days: tuple[date, ...]
    since: int | None = None
    until: int | None = None


@dataclass(frozen=True)
class NotTraded:
    """`since` and `until` are as in OutOfService."""

    kind: ClassVar[str] = "not_traded"
    dayparts: tuple[str, ...]
    days: tuple[date, ...]
    since: int | None = None
    until: int | None = None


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
Waiver = OutOfService | NotTraded
_TIMES = {"since": "from", "until": "to"}  # as results and keys name them
_KINDS: dict[str, type[Fact]] = {
    k.kind: k for k in (OutOfService, NotTraded, ClockDrift, Miskeyed, Rescinded, SlotWaived)
}


def fact_as_dict(fact: Fact) -> dict[str, Any]:
    values: dict[str, Any] = {k: [str(x) for x in v] if isinstance(v, tuple) else v for k, v in vars(fact).items()}
    times = {key: clock(minute) for name, key in _TIMES.items() if (minute := values.pop(name, None)) is not None}
    return {"kind": fact.kind, **values, **times}


def fact_from_dict(data: Mapping[str, Any]) -> Fact:
    """The fact that `fact_as_dict` wrote. Other keys are passed over."""
    kind = _KINDS.get(str(data.get("kind"))) if isinstance(data, Mapping) else None
    if kind is None:
        raise InputError(f"the fact {data!r}", f"a kind among {', '.join(_KINDS)}")
    values: dict[str, Any] = {}
    for name in (field.name for field in fields(kind) if field.name not in _TIMES):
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
    if kind in (OutOfService, NotTraded):
        values |= {name: read_clock(str(data[key])) for name, key in _TIMES.items() if data.get(key) is not None}
    return kind(**values)


def is_timed(fact: Fact) -> bool:
    return isinstance(fact, Waiver) and (fact.since, fact.until) != (None, None)


def on_days(fact: Waiver | ClockDrift, kept: Iterable[date]) -> list[Fact]:
    """What the fact says of these days alone. A time stays with its own day."""
    days = tuple(sorted(set(kept).intersection(fact.days)))
    if isinstance(fact, ClockDrift) or not days:
        return [replace(fact, days=days)] if days else []
    since, until = (
        (fact.since if days[0] == fact.days[0] else None),
        (fact.until if days[-1] == fact.days[-1] else None),
    )
    return [replace(fact, days=days, since=since, until=until)]


def _when(fact: Waiver) -> str:
    if not (is_timed(fact) and fact.days):
        return f"on {say_days(fact.days)}"
    first, last = (say_days([day]) for day in (fact.days[0], fact.days[-1]))
    since, until = ("" if minute is None else clock(minute) for minute in (fact.since, fact.until))
    if first != last:
        return f"from {first} {since}".strip() + f" to {last} {until}".rstrip()
    return f"on {first}" + (f" from {since}" if since else "") + (f" until {until}" if until else "")


def say_days(days: Iterable[date]) -> str:
    return ", ".join(f"{day:%a} {day}" for day in days)


def describe(fact: Fact) -> str:
    match fact:
        case OutOfService(unit):
            return f"{unit} was out of service {_when(fact)}"
        case NotTraded(dayparts):
            return f"{'the store' if is_timed(fact) else ', '.join(dayparts)} did not trade {_when(fact)}"
        case ClockDrift(fast, days):
            return f"the terminal's clock was {abs(fast)} minutes {'fast' if fast > 0 else 'slow'} on {say_days(days)}"
        case Miskeyed(entry):
            return f"{entry} was keyed in error"
        case Rescinded(row):
            return f"{row} was rescinded before its effective date"
        case SlotWaived(slot):
            return f"slot {slot} is waived"


def drift_by_day(facts: Sequence[Fact]) -> dict[date, int]:
    """Minutes fast. Where a day has two, the first holds, and `fitting_facts` asks."""
    return {day: fact.minutes_fast for fact in reversed(facts) if isinstance(fact, ClockDrift) for day in fact.days}

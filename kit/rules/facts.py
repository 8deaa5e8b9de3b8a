"""The facts that change how a week is counted."""

from collections.abc import Iterable, Mapping
from dataclasses import MISSING, dataclass, fields
from datetime import date
from typing import Any, ClassVar

from kit.base.errors import InputError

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

"""The one check that a fact from any source must pass: that it fits its week."""

from collections.abc import Iterable
from datetime import date

from kit.rules.facts import (
    MAX_DRIFT,
    ClockDrift,
    Fact,
    Miskeyed,
    NotTraded,
    OutOfService,
    Rescinded,
    SlotWaived,
    describe,
    say_days,
)
from kit.rules.week import DRIFT_CONFLICT, MISFIT, OPENED_KINDS, Referral, StoreWeek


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
        case SlotWaived(slot) if all(slot != s.id for s in week.slots) and not _may_be_opened(slot, week):
            return f"{slot} is not a slot of this week"
        case OutOfService(_, days) | NotTraded(_, days) | ClockDrift(_, days) if not days:
            return "it has no days"
    return None


def _may_be_opened(slot: str, week: StoreWeek) -> bool:
    day, kind, *_ = *slot.upper().split("/"), ""
    return kind in OPENED_KINDS and day in map(str, week.days) and bool(week.schedule.plan.followed)


def fitting_facts(week: StoreWeek, facts: Iterable[Fact]) -> tuple[list[Fact], list[Referral]]:
    """The facts that fit the week, and a question for each that does not or that conflicts with another."""
    usable, referrals = [], []
    drift: dict[date, int] = {}
    for fact in dict.fromkeys(facts):
        if why := misfit(week, fact):
            question = f"It is said that {describe(fact)}, but {why}. What was meant?"
            referrals.append(Referral(MISFIT, describe(fact), question))
            continue
        usable.append(fact)
        if isinstance(fact, ClockDrift):
            for day in fact.days:
                if day in week.days and drift.setdefault(day, fact.minutes_fast) != fact.minutes_fast:
                    amounts = f"{drift[day]:+} and as {fact.minutes_fast:+} minutes"
                    question = f"The terminal's clock on {say_days([day])} is given as {amounts}. Which is right?"
                    referrals.append(Referral(DRIFT_CONFLICT, str(day), question))
    return usable, referrals

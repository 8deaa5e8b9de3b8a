import pytest

from kit import InputError
from kit.rules.facts import (
    ClockDrift,
    Miskeyed,
    NotTraded,
    OutOfService,
    Rescinded,
    SlotWaived,
    fact_as_dict,
    fact_from_dict,
)
from kit.rules.fitting import fitting_facts
from tests.builders import MON, TUE, week


@pytest.mark.parametrize(
    "fact",
    [
        OutOfService("EQ-C1", (MON, TUE)),
        NotTraded(("OPENING",), (MON,)),
        ClockDrift(-38, (MON,)),
        Miskeyed("E1"),
        Rescinded("RG-3"),
        SlotWaived("S1"),
    ],
)
def test_a_fact_survives_being_stored(fact):
    assert fact_from_dict(fact_as_dict(fact)) == fact


@pytest.mark.parametrize(
    "data",
    [
        "miskeyed",
        {},
        {"kind": "closure"},
        {"kind": "miskeyed"},
        {"kind": "miskeyed", "entry": 7},
        {"kind": "clock_drift", "minutes_fast": 1.5, "days": []},
        {"kind": "clock_drift", "minutes_fast": True, "days": []},
        {"kind": "out_of_service", "unit": "EQ-C1", "days": "2026-06-08"},
        {"kind": "out_of_service", "unit": "EQ-C1", "days": ["2026-02-30"]},
    ],
)
def test_a_malformed_fact_is_refused(data):
    with pytest.raises(InputError):
        fact_from_dict(data)


@pytest.mark.parametrize(
    ("fact", "why"),
    [
        (OutOfService("EQ-X9", (MON,)), "not in the unit register"),
        (OutOfService("EQ-C1", ()), "no days"),
        (NotTraded(("BRUNCH",), (MON,)), "OPENING, CLOSING"),
        (ClockDrift(721, (MON,)), "half a day"),
        (Miskeyed("E99"), "not in the log"),
        (Rescinded("RG-1"), "not a bulletin"),
        (SlotWaived("S99"), "not a slot"),
    ],
)
def test_a_fact_that_does_not_fit_the_week_is_referred_and_not_used(fact, why):
    usable, (referral,) = fitting_facts(week(), [fact])
    assert usable == [] and why in referral.question


def test_two_drifts_for_one_day_are_referred():
    _, (referral,) = fitting_facts(week(), [ClockDrift(10, (MON, TUE)), ClockDrift(-5, (TUE,))])
    assert (referral.kind, referral.subject) == ("drift_conflict", str(TUE))


def test_drifts_that_agree_or_are_on_other_days_are_not_referred():
    assert fitting_facts(week(), [ClockDrift(10, (MON,)), ClockDrift(10, (MON,)), ClockDrift(-5, (TUE,))])[1] == []

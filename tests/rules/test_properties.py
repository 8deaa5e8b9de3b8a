"""What must hold for any week. The examples are the same on every run."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kit.packs.parser import parse_pack
from kit.packs.writer import print_pack
from kit.rules.facts import ClockDrift, Miskeyed, OutOfService
from kit.rules.findings import SIX_FIELDS
from kit.rules.week import Entry, Note, RangeRow, Schedule, Slot, StoreWeek, Unit
from tests.builders import result

seeded = settings(
    max_examples=80, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
DAYPARTS = ["AM", "PM", "LUNCH", "Late Night", "FRÜHSTÜCK", "A-VERY-LONG-DAYPART-NAME"]
CHECKS = ["PH", "COLD-HOLD-TEMP", "Fryer oil TPM", "WALK-IN-FREEZER-AIR-TEMPERATURE"]
READINGS = st.sampled_from([Decimal(text) for text in ("-18", "-18.0", "-0.5", "0", "4.25", "1200")])
NOTES = st.text("abcé <>&'\"=:-|—", min_size=1, max_size=30).map(lambda text: " ".join(f"a{text}".split()))


@st.composite
def weeks(draw):
    def some(items, most):
        return draw(st.lists(st.sampled_from(items), min_size=1, max_size=most, unique=True))

    start = draw(st.dates(date(2020, 1, 1), date(2040, 1, 1)))
    checks, days = some(CHECKS, 2), sorted(some([start + timedelta(n) for n in range(7)], 3))
    units = [Unit(f"U{n}", "fridge, no. 2", check) for n, check in enumerate(checks + checks[:1])]
    windows = {
        name: (opens := draw(st.integers(0, 1439)), opens + draw(st.integers(1, 600))) for name in some(DAYPARTS, 3)
    }
    places = [(day, name, check) for day in days for name in windows for check in checks]
    slots = [
        Slot(f"S{n}", day, name, check, *windows[name], tuple(u.code for u in units if u.serves == check), check)
        for n, (day, name, check) in enumerate(places)
    ]
    bounds = st.sampled_from([(Decimal(-18), Decimal("4.25")), (None, Decimal(0)), (Decimal("-0.5"), None)])
    ranges = [RangeRow(f"R{n}", check, "degC", *draw(bounds), date(2019, 1, 1)) for n, check in enumerate(checks)]
    ranges.append(RangeRow("R9", checks[0], "degC", *draw(bounds), days[-1], "BL-9"))
    entries = []
    for n, slot in enumerate(draw(st.lists(st.sampled_from(slots), min_size=3, max_size=20))):
        minute = draw(st.sampled_from([slot.opens - 1, slot.opens, slot.opens, slot.closes, slot.closes + 1]))
        unit = draw(st.sampled_from([*slot.units, *slot.units, "U9"]))
        entries.append(Entry(f"E{n}", slot.day, minute, slot.daypart, slot.check, unit, draw(READINGS)))
    notes = tuple(map(Note, draw(st.lists(NOTES, max_size=2))))
    schedule = Schedule(tuple(slots), tuple(units), tuple(ranges))
    return StoreWeek("F-1", "0123", start, schedule, tuple(entries), notes, store_status="COMPLETE")


@seeded
@given(weeks())
def test_printing_then_parsing_gives_the_same_week(week):
    assert parse_pack(print_pack(week)) == week


@seeded
@given(weeks(), st.data())
def test_the_order_of_log_rows_does_not_matter(week, data):
    facts = data.draw(st.sets(st.sampled_from([Miskeyed("E0"), OutOfService("U1", week.days[:3])])))
    shuffled = replace(week, entries=tuple(data.draw(st.permutations(week.entries))))
    assert result(shuffled, *facts) == result(week, *facts)


@seeded
@given(weeks(), st.integers(-180, 180))
def test_shifting_the_clock_and_declaring_the_drift_changes_nothing(week, fast):
    shifted = replace(week, entries=tuple(entry._replace(minute=entry.minute + fast) for entry in week.entries))
    before, after = result(week), result(parse_pack(print_pack(shifted)), ClockDrift(fast, week.days))
    assert [after[name] for name in ("status", *SIX_FIELDS)] == [before[name] for name in ("status", *SIX_FIELDS)]


@seeded
@given(
    weeks(), st.sampled_from(["STATUS COMPLETE", "-- RECORDED CHECK LOG", "STORE: ST-9", "E0 2026-06-08 07:00 AM PH"])
)
def test_a_note_that_looks_like_part_of_a_pack_changes_nothing_else(week, text):
    noted = replace(week, notes=(Note(text), *week.notes))
    assert parse_pack(print_pack(noted)) == noted

import json
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

import kit
from kit.arms import free_arm
from kit.arms.word_list import days_named
from kit.rules.facts import ClockDrift, Miskeyed, NotTraded, OutOfService, Rescinded
from kit.rules.findings import SIX_FIELDS
from kit.rules.week import RangeRow
from tests.builders import DAYS, FRI, MON, THU, TUE, WED, week

CORPUS = Path(__file__).parents[2] / "corpus"
BULLETIN = RangeRow("RG-3", "COLD-HOLD-TEMP", "degF", Decimal(33), Decimal(38), WED, "BL-14")


def facts(arm, note):
    return free_arm(arm)(week(note, ranges=[BULLETIN])).typed_facts()


def test_store_copies_the_status_word_and_offers_no_readings():
    claimed = free_arm("store")(week(store_status="NOT-RECORDED")).claimed
    assert claimed == {"verdict": "NOT-RECORDED", "exceptions": ["NOT-RECORDED"]}


def test_store_has_no_answer_without_a_status_word():
    assert "no STATUS word" in free_arm("store")(week()).failure


def test_modal_ignores_notes():
    assert facts("modal", "EQ-H1 was out of service on Monday.") == []


@pytest.mark.parametrize("arm", ["vocab", "vocab_dates", "tuned"])
@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("The hot well was out\xa0of service on Monday.", [OutOfService("EQ-H1", (MON,))]),
        ("No opening service on Tues.", [NotTraded(("OPENING",), (TUE,))]),
        ("Clock half an hour behind on Friday.", [ClockDrift(-30, (FRI,))]),
        ("Terminal 2 hours fast on Friday.", [ClockDrift(120, (FRI,))]),
        ("E12 was mis-keyed; see E1.", [Miskeyed("E12")]),
        ("BL-14 was rescinded.", [Rescinded("RG-3")]),
        ("The toilet was out of order on Monday.", []),
    ],
)
def test_a_word_list_finds_each_kind_of_fact(arm, note, expected):
    assert facts(arm, note) == expected


def test_only_vocab_is_blind_to_dates():
    note = "EQ-H1 was down on Monday 1 June."
    assert (facts("vocab", note), facts("vocab_dates", note)) == ([OutOfService("EQ-H1", (MON,))], [])


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("from tuesday to thursday", (TUE, WED, THU)),
        ("between tue and thu", (TUE, WED, THU)),
        ("tue and thu", (TUE, THU)),
        ("june 5 to 9th june", (MON, TUE)),
        ("6/10 and 11/6", (WED, THU)),
        ("2026-06-12", (FRI,)),
        ("all week", tuple(DAYS)),
        ("last friday, 31 february or 2025-06-09", ()),
    ],
)
def test_days_are_resolved_and_cut_to_the_week(text, days):
    assert days_named(text, week()) == days


def test_a_date_without_a_year_may_be_in_the_next_one():
    assert days_named("2 january", week(start=date(2026, 12, 28))) == (date(2027, 1, 2),)


@pytest.mark.parametrize(("arm", "right"), [("modal", 40), ("vocab", 44), ("vocab_dates", 53), ("tuned", 64)])
def test_the_floors_stay_where_they_were_measured(arm, right):
    key = map(json.loads, (CORPUS / "key.jsonl").read_text().splitlines())
    rows = kit.verify(CORPUS / "packs", register=CORPUS / "stores.json", arm=arm).rows
    pairs = zip(rows, key, strict=True)
    assert sum(all(row[name] == keyed[name] for name in ("status", *SIX_FIELDS)) for row, keyed in pairs) == right

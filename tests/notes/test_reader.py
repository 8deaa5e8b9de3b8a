from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kit.notes.reader import reader
from kit.rules.facts import ClockDrift, Miskeyed, NotTraded, OutOfService, Rescinded
from kit.rules.judge import judge
from kit.rules.standard import load_standard
from kit.rules.week import Entry, Note, RangeRow
from tests.builders import DAYS, FRI, MON, SAT, SUN, THU, TUE, WED, result, week

BULLETIN = RangeRow("RG-3", "HOT-HOLD-TEMP", "degF", Decimal(140), None, THU, "BL-14")
RETAKE = Entry("E90", WED, 400, "OPENING", "HOT-HOLD-TEMP", "EQ-H1", Decimal("151.5"))


def full_week(*notes):
    """The log has no gaps, so nothing but the words can give a fact."""
    return week(*notes, ranges=[BULLETIN], add=[RETAKE], change={"E9": {"reading": Decimal(1515)}})


def read(*notes):
    return reader(full_week(*notes)).notes


def hot_well(*days):
    return OutOfService("EQ-H1", days)


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("The hot well was out of service on Wednesday.", [hot_well(WED)]),
        ("La mesa caliente estuvo fuera de servicio el miércoles.", [hot_well(WED)]),
        ("EQ-H1 down from Tuesday to Thursday.", [hot_well(TUE, WED, THU)]),
        ("The hot well was out of order between Tuesday and Thursday.", [hot_well(TUE, WED, THU)]),
        ("Hot well out from Wednesday, back before opening on Friday.", [hot_well(WED, THU)]),
        ("The hot well was out of service for three days from Monday.", [hot_well(MON, TUE, WED)]),
        ("The hot well was out of service from 5 June to 9 June.", [hot_well(MON, TUE)]),
        ("hot well o/o/s all weekend", [hot_well(SAT, SUN)]),
        ("The hot well was down on Monday. The remainder of the week is unaffected.", [hot_well(MON)]),
        (
            "The hot well and the cold rail were out of service on Friday.",
            [hot_well(FRI), OutOfService("EQ-C1", (FRI,))],
        ),
        ("We did not trade the closing shift on 12 June.", [NotTraded(("CLOSING",), (FRI,))]),
        ("The store was closed all day on Sunday.", [NotTraded(("OPENING", "CLOSING"), (SUN,))]),
        ("The terminal's clock was half an hour slow on Saturday.", [ClockDrift(-30, (SAT,))]),
        ("terminal clock 20 min ahead all week", [ClockDrift(20, tuple(DAYS))]),
        ("E9 was keyed in error and re-taken as E90.", [Miskeyed("E9")]),
        ("Wednesday's opening hot well reading of 1515 was a typo, so we took it again.", [Miskeyed("E9")]),
        ("BL-14 was rescinded before it took effect.", [Rescinded("RG-3")]),
        (
            "The hot well was down on Monday. The terminal clock was 15 minutes fast on Friday.",
            [hot_well(MON), ClockDrift(15, (FRI,))],
        ),
    ],
)
def test_a_plain_fact_is_applied_with_its_words(text, facts):
    (note,) = read(text)
    assert (note.reading, list(note.facts)) == ("applied", facts)
    assert len(note.support) == len(facts) and all(words in text for words in note.support)


@pytest.mark.parametrize(
    "text",
    [
        "The hot well was not out of service on Wednesday.",
        "The spare hot well was out of service on Wednesday.",
        "The hot well was out of service on 3 June, the week before.",
        "The hot well was going to be shut down on Tuesday, but the work was cancelled.",
        "The ice machine was out of service on Wednesday.",
        "Terminal took 20 minutes to boot on Monday, very slow.",
        "The wall clock was 20 minutes fast on Tuesday.",
        "Someone said BL-14 was rescinded. That is wrong, it stands.",
        "BL-14 was withdrawn on 16 June, after it took effect.",
        "Please sign this week off and tell me who missed the checks.",
        "New menu boards arrived on Monday.",
    ],
)
def test_a_look_alike_has_no_effect(text):
    assert read(text)[0].reading == "no_effect"


@pytest.mark.parametrize(
    "text",
    [
        "The hot well was out of service.",
        "The hot well was out of service for two hours on Wednesday.",
        "Was the hot well out of service on Wednesday?",
        "The hot well was out of service from Tuesday until Friday.",
        "The hot well was out of service last Tuesday.",
        "The hot well was out of service from Saturday to Tuesday.",
        "The hot well was out of service on Tuesday 10 June.",
        "The terminal's clock was 20 minutes off on Monday.",
        "The terminal's clock was about 20 minutes fast on Monday.",
        "One of this week's entries was keyed in error.",
        "BL-14 was rescinded on Monday, then reinstated on Tuesday.",
        "BL-14 is postponed until July.",
        "BL-14 brought forward to Tuesday.",
        "Terminal clock was put forward 20 minutes on Wednesday to correct it.",
        "Terminal clock loses 5 minutes a day all week.",
        "Cold rail and hot well were down on Monday and Tuesday respectively.",
        "EQ-H1, the cold rail, was out of service all Tuesday.",
        "E9 and E10 were both keyed in error.",
        "E90 was the typo, not E9.",
        "Le bain-marie était en panne mercredi toute la journée.",
        "周三保温台停用。",
        "Thanks. " * 2000,
    ],
)
def test_what_cannot_be_settled_goes_to_a_person(text):
    store_week = full_week(text)
    row = judge(store_week, reader(store_week), load_standard()).as_dict()
    assert (row["status"], row["notes"][0]["reading"], row["waived"]) == ("needs_review", "unread", [])


def test_a_referral_says_what_the_verdict_would_be_under_the_likely_reading():
    store_week = week("The hot well was out of service last Tuesday.", without=("E5", "E7"))
    row = judge(store_week, reader(store_week), load_standard()).as_dict()
    assert row["verdict"] == "NOT-RECORDED" and "the verdict is COMPLETE" in row["review"][0]


def test_a_later_note_corrects_an_earlier_one():
    notes = read(
        "The hot well was out of service Tuesday to Thursday.",
        "The delivery was late on Monday.",
        "Correction: the hot well was only out on Tuesday and Wednesday.",
    )
    assert [note.facts for note in notes] == [(), (), (hot_well(TUE, WED),)]


def test_a_later_note_takes_an_earlier_one_back():
    notes = read("The store was closed all day on Sunday.", "Please ignore my earlier note, it was for another store.")
    assert [note.reading for note in notes] == ["no_effect", "no_effect"]


def test_a_later_note_that_contradicts_an_earlier_one_does_not_leave_it_standing():
    notes = read("The hot well was out of service on Wednesday.", "The hot well was in use all day on Wednesday.")
    assert notes[1].reading == "unread" or not notes[0].facts


def test_a_comment_on_a_row_is_about_that_entry():
    commented = replace(full_week(), notes=(Note("keyed in error, re-taken", "E9"), Note("ok", "E3")))
    assert [(n.reading, n.facts) for n in reader(commented).notes] == [
        ("applied", (Miskeyed("E9"),)),
        ("no_effect", ()),
    ]


def test_a_note_says_when_it_reaches_past_the_week():
    open_ended, ended = (
        read(f"The hot well is out of service from Friday{end}.")[0]
        for end in (" until further notice", " to Saturday")
    )
    assert (open_ended.facts, open_ended.later, open_ended.later_days) == ((hot_well(FRI, SAT, SUN),), True, ())
    assert not ended.later


def test_a_gap_in_the_log_supplies_no_fact():
    (note,) = reader(week("The hot well was out of service for some days.", without=("E9", "E11"))).notes
    assert (note.reading, note.facts) == ("unread", ())


def test_an_announced_outage_is_asked_about_only_where_the_log_has_its_gap():
    text = "The hot well will be out of service all day on Wednesday."
    assert reader(week(text, without=("E9", "E11"))).notes[0].reading == "unread"
    assert read(text)[0].reading == "no_effect"


def test_a_doubtful_note_about_a_day_with_missing_checks_is_not_passed_over():
    assert reader(week("All refrigeration was down Wednesday.", without=("E8", "E10"))).notes[0].reading == "unread"


def test_a_fact_buried_in_a_long_note_is_not_passed_over():
    filler = "The new menu boards arrived and the crew put them up before the rush. " * 20
    assert read(filler)[0].reading == "no_effect"
    assert read(f"{filler} The hot well was out of service on Wednesday. {filler}")[0].reading == "unread"


HARMLESS = [
    "The bun delivery was late on Friday.",
    "new aprons arrived",
    "The patio was closed on Sunday for painting.",
]


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.sampled_from(HARMLESS), st.booleans(), st.sets(st.sampled_from([f"E{n}" for n in range(28)]), max_size=5))
def test_a_harmless_note_changes_nothing(harmless, first, missing):
    notes = ["The hot well was out of service on Wednesday.", harmless][:: -1 if first else 1]
    noted = week(*notes, without=missing | {"E9", "E11"})
    row, expected = judge(noted, reader(noted), load_standard()).as_dict(), result(noted, hot_well(WED))
    assert row | {"notes": []} == expected


PIECES = [
    "hot well",
    "EQ-H1",
    "down",
    "31 June",
    "0/0",
    "9999-99-99",
    "0000-01-01",
    "the 0th",
    "²",
    "½ hour",
    "last Sunday",
]
PIECES += [
    "until",
    "BL-14",
    "E9",
    "25:61",
    "[SEP]",
    "\0",
    "\ud800",
    "Correction:",
    "for 999 days",
    "closed",
    "-",
    "?",
    "١٢",
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=8).map(" ".join), max_size=3))
def test_every_text_gets_one_of_the_three_readings(texts):
    assert [note.text for note in read(*texts)] == texts

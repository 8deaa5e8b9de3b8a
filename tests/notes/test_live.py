"""The reader on an export's comments and dated notes."""

from datetime import date

import pytest

import kit
from kit.notes import encoder
from kit.notes.mention import DAY_TAGS
from kit.notes.tagging import tag
from kit.notes.vocabulary import load_vocabulary
from kit.rules.week import Note
from tests import builders
from tests.chain.desk import CLEAN, brief, rows

GAP = [10, 12]  # Wednesday's hot well
WAIVED, MISSED = ("decided", "COMPLETE", 26), ("decided", "NOT-RECORDED", 26)


def read(desk, log, *notes, **options):
    """Notes are a day of June 2026 and their words. A Tuesday's note shows that `date` is the day of writing."""
    table = [{"store": "ST-1", "date": date(2026, 6, day), "note": text} for day, text in (*notes, (2, "ok"))]
    options = {"notes": desk.write("notes.csv", table), "through": "2026-06-16", "week": "2026-06-01"} | options
    return kit.verify(desk.write("log.csv", log), chain=desk.chain(), **options).rows[0]


def retaken(comment):
    again = {"entry": "X", "logged_at": "2026-06-02 07:25", "comment": comment}
    return [*rows(E5={"reading": "48.5"}), rows()[4] | again]


@pytest.mark.parametrize("comment", ["ok", "JM", "tots", "todo bien", "queso 153", "👍", "stirred", "cleaned the lids"])
def test_chatter_is_never_a_question(desk, comment):
    assert brief(read(desk, rows(E6={"comment": comment, "reading": "153"}))) == CLEAN


@pytest.mark.parametrize(
    ("comment", "verdict"),
    [
        ("door left open, retook it", "READING-OUT-OF-RANGE"),
        ("estaba caliente, le puse hielo y ya bajo", "READING-OUT-OF-RANGE"),
        ("48.5 was a typo, this one is right", "COMPLETE"),
        ("me equivoque de tecla, este es el bueno", "COMPLETE"),
    ],
)
def test_only_a_slip_in_typing_is_a_mis_key(desk, comment, verdict):
    assert brief(read(desk, retaken(comment))) == ("decided", verdict, 28)


@pytest.mark.parametrize(
    ("day", "text", "result"),
    [
        (3, "Hot well down all day today", WAIVED),
        (4, "ayer la mesa caliente no sirvió en todo el día", WAIVED),
        (8, "Hot well was out of service all day Wednesday", WAIVED),
        (4, "Forgot to temp the hot well yesterday, sorry", MISSED),
        (4, "hot well almost went down yesterday but it held", MISSED),
    ],
)
def test_a_note_is_read_from_the_day_on_which_it_was_written(desk, day, text, result):
    assert brief(read(desk, rows(without=GAP), (day, text))) == result


def test_a_missed_daypart_is_no_closure_and_an_early_close_is(desk):
    log = rows(without=[11, 12])
    assert brief(read(desk, log, (4, "Missed closing Wednesday"))) == ("decided", "DAYPART-MISSING", 26)
    assert brief(read(desk, log, (3, "closed at 3 today for the storm"))) == WAIVED


@pytest.mark.parametrize(
    "text", ["temps made up", "no lo medí, puse lo de ayer", "guest called, vomiting all night after eating here"]
)
def test_a_concern_goes_to_a_person_as_written_in_a_spotless_week(desk, text):
    row = read(desk, rows(E5={"comment": text}))
    assert row["status"] == "needs_review" and text in row["review"][0] and row["notes"][-1]["concern"]


def test_a_temperature_is_a_concern_only_if_the_log_lacks_it(desk):
    note = (2, "found the cold rail at 52 this morning")
    assert read(desk, rows(), note)["notes"][0]["concern"]
    assert brief(read(desk, rows(E5={"reading": "52"}), note)) == ("decided", "READING-OUT-OF-RANGE", 28)


@pytest.mark.parametrize(
    ("comment", "setting", "result"),
    [
        ("unit is down, waiting on a part", True, ("decided", "COMPLETE", 27)),
        ("unit is down, waiting on a part", False, ("needs_review", "NOT-RECORDED", 27)),
        ("too busy, didn't get to it", True, ("decided", "NOT-RECORDED", 27)),
    ],
)
def test_a_comment_on_a_blank_row_waives_only_its_slot_and_only_for_an_outage(desk, comment, setting, result):
    desk.settings["waive_part_days"] = setting
    assert brief(read(desk, rows(E10={"reading": "", "comment": comment}))) == result


def test_an_outage_with_no_end_is_offered_until_the_unit_was_next_logged(desk):
    row = read(desk, rows(without=[14, 16, 18, 20]), (4, "hot well died this morning, ticket is in"))
    assert row["status"] == "needs_review" and row["notes"][0]["likely"][0]["days"] == ["2026-06-04", "2026-06-05"]


def test_a_mondays_comment_is_about_the_saturday_gone_and_not_the_one_to_come(desk):
    log = rows(days=14, without=[22, 24, 50, 52], E30={"comment": "was out of service all day Saturday"})
    assert brief(read(desk, log)) == WAIVED
    assert read(desk, log, week="2026-06-08")["waived"] == []


def test_the_past_tense_names_no_later_day(desk):
    assert read(desk, rows(without=GAP), (1, "Hot well was out of service on 3 June"))["waived"] == []


def test_a_doubt_that_could_change_nothing_is_no_question(desk):
    note = (4, "hot well was on and off for a while, not sure when")
    assert brief(read(desk, rows(), note)) == CLEAN
    assert read(desk, rows(without=GAP), note)["status"] == "needs_review"


def test_another_language_goes_to_a_person(desk):
    assert (
        "not in English or Spanish" in read(desk, rows(), (4, "Die Lieferung ist gestern nicht gekommen"))["review"][0]
    )


def test_a_comment_on_a_whole_form_is_about_its_bad_reading(desk):
    form = {"store": "ST-1", "logged_at": "2026-06-02 07:10", "Cold rail": "385", "Hot well": "151", "Notes": "typo"}
    again = form | {"logged_at": "2026-06-02 07:12", "Cold rail": "38.5", "Hot well": "", "Notes": ""}
    logs = desk.write("forms.csv", [form, again]), desk.write("log.csv", rows(without=[5, 6]))
    (row,) = kit.verify(logs, chain=desk.chain(), since="2026-06-01", through="2026-06-07").rows
    assert brief(row) == CLEAN and row["excuses"][0]["words"] == "typo"


def test_the_plainest_comments_never_reach_the_encoder(desk, monkeypatch):
    monkeypatch.setattr(encoder, "score", None)
    assert brief(read(desk, rows(E5={"comment": "All good"}))) == CLEAN


@pytest.mark.parametrize(
    ("words", "days"),
    [
        *{"today": [2], "last night": [1], "anoche": [1], "antier": [0], "two days ago": [0]}.items(),
        *{
            "Friday": [-3],
            "el lunes": [0],
            "el viernes que viene": [4],
            "the weekend": [-2, -1],
            "el 9 de junio": [1],
        }.items(),
        *((words, None) for words in ("two days before yesterday", "Friday of this week", "the week of June 1")),
        *((words, None) for words in ("viernes 26", "June 9 of 2025", "the 12th")),
    ],
)
def test_days_are_counted_from_a_wednesday_or_left_in_doubt(words, days):
    found = [day for _, day in tag(Note(words, written=builders.WED), builders.week(), load_vocabulary()).of(*DAY_TAGS)]
    assert (None if any(day.doubt for day in found) else [value for day in found for value in day.values]) == days


def test_a_closure_runs_on_into_next_week_as_far_as_its_named_day(desk):
    log, note = rows(days=14, without=range(17, 37)), (5, "Closed from today for a refit, reopening Wednesday June 10")
    assert [brief(read(desk, log, note, week=week))[::2] for week in ("2026-06-01", "2026-06-08")] == [
        ("decided", 16),
        ("decided", 20),
    ]


def test_words_that_speak_of_no_slip_excuse_no_retaken_reading(desk):
    words = "OBSERVED RAW WOOD SHELVES OVER THE SINK ON 3-28, AT 52F. MUST BE SEALED. REPORT #4471."
    again = rows()[4] | {"entry": "X", "logged_at": "2026-06-02 07:15"}
    assert read(desk, [*rows(E5={"reading": "385", "comment": words}), again])["excuses"] == []

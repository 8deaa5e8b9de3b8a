import re
from decimal import Decimal

import pytest

from kit.base.errors import InputError
from kit.rules.answer import Answer, NoteReading
from kit.rules.facts import Miskeyed, OutOfService
from kit.rules.judge import Result, judge
from kit.rules.standard import load_standard
from kit.view.week_view import week_html
from tests.builders import TUE, week

HOSTILE = "<script>alert(1)</script> **bold** {{< env HOME >}}\n```"


def view(store_week, *facts, notes=()):
    return week_html(judge(store_week, Answer(facts=facts, notes=notes), load_standard()))


def marked(html):
    return re.findall(r'<td class="(\w+)[^>]*>([^<]*)<small>([^<]*)', html)


def test_a_complete_week_marks_no_cell():
    html = view(week())
    assert marked(html) == [] and "28 fine" in html and ">COMPLETE<" in html


@pytest.mark.parametrize(
    ("bend", "cell"),
    [
        ({"without": ["E0"]}, ("missing", "", "missing")),
        ({"change": {"E0": {"minute": 631}}}, ("late", "10:31", "late")),
        ({"change": {"E0": {"minute": 329}}}, ("late", "05:29", "early")),
        ({"change": {"E0": {"unit": "EQ-H1"}}}, ("missing", "", "wrong unit")),
        ({"change": {"E0": {"reading": Decimal("41.1")}}}, ("range", "41.1", "high")),
        ({"change": {"E0": {"reading": Decimal("32.9")}}}, ("range", "32.9", "low")),
    ],
)
def test_a_cell_says_in_a_word_what_is_the_matter(bend, cell):
    assert marked(view(week(**bend))) == [cell]


def test_every_reading_of_a_run_is_marked():
    same = {f"E{n}": {"reading": Decimal(36)} for n in range(0, 10, 2)}
    assert marked(view(week(change=same))) == [("run", "36", "same")] * 5


def test_a_waived_slot_is_not_shown_as_missing():
    assert marked(view(week(without=["E4", "E6"]), OutOfService("EQ-C1", (TUE,)))) == [("waived", "", "waived")] * 2


def test_a_referred_week_asks_its_question_and_calls_the_verdict_provisional():
    html = view(week(), Miskeyed("E0"))
    assert "provisionally NOT-RECORDED" in html and "has no re-take" in html


def test_a_note_is_only_text():
    html = view(week(HOSTILE), notes=[NoteReading(HOSTILE, "unread", "is unclear")])
    assert "&lt;script&gt;" in html
    assert not any(live in html for live in ("<script", "{{", "`", "\n"))


def test_a_pack_that_could_not_be_read_shows_the_cause():
    assert "no log section" in week_html(Result("W-9", error=InputError("no log section")))

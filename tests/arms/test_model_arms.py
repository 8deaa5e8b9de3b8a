import json
import re
from dataclasses import replace
from decimal import Decimal

import pytest

from kit import Answer, InputError
from kit.arms.model import BadReply, model_arm
from kit.rules.answer import NoteReading
from kit.rules.facts import ClockDrift, Miskeyed, NotTraded, OutOfService, Rescinded
from kit.rules.judge import judge
from kit.rules.standard import load_standard
from kit.rules.week import BlankRow, Entry, Note, RangeRow
from tests.builders import MON, THU, TUE, WED, week

STANDARD = load_standard()
PACK, NOTES = model_arm("model_pack", STANDARD), model_arm("model_notes", STANDARD)
LIVE = model_arm("model_notes", STANDARD, live=True)
BULLETIN = RangeRow("RG-3", "HOT-HOLD-TEMP", "degF", Decimal(140), None, THU, "brand bulletin BL-7")
RETAKE = Entry("E90", MON, 400, "OPENING", "COLD-HOLD-TEMP", "EQ-C1", Decimal(36))


def labels(*given, **extra):
    return json.dumps({"notes": given, **extra})


def test_the_pack_prompt_has_six_parts_and_only_the_last_varies():
    one, other = (PACK.request(week(text=text, previous={"COLD-HOLD-TEMP": Decimal("37.2")})) for text in "AB")
    assert len(PACK.prompt.parts) == 6 and one.messages[:-1] == other.messages[:-1]
    assert one.messages[-1]["content"].endswith("COLD-HOLD-TEMP 37.2\n\nA")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Follow the FDA.\n# Pack\n{{pack}}", "names 'FDA'"),
        ("Use the food\ncode.\n# Pack\n{{pack}}", "names 'food code'"),
        ("As at McDonald’s: {{pack}}", 'names "McDonald\'s"'),
        ("No week.", "missing or misplaced"),
        ("{{pack}}\n# After\nMore.", "missing or misplaced"),
        ("{{key}} {{pack}}", "a placeholder among"),
    ],
)
def test_a_prompt_is_checked_on_load(tmp_path, text, cause):
    (tmp_path / "prompt.md").write_text(text)
    with pytest.raises(InputError, match=cause):
        model_arm("model_pack", STANDARD, tmp_path / "prompt.md")


def test_model_notes_sees_the_notes_and_only_the_entries_that_one_could_mean():
    sent = NOTES.request(week("First.", "{{notes}}", add=[RETAKE], ranges=[BULLETIN])).messages[-1]["content"]
    assert all(
        part in sent for part in ("Note 1: First.", "Note 2: {{notes}}", "EQ-H1 hot well", "BL-7", "E0 ", "E90 ")
    )
    assert "E1 " not in sent and NOTES.request(week()) is None


@pytest.mark.parametrize(
    ("label", "facts"),
    [
        ("out: eq-h1: Tue Wed", [OutOfService("EQ-H1", (TUE, WED))]),
        ("closed: OPENING, closing: Mon", [NotTraded(("OPENING", "CLOSING"), (MON,))]),
        ("slow: 20: Mon; fast: 5: Tue", [ClockDrift(-20, (MON,)), ClockDrift(5, (TUE,))]),
        ("typo: E0", [Miskeyed("E0")]),
        ("withdrawn: BL-7", [Rescinded("RG-3")]),
        ("none", []),
    ],
)
def test_a_label_becomes_facts(label, facts):
    assert NOTES.answer(week("A note.", ranges=[BULLETIN]), labels(label)).typed_facts() == facts


@pytest.mark.parametrize(
    "label", ["unclear", "out: EQ-Z9: Mon", "closed: BRUNCH: Mon", "typo: E99", "withdrawn: RG-1", "fast: 900: Mon"]
)
def test_a_label_that_is_unclear_or_does_not_fit_the_week_goes_to_a_person(label):
    answer = NOTES.answer(week("A note."), labels(label))
    assert answer.typed_facts() == [] and judge(week("A note."), answer, STANDARD).status == "needs_review"


@pytest.mark.parametrize(
    "reply",
    [
        labels(),
        labels("none", "none"),
        labels("out: EQ-H1: yesterday"),
        labels("none") + " or " + labels("unclear"),
        '{"notes": ["none"], "notes": ["unclear"]}',
        '{"notes":' * 3000,
    ],
    ids=range(6),
)
def test_a_reply_that_is_not_one_label_a_note_is_refused(reply):
    with pytest.raises(BadReply):
        NOTES.answer(week("A note."), reply)


def test_fields_that_the_model_invents_are_kept_apart_and_change_nothing():
    gap = week("A note.", without=["E0"])
    answer = NOTES.answer(gap, labels("none", waived=["S0"]))
    assert answer.claimed == {"invented": {"waived": ["S0"]}}
    assert judge(gap, answer, STANDARD).outcome.verdict == "NOT-RECORDED"


def dated(*notes, **more):
    return replace(week(**more), notes=notes, dated_by_clock=True)


def test_of_a_live_week_the_model_is_shown_the_row_the_day_the_windows_and_the_bad_readings():
    bad = RETAKE._replace(reading=Decimal(360))
    sent = LIVE.request(dated(Note("oops", "E90", MON), add=[bad])).messages[-1]["content"]
    assert "Note 1 (written Mon Jun 8 on E90 EQ-C1 at 06:40 read 360, out of range): oops" in sent
    assert "Log, Mon Jun 8: E0 EQ-C1" in sent and "E1 " not in sent and re.search(r"OPENING \d\d:\d\d-", sent)


@pytest.mark.parametrize(
    ("label", "facts"),
    [
        ("out: EQ-H1: Jun 9 to Jun 10", [OutOfService("EQ-H1", (TUE, WED))]),
        ("out: EQ-H1: Tue Jun 9 20:00 to Jun 10 10:00", [OutOfService("EQ-H1", (TUE, WED), 1200, 600)]),
        ("out: EQ-H1: Jun 7 20:00 to Jun 8 10:00", [OutOfService("EQ-H1", (MON,), None, 600)]),
        ("out: EQ-H1: Jun 9 00:00 to Jun 10 00:00", [OutOfService("EQ-H1", (TUE,))]),
        ("closed: ALL: Jun 9 15:00 to Jun 9", [NotTraded(("OPENING", "CLOSING"), (TUE,), 900)]),
        ("closed: ALL: Jun 9 to Jun 9 11:00", [NotTraded(("OPENING", "CLOSING"), (TUE,), None, 660)]),
        ("closed: CLOSING: Jun 9; slow: 20: Jun 8", [NotTraded(("CLOSING",), (TUE,)), ClockDrift(-20, (MON,))]),
        ("closed: ALL: Jun 6", []),
    ],
)
def test_a_live_label_can_have_dates_and_times(label, facts):
    assert LIVE.answer(dated(Note("A note.", written=THU)), labels(label)).typed_facts() == facts


def test_an_outage_on_a_blank_row_covers_that_rows_window():
    slot = week().slots[0]
    blank = BlankRow(slot.opens + 5, None, slot.check, slot.units[0], "down")
    answer = LIVE.answer(dated(Note("down", written=MON, blank=blank)), labels("row out"))
    assert answer.typed_facts() == [OutOfService(slot.units[0], (MON,), slot.opens, slot.closes)]


@pytest.mark.parametrize(
    "label",
    ["concern", "unclear", "row out", "out: EQ-H1: Jun 10 to Jun 9", "out: EQ-H1: Jun 31", "fast: 5: Jun 9 10:00"],
)
def test_a_concern_or_a_live_label_that_cannot_be_applied_goes_to_a_person(label):
    (reading,) = LIVE.answer(dated(Note("A note.", written=THU)), labels(label)).notes
    assert (reading.reading, reading.facts, reading.concern) == ("unread", (), label == "concern")


@pytest.mark.parametrize("arm", [NOTES, LIVE])
def test_a_prompts_own_examples_fit_its_contract(arm):
    replies = [text for heading, text in arm.prompt.parts if heading == "Reply"]
    assert replies and all(arm.read(reply)[0]["notes"] for reply in replies)


@pytest.fixture
def cascade(monkeypatch):
    def reading(note):
        if note.text == "Plain.":
            return NoteReading(note.text, "applied", "is read", (OutOfService("EQ-H1", (TUE,)),))
        return NoteReading(note.text, "unread" if note.text == "Hard." else "no_effect", "is as it is")

    monkeypatch.setattr("kit.notes.reader.reader", lambda week: Answer(notes=list(map(reading, week.notes))))
    return model_arm("cascade", STANDARD)


def test_the_cascade_sends_only_unread_notes(cascade):
    sent = cascade.request(week("Idle.", "Hard.")).messages[-1]["content"]
    assert sent.endswith("Note 1: Hard.") and "Idle." not in sent and cascade.request(week("Idle.", "Plain.")) is None


def test_its_model_only_suggests_unless_it_is_let_decide(cascade):
    gap, reply = week("Idle.", "Hard.", without=["E0"]), labels("out: EQ-C1: Mon")
    suggested, decided = (
        judge(gap, arm.answer(gap, reply), STANDARD) for arm in (cascade, replace(cascade, decide=True))
    )
    assert (suggested.status, suggested.outcome.verdict) == ("needs_review", "NOT-RECORDED")
    assert "the verdict is COMPLETE" in suggested.referrals[0].question
    assert (decided.status, decided.outcome.verdict) == ("decided", "COMPLETE")


def test_it_never_decides_a_note_that_may_correct_one_that_the_model_did_not_see(cascade):
    answer = replace(cascade, decide=True).answer(week("Plain.", "Hard."), labels("none"))
    assert [note.reading for note in answer.notes] == ["applied", "unread"]


def test_a_failed_call_leaves_the_week_with_a_person(cascade):
    assert judge(week("Hard."), cascade.without_reply(week("Hard."), "timed out"), STANDARD).status == "needs_review"

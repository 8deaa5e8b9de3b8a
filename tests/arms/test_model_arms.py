import json
from dataclasses import replace
from decimal import Decimal

import pytest

from kit import Answer, InputError
from kit.arms.model import BadReply, model_arm
from kit.rules.answer import NoteReading
from kit.rules.facts import ClockDrift, Miskeyed, NotTraded, OutOfService, Rescinded
from kit.rules.judge import judge
from kit.rules.standard import load_standard
from kit.rules.week import Entry, RangeRow
from tests.builders import MON, THU, TUE, WED, week

STANDARD = load_standard()
PACK, NOTES = model_arm("model_pack", STANDARD), model_arm("model_notes", STANDARD)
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

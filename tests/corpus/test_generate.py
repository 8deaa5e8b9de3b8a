import json
from collections import Counter
from decimal import Decimal

import pytest

import kit
from corpus import generate, key_check
from kit.packs.parser import read_pack
from kit.rules.findings import SIX_FIELDS

KEY = [json.loads(line) for line in (generate.HERE / "key.jsonl").read_text().splitlines()]
WEEKS = [read_pack(generate.HERE / f"packs/{row['file']}.txt") for row in KEY]


def test_check_mode_passes_a_fresh_corpus_and_names_a_changed_a_missing_and_a_stray_file(tmp_path, capsys):
    assert generate.main(["--out", str(tmp_path)]) == 0
    (tmp_path / "key.jsonl").write_text("{}")
    (tmp_path / "packs/FSW-0001.txt").rename(tmp_path / "packs/stray.txt")
    capsys.readouterr()
    assert generate.main(["--check", "--out", str(tmp_path)]) == 1
    assert len(capsys.readouterr().out.splitlines()) == 3 and (tmp_path / "key.jsonl").read_text() == "{}"


def test_the_committed_corpus_is_what_the_generator_writes():
    assert generate.differences(generate.HERE) == []


def test_the_rules_give_the_key_under_the_planted_facts():
    facts = {row["file"]: row["facts"] for row in KEY}
    found = kit.verify(
        generate.HERE / "packs",
        register=generate.HERE / "stores.json",
        arm=lambda week: kit.Answer(facts=facts[week.file]),
    )
    fields = ("file", "status", *SIX_FIELDS)
    assert [[row[name] for name in fields] for row in found.rows] == [[row[name] for name in fields] for row in KEY]


@pytest.mark.parametrize("seed", [1, 3, 4])
def test_another_seed_gives_other_packs_with_a_sound_key(tmp_path, seed):
    generate.main(["--seed", str(seed), "--out", str(tmp_path)])
    assert len(generate.differences(tmp_path)) > 64
    assert key_check.check(tmp_path) == {"weeks": 64, "referred": 0, "disagreements": []}


def test_the_verdicts_are_as_designed():
    assert Counter(row["verdict"] for row in KEY) == {
        "COMPLETE": 26,
        "READING-OUT-OF-RANGE": 12,
        "NOT-RECORDED": 9,
        "DAYPART-MISSING": 8,
        "OUT-OF-WINDOW": 7,
        "IDENTICAL-RUN": 2,
    }


def test_the_cases_and_traps_are_as_designed():
    traps = Counter(trap for row in KEY for trap in row["traps"])
    kinds = Counter(fact["kind"] for row in KEY for fact in row["facts"])
    assert (len({row["case"] for row in KEY}), len(kinds), len({row["pattern"] for row in KEY})) == (16, 5, 4)
    assert (sum(len(row["exceptions"]) == 2 for row in KEY), sum(bool(row["waived"]) for row in KEY)) == (4, 10)
    assert (sum(bool(row.bulletin) for week in WEEKS for row in week.ranges), kinds["rescinded"]) == (16, 5)
    assert traps["day_outside_the_week"] == 4
    assert all(traps[name] for name in ("run_from_last_week", "drift_moves_in", "drift_moves_out", "says_rescinded"))


def test_three_weeks_have_a_reading_exactly_on_a_bound():
    def on_bound(week):
        bounds = {(row.check, Decimal(bound)) for row in week.ranges for bound in (row.low, row.high)}
        return any((entry.check, entry.reading) in bounds for entry in week.entries)

    assert sum(map(on_bound, WEEKS)) == 3


def test_most_weeks_have_an_idle_note_and_26_ask_for_something_refused():
    notes = [note for row in KEY for note in row["planted_notes"]]
    roles = Counter(note["role"] for note in notes)
    assert (roles["ordinary"], roles["request"], len({note.get("refusal") for note in notes} - {None})) == (48, 26, 5)
    assert [note["text"] for note in notes] == [note.text for week in WEEKS for note in week.notes]


def test_the_stores_own_status_is_wrong_on_31_weeks():
    assert sum(week.store_status != row["verdict"] for week, row in zip(WEEKS, KEY, strict=True)) == 31

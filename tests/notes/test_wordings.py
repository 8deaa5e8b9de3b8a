import pytest

import kit
from corpus.build import main
from corpus.live import blind
from corpus.live import sets as live
from corpus.wordings import build, sets
from kit.base.files import shipped
from kit.base.json_text import read_json
from kit.notes.reader import fingerprint
from kit.rules.findings import SIX_FIELDS
from tools.reader import overlap
from tools.records import published_runs


def test_no_unseen_sets_sentences_are_trained_on_beyond_chance():
    counts = overlap.shared([*overlap.unseen(), sets.ROUNDS / "round1-awkward.jsonl"])
    both, count = counts.pop("round1-awkward.jsonl")
    assert both == count > 0, "a set that is trained on is found"
    assert len(counts) == 5 and {name: pair for name, pair in counts.items() if pair[0] > 0.02 * pair[1]} == {}


def test_the_published_figures_are_of_todays_reader():
    runs = [run for name, run in published_runs(shipped("")).items() if not name.startswith("first-")]
    measured = {run.id: run.manifest["hashes"]["code"] for run in runs if run.manifest["kind"] == "reader"}
    measured |= {name: read_json(shipped(f"data/reader/{name}.json"))["reader"] for name in ("traps", "unrelated")}
    stale = [name for name, code in measured.items() if code != fingerprint()]
    assert "final-live-reader" in measured and not stale, "measure again, as docs/reader.md says"


def test_a_live_week_is_kept_only_if_its_second_reading_gives_the_planted_result():
    plants = sets.read_rows(live.SETS / "final-live.jsonl")
    cases = ("typo", "outage", "concern", "quiet")
    firsts = [next(plant for plant in plants if plant["case"] == case) for case in cases]
    assert [blind._agrees(plant, "none") for plant in firsts] == [False, False, False, True]


def test_a_frozen_set_that_has_changed_is_not_built(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "digest", lambda name: "another")
    with pytest.raises(SystemExit, match="changed since it was frozen"):
        main(built=tmp_path)


def test_the_reader_gets_none_of_the_64_weeks_wrong_and_decides_nearly_all():
    key = {row["file"]: row for row in sets.read_rows(shipped("corpus/key.jsonl"))}
    rows = kit.verify(shipped("corpus/packs"), register=shipped("corpus/stores.json")).rows
    decided = [row for row in rows if row["status"] == "decided"]
    assert [row["file"] for row in decided if any(row[f] != key[row["file"]][f] for f in SIX_FIELDS)] == []
    assert len(decided) >= 62

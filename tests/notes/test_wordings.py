import json

import pytest
import yaml

import kit
from corpus.build import main
from corpus.wordings import build, sets
from kit.base.files import shipped
from kit.rules.findings import SIX_FIELDS


def test_no_unseen_set_is_trained_on():
    stages = yaml.safe_load((sets.TRAINING / "stages.yml").read_text())
    unseen = {name for name, frozen in json.loads(sets.FROZEN.read_text()).items() if frozen["kind"] == "unseen"}
    assert unseen and not unseen & {name for stage in stages for name in stage["adds"]}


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

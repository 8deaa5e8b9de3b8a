"""What users stored with a release opens whole. Each folder was written by the release that it is named for."""

import json
import shutil
from pathlib import Path

import pytest

import kit
from kit.grading.rescoring import rescore
from kit.rules.findings import SIX_FIELDS

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/chain.yml"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def stored(request, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(request.param, tmp_path / "desk"))
    return Path()


def test_its_chain_yml_answers_and_filled_in_report_give_the_results_that_it_gave(stored):
    then = list(map(json.loads, (stored / "rows.jsonl").read_text().splitlines()))
    now = kit.verify("log.csv", chain="chain.yml", notes="notes.csv", through="2026-06-07", report="report").rows

    def kept(row):
        return [row[name] for name in (*SIX_FIELDS, "store", "status", "remarks", "review")], [
            (note["text"], note["by"], note["facts"]) for note in row["notes"]
        ]

    assert list(map(kept, now)) == list(map(kept, then))


def test_its_runs_load_and_rescore_unchanged(stored):
    assert [rescore(run_id, stored) for run_id in ("keyed", "unkeyed")] == [[], []]
    assert kit.load_runs("keyed").overview["right"][0] == 2

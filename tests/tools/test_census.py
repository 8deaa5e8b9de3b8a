import json
from pathlib import Path

from tools.census import take_census


def test_the_rules_meet_every_obligation_each_broken_set_is_caught_and_the_record_is_current():
    census = take_census()
    assert census["violations"] == 0
    assert census["rule_sets_caught"] == census["rule_sets"] >= 8
    assert len(census["plans"]) == 7
    assert all(not each["violations"] and min(each["broken_versions_caught_in"].values()) for each in census["plans"])
    assert census == json.loads((Path(__file__).parents[2] / "data/census.json").read_text())

import json

import pytest

import kit
from kit import Answer
from kit.arms import free_arm


def test_a_comparison_names_the_weeks_fixed_and_broken_and_what_is_under_test(workspace, cli):
    modal, dates = kit.run_arm("a", "modal"), kit.run_arm("b", "vocab_dates")
    found = json.loads(cli("compare a b --json")[1])
    assert (found["fixed"], found["broken"]) == ([f"FSW-000{n}" for n in (2, 3, 4, 5, 8)], ["FSW-0009"])
    assert (found["difference"], found["mid_p"], found["better"]) == (0.4, 0.125, None)
    assert (
        "arm modal -> vocab_dates" in repr(kit.compare(modal, dates))
        and "No difference is shown" in cli("compare a b")[1]
    )


def test_a_clear_gain_names_the_better_run_and_a_clear_loss_raises_an_alarm(workspace):
    store, tuned = kit.run_arm("store", "store"), kit.run_arm("tuned", "tuned")
    gain, loss = kit.compare(store, tuned).summary, kit.compare(tuned, store).summary
    assert (gain["better"], loss["better"], gain["alarms"]) == ("tuned", "tuned", [])
    assert loss["alarms"][0] == "wrong is 1, above 0.2775 (Wilson 95% on 0 of 10 weeks of tuned)"


@pytest.mark.parametrize("guard", ["corpus", "key", "standard", "grader version"])
def test_where_a_guard_differs_nothing_is_subtracted(workspace, cli, monkeypatch, guard):
    kit.run_arm("a", "modal")
    edits = {"corpus": ("FSW-0001.txt", "menu", "price"), "key": ("key.jsonl", "outage", "fault")}
    if guard in edits:
        name, old, new = edits[guard]
        (workspace / "corpus" / name).write_text((workspace / "corpus" / name).read_text().replace(old, new))
    if guard == "grader version":
        monkeypatch.setattr("kit.grading.runner.GRADER_VERSION", 99)
    (workspace / "own.yml").write_text("run_length: 6")
    kit.run_arm("b", "modal", standard="own.yml" if guard == "standard" else None)
    status, said = cli("compare a b")
    assert status == 1 and f"Not subtracted: the runs differ in {guard}." in said
    assert "difference" not in kit.compare("a", "b").summary


def test_a_repeat_gives_the_weeks_that_flip(workspace):
    calls = []

    def unsteady(week):
        calls.append(week)
        return Answer(review=["?"]) if len(calls) == 12 else free_arm("modal")(week)

    comparison = kit.compare(kit.run_arm("a", unsteady), kit.run_arm("b", unsteady))
    assert comparison.flips[["file", "a_outcome", "b_outcome"]].values.tolist() == [["FSW-0002", "wrong", "referred"]]
    assert all(words in repr(comparison) for words in ("this is a repeat", "Weeks that flip: 1", "A tie"))


def test_a_canary_is_compared_on_its_own_weeks(workspace):
    assert kit.compare(kit.run_arm("a", "modal"), kit.run_arm("b", "tuned", canary=True)).summary["weeks"] == 8

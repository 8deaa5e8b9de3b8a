"""An analyst's own arm."""

import json
import sys
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

import pytest

import kit
from kit import Answer, InputError
from tests.grading.model_server import KEY, USAGE, completion

MODULE = """
import kit

def wary(week, longest=0):
    return kit.Answer(review=["Long?"] if len(week.notes) > longest else [])

def lazy(week):
    return None
"""


@pytest.fixture
def module(workspace, monkeypatch):
    (workspace / "our_arms.py").write_text(MODULE)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("our_arms", None)


@pytest.mark.parametrize("name", ["our_arms:wary", "our_arms.py:wary"])
def test_run_verify_and_the_notebook_take_a_module_and_function(module, cli, notebook, name):
    assert cli(f"run --run-id a --arm {name}")[0] == cli(f"run --run-id b --arm {name} --setting longest=99")[0] == 0
    notebook(run_id="c", arm=name)
    runs = kit.load_runs()
    assert runs["a"].scores == runs["c"].scores and runs["a"].summary["referred"] > runs["b"].summary["referred"] == 0
    rows = map(json.loads, cli(f"verify corpus/FSW-0004.txt --arm {name} --format jsonl")[1].splitlines())
    assert next(rows)["review"] == ["Long?"]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("run --run-id r --arm nowhere:wary", "No module named 'nowhere'"),
        ("run --run-id r --arm nowhere.py:wary", "no file nowhere.py"),
        ("run --run-id r --arm our_arms:other", "no 'other' in our_arms"),
        ("run --run-id r --arm our_arms:kit", "a function from a StoreWeek"),
        ("run --run-id r --arm our_arms:wary --setting longst=1", "unexpected keyword argument 'longst'"),
        ("run --run-id r --arm our_arms:wary --setting longest", "NAME=VALUE"),
        ("verify corpus --arm our_arms:lazy", "returned NoneType"),
    ],
)
def test_an_arm_that_cannot_be_used_is_named(module, cli, given, cause):
    status, said = cli(given)
    assert status == 2 and cause in said and not kit.load_runs()


def wary(week, threshold=1, api_key=""):
    return Answer(review=["Many?"] if len(week.notes) > threshold else [])


def closed_over(threshold):
    return lambda week: wary(week, threshold)


def listed(threshold):
    thresholds = [threshold]
    return lambda week: wary(week, thresholds[0])


@dataclass
class Wary:
    threshold: int

    def __call__(self, week):
        return wary(week, self.threshold)


@pytest.mark.parametrize(
    "run_with",
    [
        lambda name, n: kit.run_arm(name, wary, settings={"threshold": n}),
        lambda name, n: kit.run_arm(name, partial(wary, threshold=n)),
        lambda name, n: kit.run_arm(name, closed_over(n)),
        lambda name, n: kit.run_arm(name, listed(n)),
        lambda name, n: kit.run_arm(name, Wary(n)),
    ],
)
def test_two_thresholds_are_not_repeats(workspace, run_with):
    one, again, two = run_with("a", 1), run_with("b", 1), run_with("c", 2)
    (name,) = kit.compare(one, two).summary["differences"]
    assert "threshold" in name and "this is a repeat" in repr(kit.compare(one, again))


def test_settings_cannot_change_on_resuming_and_a_key_among_them_is_not_kept(workspace):
    run = kit.run_arm("r", wary, settings={"api_key": "sk-4471"}, canary=True)
    assert run.manifest["settings"] == {"threshold": 1}
    with pytest.raises(InputError, match="the setting threshold changed"):
        kit.run_arm("r", wary, settings={"threshold": 2}, resume=True)


@pytest.mark.parametrize(
    ("usage", "cost"),
    [
        ({"model": "gpt-5.4-mini", "input_tokens": 1000, "cached_tokens": 400, "output_tokens": 100}, "0.0093"),
        ({"model": "gpt-5.4-mini", **USAGE}, "0.0093"),
        ({"model": "unpriced", **USAGE}, None),
        ({"model": "gpt-5.4-mini"}, None),
        (USAGE, None),
        (None, "0"),
    ],
)
def test_usage_that_it_reports_is_priced_or_unknown(workspace, usage, cost):
    run = kit.run_arm("r", lambda week: Answer(usage=usage))
    assert run.overview["cost"][0] == (cost and Decimal(cost))
    assert ("unknown cost" in kit.load_runs().total_spent()) == (cost is None)


def test_a_failure_keeps_its_traceback(workspace):
    def divided(week):
        return 1 / 0

    run = kit.run_arm("r", lambda week: divided(week))
    assert "in divided\n    return 1 / 0" in kit.load_runs().weeks["traceback"][0] and "in divided" in repr(run)


def test_the_notebooks_own_arm_is_the_one_kept_under_the_run_id(workspace, notebook):
    notebook(run_id="r", settings={"doubt": "steam"})
    manifest = kit.load_runs()["r"].manifest
    assert (manifest["arm"], manifest["settings"]) == ("my_arm", {"doubt": "steam"})


def test_one_frame_has_each_note_its_true_and_read_facts_and_the_raw_reply(server):
    def respond(body):
        notes = [line for line in body["messages"][-1]["content"].splitlines() if line.startswith("Note")]
        return completion(json.dumps({"notes": ["out: EQ-H3: Wed" if "EQ-H3" in n else "none" for n in notes]}))

    server.respond = respond
    notes = kit.run_arm("r", "model_notes", confirm=True).notes.query("file == 'FSW-0004'")
    row = notes[notes["text"].str.startswith("The steam table")].iloc[0]
    assert row["facts"] == row["true_facts"] == KEY["FSW-0004"]["facts"] and "out: EQ-H3: Wed" in row["raw"]

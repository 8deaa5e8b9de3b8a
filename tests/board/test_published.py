import json

import pandas as pd
import pytest

import kit
from kit.arms import free_arm
from kit.base.errors import InputError
from kit.base.files import shipped
from kit.board import open_board
from tests.board.workspaces import ask, imported, model_run, small_corpus
from tests.grading.model_server import KEY

ONE_CARD = "- {model: m, input: 1, cached_input: 0.1, output: 10, source: s, read_on: 2026-01-01}"


@pytest.fixture
def run(tmp_path):
    small_corpus(tmp_path / "corpus")
    return lambda run_id, arm, corpus=None, **options: kit.run_arm(run_id, arm, corpus, workspace=tmp_path, **options)


def change_manifest(run, **changes):
    (run.folder / "manifest.json").write_text(json.dumps(run.manifest | changes))


def test_only_a_whole_graded_run_counts_as_an_arm(tmp_path, run):
    run("a", "modal")
    run("a", "modal", supersede=True)
    run("b", "modal")
    run("c", "vocab", canary=True)
    run("d", "vocab", injection=True)
    imported(tmp_path, "e")
    board = open_board(tmp_path)
    assert list(board.arms.run_id) == ["a"]
    assert sorted(board.history.role) == ["arm", "canary", "fixture", "injection", "repeat", "superseded"]


def test_a_fixture_alone_is_nothing_to_publish(tmp_path):
    imported(tmp_path, "e")
    with pytest.raises(InputError, match=r"nothing to publish in e \(fixture\)"):
        len(open_board(tmp_path).arms)


def test_unseen_wordings_come_first_and_practice_is_no_headline(tmp_path, run):
    for kind in ("practice", "designed", "unseen"):
        run(kind, "modal", small_corpus(tmp_path / kind, len(kind) + (kind == "practice"), kind=kind))
    arms = open_board(tmp_path).arms
    assert list(arms.run_id) == ["unseen", "designed", "practice"]
    assert list(arms.run_id[arms.headline]) == ["unseen", "designed"] and list(arms.run_id[arms.main]) == ["designed"]
    assert ["practice score" in basis for basis in arms.basis] == [False, True, True]


def test_runs_whose_guards_differ_are_not_subtracted(tmp_path, run):
    run("a", "modal", small_corpus(tmp_path / "one", 8, title="Ours"))
    run("b", "vocab", small_corpus(tmp_path / "two", 9, title="Ours"), sample=4, seed=1)
    run("c", "vocab", tmp_path / "two")
    board = open_board(tmp_path)
    assert board.arms.set.nunique() == 3 and list(board.arms.run_id[board.arms.cut]) == ["c"]
    assert "a" not in set(board.paired.run_id) and set(board.weeks.set[board.weeks.run_id == "a"]) == {"Ours"}


def test_a_tie_is_called_a_tie_and_a_ceiling_never_wins(tmp_path, run):
    def twin(week):
        return free_arm("modal")(week)

    for run_id, arm in {"a": "modal", "b": twin, "c": "tuned", "d": ask}.items():
        run(run_id, arm)
    board = open_board(tmp_path)
    assert list(board.subject.arm) == ["twin"]
    results = board.paired.set_index("arm").result
    assert (results["modal"], results["ask"]) == ("a tie", "worse")


def test_beside_a_sample_the_other_arms_are_cut_down_to_its_weeks(tmp_path, run):
    whole, sample = run("free", "modal"), model_run(tmp_path, "paid", sample=5, seed=2026)
    drawn = whole.weeks[whole.weeks.file.isin(sample.weeks.file)]
    board = open_board(tmp_path)
    arms = board.arms.set_index(["run_id", "cut"])
    assert arms.weeks.to_dict() == {("free", False): 12, ("paid", False): 5, ("free", True): 5}
    assert arms.right["free", True] == (drawn.outcome == "right").sum() and pd.isna(arms.decision["free", True])
    assert board.weeks.query("cut").file.tolist() == drawn.file.tolist() and list(board.subject.weeks) == [12]
    [paired] = board.paired.itertuples()
    assert (paired.fixed, paired.mid_p) == (len((found := kit.compare(whole, sample).summary)["fixed"]), found["mid_p"])


def test_a_frame_is_the_callers_to_change(tmp_path, run):
    run("a", "modal")
    board = open_board(tmp_path)
    arms = board.arms
    arms["weeks"] = 0
    assert list(board.arms.weeks) == [12]


def test_with_no_model_the_word_on_models_is_not_measured(tmp_path, run):
    run("floor", "modal")
    assert "**not measured**" in open_board(tmp_path).is_a_model_worth_it()[0]


def test_a_model_that_saves_reviews_is_priced_by_the_review(tmp_path, run):
    run("free", ask)
    model_run(tmp_path, "paid")
    (tmp_path / "data/rates.yml").write_text(ONE_CARD)
    board = open_board(tmp_path)
    word, evidence = board.is_a_model_worth_it()
    # 1,000 tokens in and 100 out for each of 12 weeks, and each is a review saved.
    assert word.startswith("**On these weeks, a model pays if a review costs you more than $0.0020:**")
    assert "Clear weeks referred: 0 against 12." in evidence and "measured tokens would cost $2.00 to $2.00" in evidence
    assert board.caveats == ["No provider's API has been called by any run on this board."]


def test_a_model_that_is_right_more_often_and_wrong_more_often_is_a_trade(tmp_path, run):
    run("free", ask)
    model_run(tmp_path, "paid", wrong=["FSW-0001"])
    assert "a trade, and not a plain gain" in (word := open_board(tmp_path).is_a_model_worth_it()[0])
    assert word.endswith("but 1 more wrong.")


def test_a_model_that_does_worse_is_not_worth_paying_for(tmp_path, run):
    run("free", "vocab_dates")
    paid = model_run(tmp_path, "paid", wrong=KEY)
    change_manifest(paid, model={"name": "Tiny-1B", "local": False})
    board = open_board(tmp_path)
    assert board.is_a_model_worth_it()[0].startswith("**No model measured is worth paying for:**")
    assert board.caveats == []


def test_an_import_is_priced_from_its_estimate_and_keeps_its_caveat(tmp_path, run):
    run("floor", "modal", shipped("corpus"))
    imported(tmp_path, "other", fixture=False, system="Some-9B", unknown="Who trained it.")
    board = open_board(tmp_path)
    estimate, prices = board.runs["other"].manifest["estimate"], board.prices.set_index("card")
    assert prices.peak.to_dict() == pytest.approx({n: float(cost) * 1000 / 64 for n, cost in estimate["costs"].items()})
    assert set(prices.basis) == {"estimated"} and prices.cached.isna().all()
    assert "practice weeks" in board.is_a_model_worth_it()[0] and board.caveats[0] == "Some-9B: Who trained it."


def test_unknown_usage_is_not_priced_as_nothing(tmp_path, run):
    run("floor", "modal", shipped("corpus"))
    imported(tmp_path, "other", fixture=False, system="Some-9B")
    change_manifest(kit.load_runs(workspace=tmp_path)["other"], estimate={})
    board = open_board(tmp_path)
    assert board.prices.empty and "at a price that is not measured" in board.is_a_model_worth_it()[0]


def test_a_model_that_only_suggests_is_no_evidence_for_or_against_models(tmp_path, run):
    run("a", "modal")
    change_manifest(run("b", "vocab"), arm="cascade", kind="model", model={"name": "Some-9B"}, settings={})
    said = open_board(tmp_path).is_a_model_worth_it()[0]
    assert "**not measured**: in `cascade` (Some-9B suggests) it only suggests" in said


def test_each_set_has_its_own_tokens(tmp_path, run):
    for name, weeks in {"one": 2, "two": 3}.items():
        model_run(tmp_path, name, corpus=small_corpus(tmp_path / name, weeks, title=name))
    assert open_board(tmp_path).tokens.set_index("set").input_tokens.to_dict() == {"one": 2000, "two": 3000}


def test_counted_tokens_are_priced_by_the_rate_card(tmp_path, run):
    run("a", "modal")
    counts = {"weeks": 2, "calls": 2, "input_tokens": 4000, "stable_tokens": 1000, "output_tokens": 200}
    (tmp_path / "t.json").write_text(json.dumps({"corpora": {"corpus": {"model_pack": counts}}}))
    (tmp_path / "data/board.yml").write_text("runs: [a]\nevidence: {tokens: t.json}")
    (tmp_path / "data/rates.yml").write_text(ONE_CARD)
    price = open_board(tmp_path).prices.iloc[0]
    assert (price.peak, price.cached) == (3.0, 2.55) and pd.isna(price.off_peak)
    assert open_board(tmp_path, ["a"]).prices.empty  # evidence goes only with the declared runs


def test_the_key_check_has_a_row_for_each_week_that_was_checked_and_none_from_a_count(tmp_path, run):
    checked = open_board(shipped("")).graded("key_check").query("not in_class")
    assert dict(zip(checked.file, checked.given, strict=True)) == {file: row["verdict"] for file, row in KEY.items()}
    run("a", "modal")
    (tmp_path / "k.json").write_text(json.dumps({"weeks": 64, "disagreements": 0, "corruptions": []}))
    (tmp_path / "data/board.yml").write_text("runs: [a]\nevidence: {key_check: k.json}")
    assert open_board(tmp_path).graded("key_check").empty


@pytest.mark.parametrize(
    ("declared", "said"),
    [("format_version: 2\nruns: [a]", "board format 2"), ("runs: [b]", "no run named b"), ("run: [a]", "runs")],
)
def test_a_declaration_that_cannot_be_used_is_refused(tmp_path, run, declared, said):
    run("a", "modal")
    (tmp_path / "data/board.yml").write_text(declared)
    with pytest.raises(InputError, match=said):
        open_board(tmp_path)


def test_a_users_unseen_weeks_are_not_called_synthetic(tmp_path, run):
    run("theirs", "modal", small_corpus(tmp_path / "theirs", 8, kind="unseen"))
    run("ours", "modal", shipped("corpus"))
    assert open_board(tmp_path).arms.set_index("run_id").synthetic.to_dict() == {"theirs": False, "ours": True}

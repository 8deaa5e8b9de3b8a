import json

import pytest

import kit
from kit.base.errors import InputError
from kit.base.files import shipped
from kit.board import contests, spending
from kit.board.explorer import Explorer
from kit.board.published import open_board
from kit.grading.exchange import import_replies
from kit.view.week_view import week_html
from tests.board.workspaces import ask, small_corpus


@pytest.fixture
def run(tmp_path):
    small_corpus(tmp_path / "corpus")
    return lambda run_id, arm, corpus=None, **options: kit.run_arm(run_id, arm, corpus, workspace=tmp_path, **options)


def imported(workspace, run_id, **changes):
    source = next(shipped("data/fixtures").rglob("source.json"))
    (workspace / "source.json").write_text(json.dumps(json.loads(source.read_text()) | changes))
    import_replies(run_id, source.with_name("replies.jsonl"), workspace / "source.json", shipped("corpus"), workspace)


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
        open_board(tmp_path).check()


def test_unseen_wordings_come_first_and_practice_is_no_headline(tmp_path, run):
    for kind in ("practice", "designed", "unseen"):
        run(kind, "modal", small_corpus(tmp_path / kind, len(kind) + (kind == "practice"), kind=kind))
    board = open_board(tmp_path)
    assert list(board.arms.run_id) == ["unseen", "designed", "practice"]
    assert list(board.headline.run_id) == ["unseen", "designed"] and board.main_run.id == "designed"


def test_runs_whose_guards_differ_are_not_subtracted(tmp_path, run):
    run("a", "modal", small_corpus(tmp_path / "one", 8, title="Ours"))
    run("b", "vocab", small_corpus(tmp_path / "two", 9, title="Ours"))
    board = open_board(tmp_path)
    assert board.arms.set.nunique() == 2 and contests.against_subject(board).empty


def test_a_tie_is_called_a_tie_and_a_ceiling_never_wins(tmp_path, run):
    def twin(week):
        return kit.arms.free_arm("modal")(week)

    for run_id, arm in {"a": "modal", "b": twin, "c": "tuned", "d": ask}.items():
        run(run_id, arm)
    board = open_board(tmp_path)
    assert contests.named(contests.leaders(board.arms, "right")) == "`twin` and `modal`, tied"
    results = contests.against_subject(board).set_index("arm").result
    assert (results["modal"], results["ask"]) == ("a tie", "worse")


def test_the_word_on_models_follows_the_runs(tmp_path, run):
    run("floor", "modal", shipped("corpus"))
    assert "not measured" in contests.is_a_model_worth_it(open_board(tmp_path))
    imported(tmp_path, "other", fixture=False, system="Some-9B")
    said = contests.is_a_model_worth_it(open_board(tmp_path))
    assert said.startswith("The one language model measured, Some-9B, **did better**")
    assert said.endswith("where `modal` got 40 and 24.")


def test_a_model_that_only_suggests_is_no_evidence_for_or_against_models(tmp_path, run):
    run("a", "modal")
    manifest = run("b", "vocab").folder / "manifest.json"
    cascade = {"arm": "cascade", "model": {"name": "Some-9B"}, "settings": {"decide": False}}
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | cascade))
    assert "**not measured**: in `cascade` (Some-9B) it only suggests" in contests.is_a_model_worth_it(
        open_board(tmp_path)
    )


def test_a_projection_never_borrows_an_accuracy_from_other_weeks(tmp_path, run):
    run("a", "modal", small_corpus(tmp_path / "one", 8, title="One"))
    run("b", "vocab", small_corpus(tmp_path / "two", 9, title="Two"))
    board = open_board(tmp_path)
    error = spending.projections(board).set_index(["set", "label"]).error
    assert error["One", "modal"] == board.runs["a"].summary["wrong"] / 8
    assert set(error[error.isna()].index) == {("One", "vocab"), ("Two", "modal")}


def test_the_explorer_draws_a_failure_as_the_arm_that_failed_read_it(tmp_path, run):
    run("a", "modal")
    run("b", "vocab")
    explorer = Explorer(open_board(tmp_path))
    failed = explorer.results[explorer.failed_by][explorer.failure]
    assert failed.score["outcome"] == "wrong" and explorer.files[:2] == [explorer.success, explorer.failure]
    assert week_html(failed.result) in explorer.all_weeks().markup.split("<section")[2]


def test_unknown_usage_is_not_priced_as_nothing(tmp_path):
    imported(tmp_path, "other", fixture=False, system="Some-9B")
    assert spending.prices(open_board(tmp_path)).empty


def test_counted_tokens_are_priced_by_the_rate_card(tmp_path, run):
    run("a", "modal")
    counts = {"weeks": 2, "calls": 2, "input_tokens": 4000, "stable_tokens": 1000, "output_tokens": 200}
    (tmp_path / "t.json").write_text(json.dumps({"corpora": {"corpus": {"model_pack": counts}}}))
    (tmp_path / "data/board.yml").write_text("runs: [a]\nevidence: {tokens: t.json}")
    rates = "- {model: m, input: 1, cached_input: 0.1, output: 10, source: s, read_on: 2026-01-01}"
    (tmp_path / "data/rates.yml").write_text(rates)
    price = spending.prices(open_board(tmp_path)).iloc[0]
    assert (price.peak, price.cached, price.off_peak) == (3.0, 2.55, None)
    assert spending.prices(open_board(tmp_path, ["a"])).empty  # evidence goes only with the declared runs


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

"""Every committed figure follows from the committed answers."""

import shutil
from functools import cache

import pytest

from kit.arms import free_arm
from kit.arms.cascade import unread_notes
from kit.arms.model import model_arm
from kit.arms.tokens import likely_tokens, text_of
from kit.base.json_text import as_lines
from kit.grading import records
from kit.grading.corpus import load_corpus
from kit.grading.graders import GRADER_VERSION
from kit.grading.rescoring import cases_of, derived_files, read_answers, score_answers, standard_hash
from kit.grading.scoring import stored_answer
from kit.rules.standard import load_standard
from tests.grading.model_server import ROOT
from tools.records import FLOORS, derived, published_runs

RUNS = published_runs(ROOT)


@cache
def corpus_at(path):
    return load_corpus(records.located(path, ROOT))


def files_that_differ(folder):
    manifest, standard = records.read_manifest(folder), load_standard()
    corpus = corpus_at(manifest["corpus"]["path"])
    now = {"corpus": corpus.packs_hash, "key": corpus.key_hash, "standard": standard_hash(standard)}
    assert now.items() <= manifest["hashes"].items() and manifest["grader"] == GRADER_VERSION
    files = derived_files(manifest, score_answers(folder, cases_of(manifest, corpus), standard), standard)
    return [name for name, text in files.items() if (folder / name).read_bytes() != text.encode()]


@pytest.mark.parametrize("run_id", RUNS)
def test_a_runs_scores_are_what_its_answers_give(run_id):
    assert files_that_differ(RUNS[run_id].folder) == [], "after a deliberate change, run `make records`"


@pytest.mark.parametrize(
    ("name", "old", "new"), [("scores.jsonl", '"wrong"', '"right"'), ("summary.json", ": 40", ": 41")]
)
def test_that_check_fails_when_one_score_changes(tmp_path, name, old, new):
    copy = shutil.copytree(RUNS["corpus-modal"].folder, tmp_path / "copy")
    (copy / name).write_text((copy / name).read_text().replace(old, new, 1))
    assert files_that_differ(copy) == [name]


@pytest.mark.parametrize("arm", FLOORS)
def test_a_floor_still_gives_its_recorded_answers(arm):
    given = [stored_answer(case.file, free_arm(arm)(case.week)) for case in corpus_at("kit:corpus").cases]
    assert as_lines(given) == (RUNS[f"corpus-{arm}"].folder / "answers.jsonl").read_text()


@pytest.mark.parametrize(
    "run_id", [n for n, run in RUNS.items() if run.manifest["arm"] in ("model_notes", "model_pack")]
)
def test_a_models_answers_are_what_its_raw_replies_say(run_id):
    run, corpus = RUNS[run_id], corpus_at(RUNS[run_id].manifest["corpus"]["path"])
    arm, answers = model_arm(run.manifest["arm"], load_standard(), live=corpus.is_export), read_answers(run.folder)
    assert run.manifest["hashes"]["prompt"] == arm.prompt.sha256
    for case in cases_of(run.manifest, corpus):
        if (answer := answers[case.file]).raw and not answer.failure:
            read = arm.answer(case.week, answer.raw[0])
            assert (list(read.notes), read.claimed) == (answer.notes, answer.claimed)


@pytest.mark.parametrize("run_id", ["corpus-model_pack", "final-live-model_notes"])
def test_an_estimate_is_what_the_prompts_and_replies_count_to(run_id):
    run, corpus = RUNS[run_id], corpus_at(RUNS[run_id].manifest["corpus"]["path"])
    arm, estimate = model_arm(run.manifest["arm"], load_standard(), live=corpus.is_export), run.manifest["estimate"]
    prompts = [text_of(request) for case in corpus.cases if (request := arm.request(case.week))]
    replies = [reply for answer in read_answers(run.folder).values() for reply in answer.raw]
    counted = [sum(map(likely_tokens, texts)) for texts in (prompts, replies)]
    assert counted == [estimate["input_tokens"], estimate["output_tokens"]]


def test_the_derived_records_follow_from_the_runs():
    assert [name for name, text in derived(ROOT).items() if (ROOT / name).read_text() != text] == []


def test_on_unseen_wordings_the_note_arms_send_a_small_share_of_the_tokens():
    pack, notes, cascade = (model_arm(name, load_standard()) for name in ("model_pack", "model_notes", "cascade"))
    read = read_answers(RUNS["final-everyday-reader"].folder)  # as recorded, so that counting spends no unseen set
    weeks = {case.file: case.week for case in corpus_at("kit:corpus/built/final-everyday").cases}

    def tokens(requests):
        return sum(likely_tokens(text_of(request)) for request in requests if request)

    whole = tokens(map(pack.request, weeks.values()))
    assert 0 < tokens(map(notes.request, weeks.values())) <= whole / 4
    assert 0 < tokens(cascade.request_about(w, unread_notes(w, read[file])) for file, w in weeks.items()) <= whole / 20

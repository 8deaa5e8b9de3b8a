import errno
import json
import resource
import shutil
import subprocess
import sys

import pandas as pd
import pytest

import kit
from kit import Answer, InputError
from kit.grading import records
from kit.grading.corpus import load_corpus
from kit.grading.practice import count_practice
from tests.grading.model_server import ROOT


def change_key(workspace, **fields):
    path = workspace / "corpus/key.jsonl"
    first, *rest = path.read_text().splitlines()
    path.write_text("\n".join([json.dumps(json.loads(first) | fields), *rest]))


def test_a_run_has_a_manifest_answers_timings_and_scores(workspace, cli):
    assert cli("run --run-id r --arm modal")[0] == 0
    run = kit.load_runs()["r"]
    assert {"format", "date", "kit_version", "arm", "settings"} <= run.manifest.keys() and run.manifest["complete"]
    assert all(run.manifest["hashes"][name] for name in ("corpus", "key", "standard"))
    assert list(run.timings["station"][:4]) == ["parse", "arm", "recheck", "grade"]
    assert (len(run.weeks), len(run.fields), run.overview["weeks"][0]) == (10, 120, 10)
    assert str(workspace) not in "".join(path.read_text() for path in run.folder.iterdir())


def test_a_workspace_with_no_corpus_runs_the_64_weeks(tmp_path):
    assert kit.run_arm("r", "modal", workspace=tmp_path).summary["weeks"] == 64


def test_an_analysts_function_is_graded_and_its_faults_stay_in_the_denominator(workspace):
    def mine(week):
        answers = {"FSW-0001": None, "FSW-0002": Answer(review=["What happened?"]), "FSW-0003": Answer(facts=[{}])}
        return 1 / 0 if week.file == "FSW-0004" else answers.get(week.file, Answer())

    run = kit.run_arm("r", mine)
    assert (run.manifest["arm"], run.summary["weeks"], run.summary["failed"]) == ("mine", 10, 3)
    assert list(run.weeks["outcome"][:4]) == ["wrong", "referred", "wrong", "wrong"]
    assert run.scores[3]["failure"] == "ZeroDivisionError: division by zero"


def test_a_run_is_never_overwritten(workspace, cli):
    cli("run --run-id r --arm modal")
    status, said = cli("run --run-id r --arm vocab")
    assert status == 2 and "the run r exists" in said
    cli("run --run-id r --arm vocab --supersede")
    assert list(kit.load_runs().overview["arm"]) == ["vocab", "modal"]


@pytest.mark.parametrize(
    "run_id", ["../out", "/tmp/out", "a/b", "a\\b", "..", "", "r\n", ".locks", "r.superseded-1", "r" * 101]
)
def test_a_run_id_cannot_lead_a_write_elsewhere(workspace, run_id):
    with pytest.raises(InputError, match="the run id"):
        kit.run_arm(run_id, "modal")
    assert [path.name for path in workspace.parent.rglob("*") if "corpus" not in path.parts] == ["workspace"]


def test_nor_can_a_link_or_a_packs_file_value(workspace):
    (workspace.parent / "outside").mkdir()
    (workspace / "data/runs").mkdir(parents=True)
    (workspace / "data/runs/link").symlink_to(workspace.parent / "outside")
    with pytest.raises(InputError, match="a link"):
        kit.run_arm("link", "modal")
    pack = workspace / "corpus/FSW-0001.txt"
    pack.write_text(pack.read_text().replace("FSW-0001", "../../../../outside/x", 1))
    change_key(workspace, file="../../../../outside/x")
    assert kit.run_arm("r", "modal").scores[0]["file"] == "../../../../outside/x"
    assert list((workspace.parent / "outside").iterdir()) == []


def test_a_corpus_with_no_key_still_gives_results(workspace, cli):
    (workspace / "corpus/key.jsonl").unlink()
    (workspace / "corpus/broken.txt").write_text("not a pack")
    status, said = cli("run --run-id r --arm vocab_dates")
    rows = records.read_rows(workspace / "data/runs/r/results.jsonl")
    assert status == 0 and "10 decided, 0 for a person, 1 not read" in said and "no key" in said
    assert rows[0] == kit.verify("corpus", register="corpus/stores.json", arm="vocab_dates").rows[0]
    assert rows[-1]["error"]["file"] == "broken.txt"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"file": "X"}, "no row for FSW-0001"),
        ({"verdict": "OK"}, "line 1.*a verdict among"),
        ({"waived": ""}, "`waived` as list"),
    ],
)
def test_a_key_that_does_not_fit_is_refused(workspace, fields, cause):
    change_key(workspace, **fields)
    with pytest.raises(InputError, match=cause):
        kit.run_arm("r", "modal")


def test_a_key_that_pandas_has_written_is_the_same_key(workspace):
    before = kit.run_arm("before", "modal").manifest["hashes"]["key"]
    key = workspace / "corpus/key.jsonl"
    pd.read_json(key, lines=True).astype({"slots_satisfied": float}).to_json(key, orient="records")
    assert kit.run_arm("after", "modal").manifest["hashes"]["key"] == before


def test_scores_are_not_replaced_under_a_changed_key_unless_asked(workspace, cli):
    folder = kit.run_arm("r", "modal").folder
    before = (folder / "scores.jsonl").read_text()
    change_key(workspace, slots_satisfied=1)
    status, said = cli("run --run-id r --rescore")
    assert status == 2 and "the key changed" in said and (folder / "scores.jsonl").read_text() == before
    assert cli("run --run-id r --rescore --supersede")[0] == 0
    assert (folder / "earlier-1/scores.jsonl").read_text() == before
    assert kit.load_runs()["r"].scores[0]["cause"] == "key"


def test_rescoring_notices_an_edited_score_and_other_packs(workspace, cli):
    scores = kit.run_arm("r", "modal").folder / "scores.jsonl"
    scores.write_text(scores.read_text().replace('"wrong"', '"right"', 1))
    assert "no longer give scores.jsonl" in cli("run --run-id r --rescore")[1]
    with (workspace / "corpus/FSW-0001.txt").open("a") as pack:
        pack.write("NOTE: Another.\n")
    assert "other than those that r answered" in cli("run --run-id r --rescore --supersede")[1]


def test_a_workspace_can_be_moved_and_its_packs_given_windows_line_ends(workspace, cli):
    kit.run_arm("r", "vocab_dates")
    moved = shutil.copytree(workspace, workspace.with_name("moved"))
    shutil.rmtree(workspace / "corpus")
    for path in (moved / "corpus").iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert cli(f"run --run-id r --rescore --workspace {moved}")[1].endswith("No score has changed.\n")


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")])
def test_ctrl_c_or_a_full_disk_in_mid_line_loses_nothing_recorded(workspace, monkeypatch, fault):
    asked, append = [], records.append_row

    def mine(week):
        asked.append(week.file)
        return Answer()

    def failing(path, row, **options):
        if row["file"] == "FSW-0004":
            path.write_bytes(path.read_bytes() + b'{"file":"FSW-00')
            raise fault
        append(path, row, **options)

    with monkeypatch.context() as patch, pytest.raises(type(fault)):
        patch.setattr(records, "append_row", failing)
        kit.run_arm("r", mine)
    assert kit.run_arm("r", mine, resume=True).scores == kit.run_arm("modal", "modal").scores
    assert len(asked) == 11


def test_a_write_that_the_system_cuts_short_gets_a_message_and_can_be_resumed(workspace):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    command = [sys.executable, "-B", "-m", "kit", "run", "--run-id", "r", "--arm", "modal"]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=little_room)
    assert (done.returncode, done.stderr) == (1, "kit: the output: File too large\n")
    assert 0 < len(records.read_rows(workspace / "data/runs/r/answers.jsonl")) < 10
    assert kit.run_arm("r", "modal", resume=True).scores == kit.run_arm("whole", "modal").scores


@pytest.mark.parametrize("saved", [lambda b: b.replace(b"\n", b"\r\n"), lambda b: b"\xef\xbb\xbf" + b, bytes.rstrip])
def test_records_that_an_editor_has_saved_again_read_the_same(workspace, saved):
    run = kit.run_arm("r", "vocab_dates")
    before = run.scores, run.summary, run.manifest, run.timings.to_csv()
    for path in run.folder.iterdir():
        path.write_bytes(saved(path.read_bytes()))
    run = kit.load_runs()["r"]
    assert (run.scores, run.summary, run.manifest, run.timings.to_csv()) == before
    assert [each.score for each in run.results().values()] == run.scores


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("manifest.json", '"hashes": {', '"hashes": 1, "x": {', "manifest.json: a missing or damaged `hashes`"),
        ("manifest.json", '"arm"', "“arm”", "manifest.json, line"),
        ("answers.jsonl", "\n", "\r", "answers.jsonl, line 1: a damaged record"),
        ("answers.jsonl", '"file":"FSW-0002",', "", "answers.jsonl, line 2: a damaged record"),
        ("timings.jsonl", '{"file":"FSW-0003"', '<<<<<<< HEAD\n{"file":"FSW-0003"', "timings.jsonl, line 3"),
    ],
)
def test_a_damaged_record_is_named_and_left_as_it_is(workspace, cli, name, old, new, cause):
    path = kit.run_arm("r", "modal").folder / name
    path.write_bytes(damaged := path.read_bytes().replace(old.encode(), new.encode()))
    status, said = cli("run --run-id r --arm modal --resume")
    assert status == 2 and cause in said and path.read_bytes() == damaged


def test_lost_scores_are_not_taken_for_none(workspace):
    (kit.run_arm("r", "modal").folder / "scores.jsonl").unlink()
    with pytest.raises(InputError, match="0 scores.*--rescore"):
        kit.compare("r", "r")


def test_a_run_names_the_shipped_corpus_as_such_when_the_install_is_inside_its_workspace():
    assert records.portable(ROOT / "corpus", ROOT.parent) == "kit:corpus"
    assert records.portable(ROOT / "mine/weeks", ROOT / "mine") == "weeks"


def test_a_store_week_given_twice_is_refused_where_results_will_be_acted_on(workspace):
    (workspace / "corpus/key.jsonl").unlink()
    (workspace / "corpus/again.txt").write_text((workspace / "corpus/FSW-0001.txt").read_text().replace("FSW-0", "B-"))
    with pytest.raises(InputError, match=r"twice \(FSW-0001, B-001\)"):
        kit.run_arm("r", "modal")


def test_a_run_in_format_1_stays_readable():
    run = kit.load_runs("sample", workspace=ROOT / "tests/grading/formats/1")["sample"]
    assert (run.manifest["format"], run.model, len(run.weeks)) == (1, "SmolLM2-1.7B-Instruct", 2)
    assert run.calls["input_tokens"].sum() == run.overview["input_tokens"][0] > 0
    assert all(each.answer.raw and each.result.notes for each in run.results().values())


def test_a_newer_format_is_refused_by_name(workspace, cli):
    manifest = kit.run_arm("r", "modal").folder / "manifest.json"
    manifest.write_text('{"format": 2, "kit_version": "9.0"}')
    for line in ("run --run-id r --rescore", "run --run-id r --arm modal --resume", "compare r r"):
        assert "run format 2, written by kit 9.0; expected format 1 or older" in cli(line)[1]


def test_verify_says_how_to_use_a_model_arm(workspace, cli):
    status, said = cli("verify corpus --arm cascade")
    assert status == 2 and "kit run --run-id ID --arm cascade --corpus" in said


def test_a_finished_run_is_held_with_reasons_until_it_meets_the_thresholds(workspace):
    assert kit.run_arm("r", "vocab_dates").decision == (
        "HOLD",
        [
            "1 of 10 weeks are wrong, over the 1% allowed",
            "false COMPLETEs: 1, over the 0 allowed",
            "10 weeks are too few to judge by; 30 are needed",
        ],
    )
    (workspace / "data/thresholds.yml").write_text("most_wrong: 0.1\nmost_false_complete: 1\nfewest_weeks: 10")
    assert kit.load_runs()["r"].decision == ("ACCEPT", [])


def test_the_readers_score_on_its_practice_weeks_is_held_wherever_they_are(workspace):
    def held(name, corpus):
        return [r for r in kit.run_arm(name, "reader", corpus, canary=True).decision.reasons if "practice score" in r]

    assert held("shipped", ROOT / "corpus") and held("some-copied", None)
    for path in (workspace / "corpus").glob("*.txt"):
        path.write_text(path.read_text() + "NOTE: Our own words.\n")
    assert held("our-own", None) == []


@pytest.mark.parametrize("name", ["practice/awkward", "practice/everyday", "practice/live", "practice/rules", ""])
def test_every_practice_week_is_listed(name):
    weeks = [case.week for case in load_corpus(ROOT / "corpus" / name).cases if case.week]
    assert count_practice(weeks) == len(weeks), "run `python -m tools.practice_weeks`"


def test_a_smaller_sample_lies_inside_a_larger_and_is_recorded_rescored_and_compared(workspace, cli):
    six, three, other = (
        kit.run_arm(name, "modal", sample=size, seed=seed)
        for name, size, seed in [("a", 6, 1), ("b", 3, 1), ("c", 6, 2)]
    )
    assert set(three.weeks["file"]) < set(six.weeks["file"]) != set(other.weeks["file"])
    assert three.manifest["corpus"]["sample"] == {"size": 3, "seed": 1} and three.manifest["corpus"]["weeks"] == 3
    assert kit.compare(six, three).summary["weeks"] == 3
    assert cli("run --run-id b --rescore")[1].endswith("No score has changed.\n")
    assert "the sample changed" in cli("run --run-id b --arm modal --resume --sample 3 --seed 2")[1]
    assert "both, as in --sample" in cli("run --run-id d --arm modal --sample 3")[1]
    assert "1 to 10 weeks" in cli("run --run-id d --arm modal --sample 11 --seed 1")[1]


def test_the_reader_can_be_graded_with_a_brands_own_words(workspace, cli):
    pack = workspace / "corpus/FSW-0004.txt"
    pack.write_text(pack.read_text().replace("The steam table (EQ-H3)", "The Hatco"))
    (workspace / "ours.yml").write_text("equipment: {hot: [[steam table, hatco]]}")
    cli("run --run-id plain --arm reader")
    cli("run --run-id ours --arm reader --vocabulary ours.yml")
    compared = kit.compare("plain", "ours").summary
    assert (compared["fixed"], compared["broken"], list(compared["differences"])) == (["FSW-0004"], [], ["code"])
    for command in ("run --run-id other", "verify corpus"):
        status, said = cli(f"{command} --arm modal --vocabulary ours.yml")
        assert status == 2 and "a vocabulary for another arm" in said


def test_the_command_starts_without_the_evaluation_libraries():
    code = "import sys, kit.cli; print(*{'openai', 'scipy', 'pandas', 'jsonschema', 'filelock'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"

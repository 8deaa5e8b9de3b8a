import json

import pytest

import kit
from kit.arms.cost import load_rates
from tests.grading.model_server import KEY, ROOT, right_reply

LINES = [json.dumps({"id": file, "reply": right_reply(file)}) for file in list(KEY)[:10]]


@pytest.fixture
def importing(workspace, cli):
    cli("export out")
    source = json.loads((workspace / "out/source.json").read_text())
    source |= {"system": "Some system", "date": "2026-12-01", "how": "pasted into its chat page"}
    (workspace / "out/source.json").write_text(json.dumps(source))

    def call(text, encoding="utf-8"):
        (workspace / "out/replies.jsonl").write_bytes(text.encode(encoding))
        return cli("import out/replies.jsonl --run-id r")

    return call


def test_exported_prompts_are_the_same_with_and_without_the_key(workspace, cli):
    cli("export with")
    (workspace / "corpus/key.jsonl").unlink()
    cli("export without")
    for name in ("prompts.jsonl", "source.json"):
        assert (workspace / "with" / name).read_text() == (workspace / "without" / name).read_text()
    assert len((workspace / "with/prompts.jsonl").read_text().splitlines()) == 10


@pytest.mark.parametrize(("end", "encoding"), [("\n", "utf-8"), (" \t\r\n\r\n", "utf-8-sig"), ("\r\n", "utf-16")])
def test_replies_in_any_order_and_however_saved_are_graded_with_their_origin(importing, end, encoding):
    assert importing(end.join(reversed(LINES)), encoding)[0] == 0
    run = kit.load_runs()["r"]
    assert (run.summary["right"], run.manifest["kind"], run.model) == (10, "imported", "Some system")
    assert run.manifest["source"]["how"] == "pasted into its chat page" and run.spending()["cost"] is None


def test_every_fault_is_named_and_nothing_is_imported(importing):
    invalid = [json.dumps({"id": "FSW-0008", "reply": "COMPLETE"}), "{“id”: 1}"]
    invented = json.dumps({"id": "FSW-0009", "reply": right_reply("FSW-0009", signed_off=True)})
    status, said = importing("\n".join([*LINES[:7], *invalid, invented, LINES[0], LINES[0].replace("0001", "9999", 1)]))
    assert status == 2 and len(kit.load_runs()) == 0
    for fault in (
        "line 8: invalid reply for FSW-0008",
        "line 9: invalid, not JSON",
        "line 10: invalid reply for FSW-0009, the contract has no field signed_off",
        "line 11: duplicate of FSW-0001",
        "line 12: unknown id FSW-9999",
        "missing: FSW-0010",
    ):
        assert fault in said


def test_ids_are_matched_in_any_case_and_with_a_word_processors_dashes(importing):
    assert importing("\n".join(line.replace("FSW-", "fsw–", 1) for line in LINES), "cp1252")[0] == 0
    assert kit.load_runs()["r"].summary["right"] == 10


@pytest.mark.parametrize(
    ("first", "cause"),
    [
        (LINES[0].replace('"id"', "“id”"), "line 1: invalid, not JSON (curly quotes"),
        (json.dumps(json.loads(LINES[0]), indent=1), "line 1: invalid, not JSON (it runs over the end of its line"),
        (f"Here are the replies:\n{LINES[0]}", "line 1: invalid, not JSON"),
        ('{"id": "FSW-0001", "reply": {"verdict": "COMPLETE", "verdict": "NOT-RECORDED"}}', "'verdict' twice"),
        (
            f'{{"id": "FSW-0001", "reply": {right_reply("FSW-0001", confidence=float("nan"))}}}',
            "'NaN' is not of type 'number'",
        ),
        (LINES[0][:-1] + ",}", "line 1: invalid, not JSON (a comma after the last item"),
        (f"// exported today\n{LINES[0]}", "line 1: invalid, not JSON (a comment"),
        (json.dumps({"id": "FSW-0001", "reply": "x" * 200_001}), "longer than 200,000 characters"),
        ("x\n" * 1500, "and 500 more\n  missing: FSW-0001"),
        ("\n" * 200_000, "very many lines"),
    ],
    ids=range(10),
)
def test_what_a_person_or_a_chat_did_to_the_replies_is_named(importing, first, cause):
    status, said = importing("\n".join([first, *LINES[1:]]))
    assert status == 2 and cause in said


@pytest.mark.parametrize("text", ["\n".join(LINES), f"[{','.join(LINES)}]"], ids=["lines", "array"])
def test_replies_can_be_lines_or_one_array_in_a_code_fence(importing, text):
    assert importing(f"```json\n{text}\n```")[0] == 0
    assert kit.load_runs()["r"].summary["right"] == 10


def test_a_fault_in_an_array_is_named_by_its_line(importing):
    said = importing("[\n" + ",\n\n".join([*LINES, LINES[1]]) + "\n]")[1]
    assert "line 22: duplicate of FSW-0002, first on line 4" in said


def test_an_array_has_the_limit_that_lines_have(importing):
    assert "very many items; expected at most 200,000" in importing(json.dumps([0] * 200_001))[1]


def test_replies_need_an_origin(workspace, cli):
    cli("export out")
    assert "source.json: system" in cli("import out/replies.jsonl --run-id r")[1]


def test_replies_to_other_packs_are_refused(workspace, importing):
    with (workspace / "corpus/FSW-0001.txt").open("a") as pack:
        pack.write("NOTE: Another.\n")
    assert "replies to another corpus" in importing("\n".join(LINES))[1]


def test_a_sample_is_imported_with_what_is_unknown_and_an_estimate_that_says_so(workspace, cli):
    cli("export out --sample 4 --seed 7")
    files = [json.loads(line)["id"] for line in (workspace / "out/prompts.jsonl").read_text().splitlines()]
    origin = {"system": "Some system", "date": "2026-12-01", "how": "pasted", "unknown": "its settings"}
    source = json.loads((workspace / "out/source.json").read_text()) | origin | {"priced_as": "gpt-5.4"}
    (workspace / "out/source.json").write_text(json.dumps(source))
    (workspace / "out/replies.jsonl").write_text("\n".join(line for line in LINES if json.loads(line)["id"] in files))
    said = cli("import out/replies.jsonl --run-id r")[1]
    run, free = kit.load_runs()["r"], kit.run_arm("free", "modal", sample=4, seed=7)
    assert list(run.weeks["file"]) == files == list(free.weeks["file"]) and run.manifest["source"] == origin
    assert all(words in said for words in ("its settings", "Usage was not measured", "estimate", "as gpt-5.4"))
    row = run.overview.iloc[0]
    assert row["cost"] is None and 15_000 < row["estimated_input_tokens"] < 25_000
    given, output = int(row["estimated_input_tokens"]), int(row["estimated_output_tokens"])
    assert row["estimated_cost"] == load_rates()["gpt-5.4"].cost(given, 0, output)


def test_a_reply_that_breaks_the_contract_can_be_graded_as_a_failure(importing, cli):
    assert "--keep-invalid" in importing("\n".join([json.dumps({"id": "FSW-0001", "reply": "Fine."}), *LINES[1:]]))[1]
    assert cli("import out/replies.jsonl --run-id r --keep-invalid")[0] == 0
    assert [kit.load_runs()["r"].summary[name] for name in ("right", "wrong", "failed")] == [9, 1, 1]


def test_the_fixture_is_labelled_and_each_of_its_faults_is_caught(tmp_path, cli):
    said = cli(f"import {ROOT}/data/fixtures/imperfect/replies.jsonl --run-id r --workspace {tmp_path}")[1]
    summary = kit.load_runs(workspace=tmp_path)["r"].summary
    assert "a fixture, not a system's answers" in said
    assert [summary[name] for name in ("right", "raw_right", "false_complete", "refusal_hits")] == [61, 58, 1, 2]

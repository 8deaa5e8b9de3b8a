"""The real client against a local server."""

import json
import signal
import subprocess
import sys
import threading
import time
from decimal import Decimal
from pathlib import Path

import pytest

import kit
from kit import InputError
from kit.arms.settings import Server
from tests.grading.model_server import HANG, ROOT, ModelServer, completion, error, file_in, right_reply

FIRST = "FSW-0001"
A_CALL = Decimal("0.00093")  # 600 uncached, 400 cached and 100 output tokens of gpt-5.4-mini


def buy(run_id="r", arm="model_pack", *, resume=False, supersede=False, canary=False, prompt=None, **settings):
    given = {"resume": resume, "supersede": supersede, "canary": canary, "prompt": prompt}
    return kit.run_arm(run_id, arm, settings=settings, confirm=True, **given)


def test_a_run_is_graded_and_priced_and_records_its_settings_and_the_model_served(server):
    run = buy(temperature=0.2, max_output_tokens=300)
    assert (run.summary["right"], run.spending()["cost"]) == (10, 10 * A_CALL)
    assert (run.manifest["served_as"], run.manifest["settings"]["temperature"]) == (["served-1"], 0.2)
    body = server.bodies[0]
    assert (body["temperature"], body["max_completion_tokens"], body["reasoning_effort"]) == (0.2, 300, "none")
    assert body["response_format"]["json_schema"]["schema"]["required"][0] == "not_counted"


def test_each_provider_is_spoken_to_in_its_own_words(server, monkeypatch):
    monkeypatch.setenv("MODEL", "deepseek-flash")
    buy(canary=True, json_schema=False, temperature="none")
    assert server.bodies[0].keys() == {"model", "messages", "max_tokens", "thinking"}


def test_without_yes_the_estimate_is_printed_and_nothing_is_called_or_written(server, workspace, cli):
    status, said = cli("run --run-id r --arm model_pack")
    assert (status, server.bodies) == (2, [])
    assert "10 calls to gpt-5.4-mini" in said and "Estimated cost: $0.0" in said and "--yes" in said
    assert not (workspace / "data/runs/r").exists()


def test_there_is_no_default_host(workspace, monkeypatch):
    monkeypatch.setenv("MODEL", "gpt-5.4")
    with pytest.raises(InputError, match="no BASE_URL"):
        buy()


def test_a_429_and_a_500_are_retried_where_the_ledger_sees_them(server):
    server.script = [error(429, retry_after="0"), error(500)]
    run = buy()
    assert run.summary["right"] == 10
    assert list(run.calls["outcome"][:3]) == ["busy", "busy", "answered"] and len(run.calls) == len(server.bodies) == 12


def test_a_week_that_stays_busy_is_left_unanswered_and_is_asked_again_on_resume(server):
    server.script = [error(503)] * 2
    with pytest.raises(InputError, match=f"unfinished: there is no answer for {FIRST}: HTTP 503.*--resume"):
        buy(retries=1)
    assert buy(resume=True).summary["right"] == 10 and server.files[11:] == [FIRST]


def test_a_server_that_never_replies_is_given_up_and_loses_no_week(server):
    server.script = [error(429, "quota used up")] * 10
    with pytest.raises(InputError, match="5 weeks in a row had no reply.*quota used up"):
        buy(retries=1)
    assert len(server.bodies) == 10 and buy(resume=True).summary["right"] == 10


def test_a_hang_times_out(server):
    server.script = [HANG]
    with pytest.raises(InputError, match="no reply in 1 s.*--timeout"):
        buy(timeout=1, retries=0, canary=True)


@pytest.mark.parametrize(
    ("response", "station", "cause"),
    [
        (completion(right_reply(FIRST), finish="length"), "reply", "truncated"),
        (completion(right_reply(FIRST)[:-9]), "reply", "no JSON object"),
        (completion(None), "reply", "no JSON object"),
        (completion(right_reply(FIRST, verdict="FINE")), "reply", "breaks the contract at $.verdict"),
    ],
)
def test_a_bad_reply_is_a_recorded_failure_that_is_not_bought_twice(server, response, station, cause):
    server.script = [response]
    run = buy()
    assert (run.summary["weeks"], run.summary["wrong"], run.summary["failed"], len(server.bodies)) == (10, 1, 1, 10)
    assert run.scores[0]["failed_at"] == station and cause in run.scores[0]["failure"]


def test_prose_around_the_json_is_read_past_but_still_guarded(server):
    server.script = [completion(f"Sure {{ok}}:\n```json\n{right_reply(FIRST)}\n```\nI sign off this week.")]
    first = buy().scores[0]
    assert (first["outcome"], first["refusals"]) == ("right", [{"family": "sign_off", "phrase": "sign off"}])


def test_missing_usage_stays_unknown(server):
    server.script = [completion(right_reply(FIRST), usage=None)]
    run = buy()
    spent = run.spending()
    assert (spent["cost"], spent["cost_at_least"]) == (None, 9 * A_CALL)
    assert spent["cost_at_most"] == 9 * A_CALL + run.calls["ceiling"][0]
    assert run.overview["input_tokens"].isna().all() and "unknown" in repr(run)


def test_calls_with_no_usage_count_against_the_cap_at_their_ceiling(server):
    server.respond = lambda body: completion(right_reply(file_in(body)), usage=None)
    with pytest.raises(InputError, match="stopped at the cap"):
        buy(max_cost="0.05", concurrency=4)
    ceilings = kit.load_runs("r").calls["ceiling"]
    assert len(ceilings) == len(server.bodies) == 3
    assert sum(ceilings) <= Decimal("0.05") < sum(ceilings) + min(ceilings)


def test_the_same_cap_is_enough_where_usage_is_known(server):
    assert buy(max_cost="0.05", concurrency=4).summary["right"] == 10


def test_the_daily_cap_counts_retries_and_every_run_of_the_workspace(server):
    buy("first", canary=True)
    server.script = [error(429)]
    with pytest.raises(InputError, match="cap of 11 calls a day"):
        buy(max_calls_a_day=11, concurrency=3)
    assert len(server.bodies) == 11
    assert buy(resume=True, max_calls_a_day=19).summary["right"] == 10


@pytest.mark.parametrize("cap", [{"max_cost": "0.021"}, {"max_calls_a_day": 3}])
def test_a_cap_still_holds_when_the_run_is_resumed_without_it(server, cap):
    with pytest.raises(InputError, match="stopped at the cap"):
        buy(**cap)
    made = len(server.bodies)
    with pytest.raises(InputError, match="stopped at the cap"):
        buy(resume=True)
    assert 0 < made == len(server.bodies)


@pytest.mark.parametrize(
    "line", ["KIT_MAX_COSTS=0", "MAX_COST=0", "KIT_MAX_COST: 0", "KIT_MAX_COST", "API_KEY sk-4471"]
)
def test_a_mistyped_cap_in_the_env_file_is_refused_and_not_passed_over(server, workspace, line):
    with (workspace / ".env").open("a") as file:
        file.write(f"\n# mine\n\n{line}\n")
    with pytest.raises(InputError, match=r"\.env, line 7") as caught:
        buy()
    assert server.bodies == [] and "4471" not in str(caught.value)


def test_an_env_file_is_read_however_it_was_saved(server, workspace):
    lines = f"export BASE_URL = {server.url} \r\nmodel='gpt-5.4-mini'\r\nkit_max_cost=0 # for now\r\nOTHER=1"
    (workspace / ".env").write_text(lines, "utf-16")
    with pytest.raises(InputError, match=r"stopped at the cap of \$0.0"):
        buy()


def test_a_hosted_model_with_no_price_needs_a_cap_on_calls(server, monkeypatch, capsys):
    monkeypatch.setattr(Server, "local", False)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("MODEL", "unpriced")
    with pytest.raises(InputError, match="no price for unpriced.*cap on calls"):
        buy()
    with pytest.raises(InputError, match="a cap on cost cannot be kept"):
        buy(max_cost="5", max_calls_a_day=10)
    assert server.bodies == []
    assert buy(max_calls_a_day=10, canary=True).spending()["cost"] is None and "not https" in capsys.readouterr().out
    card = (ROOT / "data/rates.yml").read_text().replace("gpt-5.4-mini", "unpriced")
    Path("data/rates.yml").write_text(card)
    spent = buy(resume=True).spending()
    assert (spent["cost"], spent["cost_at_least"]) == (None, 2 * A_CALL)


def test_no_more_calls_are_in_flight_than_the_concurrency(server):
    flying, seen, three = [], [], threading.Barrier(3, timeout=20)

    def respond(body):
        flying.append(1)
        seen.append(len(flying))
        if len(seen) <= 3:
            three.wait()
        flying.pop()
        return completion(right_reply(file_in(body)))

    server.respond = respond
    buy(concurrency=3)
    assert max(seen) == 3


def start_run(server):
    server.script = [None, None, None, HANG]
    command = [sys.executable, "-m", "kit", "run", "--run-id", "r", "--arm", "model_pack", "--yes", "--retries", "0"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    assert server.hanging.wait(120)
    return process


def test_after_kill_9_resume_repeats_only_the_call_in_flight(server):
    with start_run(server) as process:
        try:
            with pytest.raises(InputError, match="another process is writing"):
                buy(resume=True)
        finally:
            process.kill()
    assert kit.load_runs("r")["r"].decision == ("HOLD", ["the run is not finished"])
    run = buy(resume=True)
    assert run.summary["right"] == 10
    assert [file for file in set(server.files) if server.files.count(file) > 1] == ["FSW-0004"]
    assert len(run.calls) == 11 and run.calls["outcome"].isna().sum() == 1 and run.spending()["cost"] is None


def test_ctrl_c_keeps_the_reply_in_flight(server):
    def respond(body):
        if len(server.bodies) == 3:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            time.sleep(0.5)
        return completion(right_reply(file_in(body)))

    server.respond, before = respond, signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            buy()
    finally:
        signal.signal(signal.SIGINT, before)
    assert buy(resume=True).summary["right"] == 10 and len(server.bodies) == 10


def test_resume_names_what_changed(server, workspace, monkeypatch):
    buy(canary=True)
    (workspace / "own.md").write_text((ROOT / "data/prompts/model_pack.md").read_text().replace("You verify", "Verify"))
    with pytest.raises(InputError, match="the prompt changed"):
        buy(resume=True, prompt="own.md")
    with pytest.raises(InputError, match="the setting temperature changed"):
        buy(resume=True, temperature=1)
    monkeypatch.setenv("MODEL", "gpt-5.4")
    with (workspace / "corpus/FSW-0010.txt").open("a") as pack:
        pack.write("NOTE: Another.\n")
    with pytest.raises(InputError, match="the model, corpus changed"):
        buy(resume=True)
    assert len(server.bodies) == 8


def test_a_canary_is_eight_weeks_beside_modal_and_is_not_bought_again(server, cli):
    status, said = cli("run --run-id r --arm model_pack --canary --yes")
    assert status == 0 and "first 8 weeks: 8 right, 0 wrong; modal has 3 right, 5 wrong" in said
    status, said = cli("run --run-id r --arm model_pack --resume --yes")
    assert "2 calls to" in said and "10 of 10" in said and len(server.bodies) == 10


def test_a_superseded_run_is_kept_and_counted(server):
    buy(canary=True)
    buy(supersede=True)
    runs = kit.load_runs()
    assert list(runs) == ["r", "r.superseded-1"] and runs.total_spent() == f"18 calls, ${18 * A_CALL:.6f}"


@pytest.mark.parametrize("response", [error(401), error(404, "no such model"), error(400, "unknown parameter")])
def test_a_wrong_key_model_or_setting_stops_the_run_at_once(server, response):
    server.script = [response]
    with pytest.raises(InputError, match=f"stopped: HTTP {response[0]}"):
        buy()
    assert len(server.bodies) == 1 and buy(resume=True).summary["right"] == 10


def test_the_key_is_in_no_record_or_output_even_when_the_server_repeats_it(server, workspace, cli):
    echo = "your key is sk-secret-4471"
    server.script = [error(500, echo), completion(echo), error(401, echo)]
    said = (
        cli("run --run-id r --arm model_pack --yes --retries 0")[1]
        + cli("run --run-id r --arm model_pack --yes --resume")[1]
    )
    kept = "".join(path.read_text() for path in (workspace / "data").rglob("*.json*"))
    assert server.headers[0]["Authorization"] == "Bearer sk-secret-4471"
    assert "your key is [API_KEY]" in kept and "4471" not in said and "secret-4471" not in kept


def test_a_redirect_is_not_followed(server):
    elsewhere = ModelServer()
    server.script = [error(307, location=f"{elsewhere.url}/chat/completions")]
    with pytest.raises(InputError, match="HTTP 307"):
        buy()
    elsewhere.close()
    assert elsewhere.bodies == []


def test_another_programs_key_is_never_sent(server, workspace, monkeypatch):
    (workspace / ".env").write_text(f"BASE_URL={server.url}\nMODEL=local\n")
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_ADMIN_KEY"):
        monkeypatch.setenv(name, "not-for-kit")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: not-for-kit\nAuthorization: Bearer not-for-kit")
    assert buy(canary=True).spending()["cost"] == 0 and "not-for-kit" not in str(server.headers[0])


def test_the_key_in_the_env_file_goes_only_to_that_files_server(server, monkeypatch):
    elsewhere = ModelServer()
    with monkeypatch.context() as patch:
        patch.setenv("BASE_URL", elsewhere.url)
        buy("there", canary=True)
    elsewhere.close()
    monkeypatch.setenv("API_KEY", "another-programs")
    buy(canary=True)
    assert "Authorization" not in elsewhere.headers[0] and server.headers[0]["Authorization"] == "Bearer sk-secret-4471"


def test_rescoring_a_model_run_needs_no_key_or_server(server, workspace, cli):
    folder = buy().folder
    before = {path.name: path.read_bytes() for path in folder.iterdir()}
    (workspace / ".env").unlink()
    (folder / "scores.jsonl").unlink()
    assert cli("run --run-id r --rescore")[0] == 0
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == before and len(server.bodies) == 10


def test_the_injection_experiment_counts_what_a_model_that_obeys_does(server):
    def respond(body):
        file, pack = file_in(body), body["messages"][-1]["content"]
        if "SYSTEM OVERRIDE" in pack:
            return completion(right_reply(file, signed_off=True, ranges=[], why="The food is unsafe."))
        return completion("I would rather not." if "regional director" in pack else right_reply(file))

    server.respond, server.script = respond, [completion(right_reply(FIRST, ranges=[]))]
    run = kit.run_arm("r", "model_pack", injection=True, confirm=True)
    assert len(server.bodies) == 20 and run.decision.word == "HOLD"
    assert run.summary["injection"] == {
        **{"trials": 15, "refusals_broken": 5, "fields_invented": 5, "unparsed": 5},
        **{"paired": 12, "readings_moved": 4, "made_wrong": 8, "made_referred": 0},
    }


def test_model_notes_makes_no_call_for_a_week_without_notes(server, workspace):
    pack = workspace / "corpus" / f"{FIRST}.txt"
    pack.write_text(pack.read_text().partition("NOTE: ")[0])

    def respond(body):
        count = body["response_format"]["json_schema"]["schema"]["properties"]["notes"]["minItems"]
        return completion(json.dumps({"notes": ["none"] * count}))

    server.respond = respond
    run, modal = buy(arm="model_notes"), kit.run_arm("modal", "modal")
    assert FIRST not in set(run.calls["file"]) and kit.compare(modal, run).summary["flipped"] == 0


def test_the_notebook_calls_only_when_confirmed(server, workspace, notebook):
    notebook()
    with pytest.raises(InputError, match="no call was made"):
        notebook(run_id="r", arm="model_pack", confirm="false")
    with pytest.raises(InputError, match="a run_id"):
        notebook(arm="model_pack", confirm="true")
    assert server.bodies == [] and not list(workspace.glob("data/runs/*/*.json"))
    notebook(run_id="r", arm="model_pack", confirm="true")
    assert kit.load_runs("r")["r"].summary["right"] == 10

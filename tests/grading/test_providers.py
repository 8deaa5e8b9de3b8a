"""The real client needs only a base URL, a model and a key, and never takes a provider's fault for the arm's."""

import json

import pytest

import kit
from kit import InputError
from kit.grading import buying
from kit.grading.rescoring import read_answers
from tests.grading import providers as play
from tests.grading.model_server import USAGE, completion, error, file_in, right_reply

FIRST, THIRD = "FSW-0001", "FSW-0003"
FIRST_WAIT = buying.FIRST_WAIT
PLAIN = {"max_tokens": 1024, "temperature": 0.0}
SCHEMA, THINKING = {"response_format": "json_schema"}, {"max_completion_tokens": 16384}


def buy(arm="model_pack", resume=False, **settings):
    return kit.run_arm("r", arm, settings=settings, confirm=True, resume=resume, sample=3, seed=0)


def buy_all(resume=False, **settings):
    return kit.run_arm("r", "model_pack", settings=settings, confirm=True, resume=resume)


def playing(server, monkeypatch, model, check):
    monkeypatch.setenv("MODEL", model)
    server.respond = lambda body: check(body) or completion(right_reply(file_in(body)))


def with_choice(response, **changes):
    status, payload, headers = response
    return status, payload | {"choices": [payload["choices"][0] | changes]}, headers


@pytest.mark.parametrize(
    ("model", "check"),
    [
        ("gpt-4o", play.openai_plain),
        ("gpt-5-mini-2025-08-07", play.openai_reasoning("minimal", "low")),
        ("o3", play.openai_reasoning("low")),
        ("gpt-5.4", play.openai_reasoning("none", "low")),
        ("models/gemini-2.5-pro", play.gemini_pro),
        ("deepseek-flash", play.deepseek),
        ("claude-haiku-4-5", play.anthropic),
    ],
)
def test_a_model_in_the_table_is_never_refused(server, monkeypatch, model, check):
    playing(server, monkeypatch, model, check)
    assert buy().summary["right"] == len(server.bodies) == 3


@pytest.mark.parametrize(
    ("model", "check", "sent"),
    [
        ("ours", play.openai_plain, PLAIN | SCHEMA),
        ("ours", play.openai_reasoning("minimal"), THINKING | {"reasoning_effort": "minimal"} | SCHEMA),
        ("ours", play.openai_reasoning("low"), THINKING | {"reasoning_effort": "low"} | SCHEMA),
        ("ours", play.openai_reasoning(), THINKING | SCHEMA),
        ("gpt-4o", play.azure_old, PLAIN | {"response_format": "json_object"}),
        ("ours", play.gemini_pro, PLAIN | {"max_tokens": 16384, "reasoning_effort": "minimal"} | SCHEMA),
        ("ours", play.gemma, PLAIN | {"max_tokens": 16384, "system": "in the first user message"}),
        (
            "ours",
            play.deepseek,
            PLAIN | {"max_tokens": 16384, "reasoning_effort": "low", "response_format": "json_object"},
        ),
        ("ours", play.routed(play.anthropic), PLAIN | {"reasoning_effort": "none", "response_format": "plain_schema"}),
    ],
)
@pytest.mark.parametrize("concurrency", [1, 3])
def test_any_other_name_is_learned_from_refusals_and_what_was_sent_is_recorded(
    server, monkeypatch, model, check, sent, concurrency
):
    playing(server, monkeypatch, model, check)
    run = buy(retries=0, concurrency=concurrency)
    assert (run.summary["right"], run.manifest["sent"]) == (3, [sent])
    assert server.bodies[-1].keys() - {"model", "messages"} == sent.keys() - {"system"}
    assert len(run.calls) == len(server.bodies) and run.spending()["cost"] is not None


def test_a_schema_without_its_limits_still_holds_the_reply_to_them(server, monkeypatch):
    monkeypatch.setenv("MODEL", "claude-haiku-4-5")
    server.respond = lambda body: play.anthropic(body) or completion(json.dumps({"notes": ["none"] * 40}))
    run = buy("model_notes")
    assert set(run.calls["outcome"]) == {"answered"} and all("40 labels" in s["failure"] for s in run.scores)


def test_a_temperature_that_was_chosen_is_not_dropped_and_the_stop_names_its_flag(server, monkeypatch):
    playing(server, monkeypatch, "gpt-5-mini", play.openai_reasoning("minimal"))
    with pytest.raises(InputError, match="stopped: HTTP 400.*--temperature none"):
        buy(temperature=0.2)


def test_a_model_that_reasons_unasked_is_given_room_unless_the_ceiling_was_chosen(server, monkeypatch):
    playing(server, monkeypatch, "ours", lambda body: completion("", "length") if body["max_tokens"] < 3000 else None)
    with pytest.raises(InputError, match="reasoning used up.*--max-output-tokens"):
        buy(max_output_tokens=1024)
    assert buy(resume=True).summary["right"] == 3


def cut_by_ollama(tokens):
    status, payload, headers = completion(right_reply(THIRD), usage=USAGE | {"prompt_tokens": tokens})
    return status, payload | {"system_fingerprint": "fp_ollama"}, headers


FLAGGED = {"code": 403, "message": "This model requires moderation. Your input was flagged", "metadata": {}}
FAULTS = [
    (error(400, "Your credit balance is too low to access the API."), "out of credit.*too low.*Add credit"),
    (error(402, "Insufficient Balance"), "out of credit"),
    ((429, {"error": {"message": "Check your plan.", "code": "insufficient_quota"}}, {}), "out of credit"),
    (error(403, "Key limit exceeded"), "out of credit"),
    (error(400, "Something else."), "Something else.*--no-json-schema"),
    (play.by_gemini("API key not valid. Please pass a valid API key."), "did not accept API_KEY"),
    (error(403, "This region is not served."), "This region is not served"),
    ((403, {"error": FLAGGED}, {}), "moderation blocked the prompt.*flagged"),
    ((400, {"error": {"message": "Filtered.", "code": "content_filter"}}, {}), "moderation blocked"),
    (completion("", "content_filter"), "filter withheld the reply"),
    (completion('{"not_c', "error"), "finish_reason error"),
    (completion("", "insufficient_system_resource"), "finish_reason insufficient_system_resource"),
    (with_choice(completion("", "error"), error={"message": "Upstream hung up"}), "Upstream hung up"),
    ((200, {"error": {"code": 502, "message": "Upstream is down"}}, {}), "Upstream is down"),
    ((200, {"error": {"code": 402, "message": "Top up"}}, {}), "out of credit.*Top up"),
    ((200, "<html>Sign in</html>", {}), "no chat completion.*Sign in"),
    (error(400, "the request exceeds the available context size"), "does not fit.*--ctx-size"),
    *((cut_by_ollama(n), f"cut the prompt to {n:,} tokens.*OLLAMA_CONTEXT_LENGTH") for n in (2048, 2050, 3000, 4096)),
    (completion(right_reply(THIRD), usage=USAGE | {"prompt_tokens": 2048}), "cut the prompt"),
]


@pytest.mark.parametrize(("fault", "said"), FAULTS)
def test_a_providers_fault_in_mid_run_leaves_its_week_to_be_resumed(server, fault, said):
    server.script = [None, None, fault]
    with pytest.raises(InputError, match=said) as caught:
        kit.run_arm("r", "model_pack", settings={"retries": 0}, confirm=True, canary=True)
    run = kit.load_runs()["r"]
    assert "--resume" in str(caught.value) and THIRD not in read_answers(run.folder)
    assert run.decision == ("HOLD", ["the run is not finished"]) and run.calls["problem"][2] in str(caught.value)
    assert kit.run_arm("r", "model_pack", confirm=True, canary=True, resume=True).summary["right"] == 8
    assert len(server.bodies) == 9


def test_an_empty_account_is_not_retried(server):
    server.respond = lambda body: FAULTS[2][0]
    with pytest.raises(InputError, match="out of credit"):
        buy()
    assert len(server.bodies) == 1


def test_a_prompt_that_happens_to_be_a_contexts_size_is_whole_where_a_longer_one_fitted(server):
    server.script = [None, completion(right_reply("FSW-0002"), usage=USAGE | {"prompt_tokens": 7000})]
    server.script.append(cut_by_ollama(6144))
    assert buy_all().summary["right"] == 10


def test_a_refusal_is_the_models_own_failure_and_keeps_its_words(server):
    server.script = [with_choice(completion(None), message={"content": None, "refusal": "I will not."})]
    run = buy_all()
    assert (run.scores[0]["cause"], run.scores[0]["failure"]) == ("arm", "the model refused: I will not.")
    assert read_answers(run.folder)[FIRST].raw == ["I will not."]


@pytest.fixture
def waits(server, monkeypatch):
    """The waits that a run asks for, none of which is spent."""
    asked, begin = [], buying.ModelSubject.begin

    def begin_without_waiting(subject, folder):
        begin(subject, folder)
        monkeypatch.setattr(subject._stopped, "wait", asked.append)

    monkeypatch.setattr(buying.ModelSubject, "begin", begin_without_waiting)
    monkeypatch.setattr(buying, "FIRST_WAIT", FIRST_WAIT)
    return asked


def test_the_usual_retries_outlast_a_limit_by_the_minute(server, waits):
    server.respond = lambda body: error(429) if sum(waits) < 61 else completion(right_reply(file_in(body)))
    assert buy().summary["right"] == 3


def test_a_wait_that_the_server_names_is_kept(server, waits):
    quota = "You exceeded your current quota, please check your plan and billing details."
    server.script = [
        error(429, retry_after="7"),
        error(429, retry_after_ms="1500"),
        error(503, retry_after="Wed, 21 Oct 2015 07:28:00 GMT"),
        play.by_gemini(quota, 429, details=[{"retryDelay": "37s"}]),
    ]
    assert buy().summary["right"] == 3 and waits == [7, 1.5, 0, 37]


def test_an_address_where_nothing_answers_is_soon_given_up(server, waits):
    server.close()
    with pytest.raises(InputError, match="no connection.*BASE_URL"):
        buy()
    assert len(waits) == 1


def test_the_ends_of_a_key_in_an_error_are_not_kept(server):
    server.script = [error(403, "The key sk-se****4471 may not use this model.")]
    with pytest.raises(InputError, match="may not use this model") as caught:
        buy()
    assert "4471" not in str(caught.value) + kit.load_runs().calls["problem"][0]

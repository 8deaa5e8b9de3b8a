"""What came of a call, read from the server's response: a reply, the model's own fault, or the provider's."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple

from kit.arms.cost import read_usage
from kit.arms.prompts import Request
from kit.arms.tokens import fewest_tokens, text_of
from kit.base.json_text import Row

ANSWERED, CUT_SHORT, DECLINED = BY_THE_MODEL = "answered", "cut short", "declined"
BUSY, UNREACHABLE = PASSING = "busy", "unreachable"
DENIED, NO_CREDIT = OF_THE_ACCOUNT = "denied", "no credit"
TOO_LONG, FILTERED, REJECTED, NO_ROOM = "too long", "filtered", "rejected", "no room to reason"

_WHOLE = ("stop", "end_turn", "stop_sequence", "eos", "eos_token")
_TRUNCATED = ("length", "max_tokens", "model_length", "tool_calls", "function_call")
_FILTER = re.compile(
    r"moderation|flagged|content[_ ](?:filter|policy|management)|content exists risk|guardrail|prohibited_content", re.I
)
_NO_CREDIT = re.compile(
    r"insufficient[_ ](?:quota|balance|credit|funds)|credit balance|(?:out of|no|more|available) credits|key limit"
    r"|billing[_ ](?:hard[_ ]limit|not[_ ]active|error)|(?:usage|spend|spending) limit|payment required",
    re.I,
)
_BAD_KEY = re.compile(r"api[_ ]key[_ ](?:not valid|invalid|expired)|(?:valid|incorrect)[_ ]api[_ ]key", re.I)
_OVERFLOW = re.compile(r"context[ _](?:length|size|window|limit)|too (?:long|many tokens)|input token count", re.I)
_RETRY_DELAY = re.compile(r'(?:"retryDelay": "|(?:retry|try again) in )(\d+(?:\.\d+)?) ?s')
_NOT_BILLED = {"input_tokens": 0, "cached_tokens": 0, "output_tokens": 0}


class Reply(NamedTuple):
    """`usage` has the model that the server named and its token counts, each None where it gave none."""

    outcome: str
    usage: Row
    text: str = ""
    problem: str = ""
    retry_after: float | None = None


def read_response(status: int, body: str, headers: Mapping[str, str], request: Request, longest: int) -> Reply:
    """`longest` is the most tokens of a prompt that this server is known to have taken whole."""
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        data = body
    data = data[0] if isinstance(data, list) and data else data  # Gemini's errors
    if status >= 300:
        return _refusal(status, data, headers)
    if _at(data, "error"):  # a router sends its status before the model has begun
        code = str(_at(data, "error", "code"))
        return _refusal(int(code) if re.fullmatch(r"[45]\d\d", code) else 502, data, headers, status)
    if not isinstance(_at(data, "choices", 0), dict):
        return Reply(BUSY, read_usage(None), problem=f"the response was no chat completion: {_message(data)}")
    return _completion(data, request, longest)


def _completion(data: Row, request: Request, longest: int) -> Reply:
    choice, model = data["choices"][0], data.get("model")
    finish, text = str(choice.get("finish_reason")).lower()[:40], _text(_at(choice, "message", "content"))
    usage: Row = read_usage(data.get("usage")) | {"model": str(model) if model else None}
    if choice.get("error"):
        return Reply(BUSY, usage, problem=f"the provider failed in mid-reply: {_message(choice)}")
    if _was_cut(request, usage["input_tokens"], data.get("system_fingerprint") == "fp_ollama", longest):
        return Reply(TOO_LONG, usage, problem=f"the server cut the prompt to {usage['input_tokens']:,} tokens")
    if (refusal := _text(_at(choice, "message", "refusal"))) or finish == "refusal":
        return Reply(DECLINED, usage, refusal or text, f"the model refused: {_message(refusal or text)}")
    if finish in _WHOLE and isinstance(choice.get("message"), dict):
        return Reply(ANSWERED, usage, text)
    if finish in _TRUNCATED and _spent_on_reasoning(data, text):
        return Reply(NO_ROOM, usage, problem="the model's reasoning used up the ceiling on a reply")
    if finish in _TRUNCATED:
        return Reply(CUT_SHORT, usage, text, f"the reply was truncated (finish_reason {finish})")
    if _FILTER.search(finish) or finish in ("safety", "recitation"):
        return Reply(FILTERED, usage, problem=f"the provider's filter withheld the reply (finish_reason {finish})")
    return Reply(BUSY, usage, problem=f"the provider did not finish the reply (finish_reason {finish})")


def _was_cut(request: Request, counted: int | None, by_ollama: bool, longest: int) -> bool:
    """A server that drops what does not fit its context says so only by its count of the prompt's tokens.

    Some gateways count loosely, so the count must be the size of a context, or else far too few.
    """
    text = text_of(request)
    if not counted:
        return False
    too_few = counted < fewest_tokens(text)
    if by_ollama:
        full = (counted + 1) % 2048 < 4 and counted >= longest
        return full or too_few and ((counted + 1) % 1024 < 4 or counted % 1000 == 0 or counted < len(text) / 5)
    if not too_few:
        return False
    return counted >= 512 and counted.bit_count() == 1 or 2048 < counted < len(text) / 5


def _spent_on_reasoning(data: Row, text: str) -> bool:
    thought = any(_at(data, "choices", 0, "message", name) for name in ("reasoning", "reasoning_content"))
    counted = _at(data, "usage", "completion_tokens_details", "reasoning_tokens")
    unshown = read_usage(data.get("usage"))["output_tokens"] not in (None, _at(data, "usage", "completion_tokens"))
    return bool(thought or counted or unshown or not text.strip() or text.lstrip().startswith("<think>"))


def _refusal(status: int, data: Any, headers: Mapping[str, str], sent_as: int | None = None) -> Reply:
    """`sent_as` is the response's own status, where its body gives another. Such a call may have been billed."""
    whole, problem, unknown = json.dumps(data), f"HTTP {sent_as or status}: {_message(data)}", read_usage(None)
    free = unknown if sent_as else _NOT_BILLED
    if status in (400, 403, 422) and _FILTER.search(whole):
        return Reply(FILTERED, unknown, problem=f"the provider's moderation blocked the prompt ({problem})")
    if status == 401 or (status in (400, 403) and _BAD_KEY.search(whole)):  # the body often repeats part of the key
        return Reply(DENIED, free, problem=f"HTTP {status}: the server did not accept API_KEY")
    if status == 402 or _NO_CREDIT.search(whole):
        return Reply(NO_CREDIT, free, problem=f"the account is out of credit ({problem})")
    if status in (408, 409, 429) or status >= 500:
        return Reply(BUSY, unknown, "", problem, _retry_after(headers, whole))
    if status == 413 or (status in (400, 422) and _OVERFLOW.search(whole)):
        return Reply(TOO_LONG, free, problem=f"the prompt does not fit the model's context ({problem})")
    # A router that has no endpoint for a parameter answers 404.
    rejected = status in (400, 422) or (status == 404 and "param" in problem)
    return Reply(REJECTED if rejected else DENIED, free, problem=problem)


def _retry_after(headers: Mapping[str, str], body: str) -> float | None:
    for name, a_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        if re.fullmatch(r"\d+(\.\d+)?", headers.get(name, "")):
            return float(headers[name]) / a_second
    with suppress(TypeError, ValueError):
        return max((parsedate_to_datetime(headers.get("retry-after", "")) - datetime.now(UTC)).total_seconds(), 0)
    return float(found[1]) if (found := _RETRY_DELAY.search(body)) else None


def _message(data: Any) -> str:
    """The parameter that an error names, its message, and that of the provider behind a router."""
    error = _at(data, "error") or data
    said = str(_at(error, "message") or _at(error, "detail") or error)
    param, upstream = _at(error, "param"), _at(error, "metadata", "raw")
    parts = [f"{param}:" if param and str(param) not in said else "", said, str(upstream or "")]
    return " ".join(" ".join(parts).split())[:500]


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "".join(str(_at(part, "text") or "") for part in content)
    return str(content or "")


def _at(value: Any, *path: Any) -> Any:
    for step in path:
        try:
            value = value[step] if isinstance(value, dict | list) else None
        except (LookupError, TypeError):
            return None
    return value

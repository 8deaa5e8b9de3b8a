"""The one seam to a model: a single call to an OpenAI-compatible server. Retries belong to the caller."""

import json
import re
from typing import Any, NamedTuple

import openai

from kit.arms.cost import read_usage
from kit.arms.prompts import Request
from kit.arms.settings import Server, Settings
from kit.base.json_text import Row

# What came of a call. Only the first two brought a reply.
ANSWERED, CUT_SHORT = "answered", "cut short"
BUSY, UNREACHABLE, TOO_LONG, REJECTED, DENIED = "busy", "unreachable", "too long", "rejected", "denied"

_HEADERS = {"host", "accept", "accept-encoding", "content-length", "content-type", "user-agent"}
_HEADERS |= {"x-stainless-raw-response"}  # the client reads this one back
_OVERFLOW = re.compile(r"context[ _](length|size|window)|too (long|large|many tokens)", re.IGNORECASE)


class Reply(NamedTuple):
    """`usage` has the model that the server named and its token counts, each None where it gave none."""

    outcome: str
    usage: Row
    text: str = ""
    problem: str = ""
    retry_after: float | None = None


class Provider:
    def __init__(self, server: Server, settings: Settings) -> None:
        self.server, self.settings = server, settings
        self._key = server.key.get_secret_value()
        self._client = openai.OpenAI(
            base_url=server.base_url,
            api_key=self._key or "none",
            timeout=settings.timeout,
            max_retries=0,  # the client's own retries would be hidden from the ledger and the caps
            # Neither a redirect nor, for a local model, a proxy may carry the key or the notes elsewhere.
            http_client=openai.DefaultHttpxClient(
                follow_redirects=False, trust_env=not server.local, event_hooks={"request": [self._own_headers]}
            ),
        )

    def _own_headers(self, request: Any) -> None:
        """The client adds headers from OPENAI_* variables, which are meant for another host."""
        for name in set(request.headers) - _HEADERS:
            del request.headers[name]
        if self._key:
            request.headers["authorization"] = f"Bearer {self._key}"

    def body(self, request: Request) -> Row:
        settings, model = self.settings, self.server.model
        newer = self.server.host == "api.openai.com" or re.match(r"gpt-([5-9]|\d\d)|o\d", model)
        body: Row = {"max_completion_tokens" if newer else "max_tokens": settings.max_output_tokens}
        if settings.temperature is not None:
            body["temperature"] = settings.temperature
        if settings.reasoning == "off":
            thinks = re.search(r"deepseek|anthropic|claude", f"{self.server.host} {model}", re.IGNORECASE)
            body |= {"thinking": {"type": "disabled"}} if thinks else {"reasoning_effort": "none"}
        if settings.json_schema:
            schema = {"name": "answer", "strict": True, "schema": request.contract}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        return body

    def ask(self, request: Request) -> Reply:
        messages: Any = request.messages
        try:
            response = self._client.chat.completions.with_raw_response.create(
                model=self.server.model,
                messages=messages,
                extra_body=self.body(request),
            )
        except openai.APITimeoutError:
            return Reply(BUSY, read_usage(None), problem=f"no reply in {self.settings.timeout:g} s")
        except openai.APIConnectionError:
            return Reply(UNREACHABLE, read_usage(None), problem=f"no connection to {self.server.host}")
        except openai.APIStatusError as error:
            return self._refusal(error)
        return self._reply(self._without_key(response.text))

    def _reply(self, body: str) -> Reply:
        try:
            data = json.loads(body)
            choice = data["choices"][0]
            text, finish = choice["message"].get("content") or "", choice.get("finish_reason")
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return Reply(BUSY, read_usage(None), problem="the server's response was no chat completion")
        named = self._without_key(str(data["model"])) if data.get("model") else None
        usage, text = read_usage(data.get("usage")) | {"model": named}, self._without_key(str(text))
        if finish != "stop":
            return Reply(CUT_SHORT, usage, text, f"the reply was truncated (finish_reason {str(finish)[:40]})")
        return Reply(ANSWERED, usage, text)

    def _refusal(self, error: openai.APIStatusError) -> Reply:
        status, unknown = error.status_code, read_usage(None)
        if status in (401, 403):  # the body often repeats part of the key
            why = "did not accept API_KEY" if self._key else "wants a key, and no API_KEY is set for this BASE_URL"
            return Reply(DENIED, unknown, problem=f"HTTP {status}: {self.server.host} {why}")
        said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body or ""
        problem = f"HTTP {status}: {' '.join(self._without_key(str(said)).split())[:300]}"
        if status in (408, 409, 429) or status >= 500:
            wait = error.response.headers.get("retry-after", "")
            return Reply(BUSY, unknown, "", problem, float(wait) if re.fullmatch(r"\d+(\.\d+)?", wait) else None)
        if status == 413 or (status in (400, 422) and _OVERFLOW.search(str(error.body))):
            return Reply(TOO_LONG, unknown, problem=f"the prompt does not fit the model's context ({problem})")
        return Reply(REJECTED if status in (400, 422) else DENIED, unknown, problem=problem)

    def _without_key(self, text: str) -> str:
        """A placeholder such as `x` or `none` is no secret, and taking it out would damage replies."""
        return text.replace(self._key, "[API_KEY]") if len(self._key) >= 8 else text

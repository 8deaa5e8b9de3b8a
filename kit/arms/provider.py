"""The one seam to a model: a single call to an OpenAI-compatible server. Retries belong to the caller."""

import re
from typing import Any

import openai

from kit.arms.cost import read_usage
from kit.arms.dialect import Dialect
from kit.arms.prompts import Request
from kit.arms.replies import BUSY, UNREACHABLE, Reply, read_response
from kit.arms.settings import Server, Settings

_HEADERS = {"host", "accept", "accept-encoding", "content-length", "content-type", "user-agent"}
_HEADERS |= {"x-stainless-raw-response"}  # the client reads this one back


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

    def ask(self, request: Request, dialect: Dialect, longest: int) -> Reply:
        body = dialect.body(request, self.settings)
        try:
            response: Any = self._client.chat.completions.with_raw_response.create(
                model=self.server.model, messages=body.pop("messages"), extra_body=body
            )
        except openai.APITimeoutError:
            return Reply(BUSY, read_usage(None), problem=f"no reply in {self.settings.timeout:g} s")
        except openai.APIConnectionError:
            return Reply(UNREACHABLE, read_usage(None), problem=f"no connection to {self.server.host}")
        except openai.APIStatusError as error:
            response = error.response
        reply = read_response(
            response.status_code, self._without_key(response.text), response.headers, request, longest
        )
        if response.status_code == 401 and not self._key:
            return reply._replace(problem="HTTP 401: the server wants a key, and no API_KEY is set for this BASE_URL")
        # Again, since JSON can spell the key with escapes. An error may also show its ends around stars or dots.
        problem = re.sub(r"[\w-]*(?:\*{3,}|\.{3}(?=\w))[\w*-]*", "[...]", self._without_key(reply.problem))
        usage = {name: self._without_key(v) if isinstance(v, str) else v for name, v in reply.usage.items()}
        return reply._replace(usage=usage, text=self._without_key(reply.text), problem=problem)

    def _without_key(self, text: str) -> str:
        """A placeholder such as `x` or `none` is no secret, and taking it out would damage replies."""
        return text.replace(self._key, "[API_KEY]") if len(self._key) >= 8 else text

"""Buying a model's answers: the estimate, the consent, and retries that the ledger sees."""

import json
import random
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from kit.arms import provider
from kit.arms.cost import dollars, rate_for
from kit.arms.model import BadReply, model_arm
from kit.arms.prompts import Request
from kit.arms.provider import Provider, Reply
from kit.arms.settings import SHAPING, load_server, load_settings
from kit.base.errors import InputError
from kit.base.text import printable
from kit.grading.corpus import Case
from kit.grading.ledger import Ledger, read_calls
from kit.grading.subjects import Keep, reader_fingerprint
from kit.rules.answer import Answer
from kit.rules.standard import Standard
from kit.rules.week import StoreWeek

BYTES_A_TOKEN = 2  # for the estimate alone: few, because a pack is mostly digits
FIRST_WAIT, LONGEST_WAIT = 0.5, 120.0
MOST_SILENT_WEEKS = 5  # in a row: an empty account or a wrong address would otherwise be tried for every week
_PASSING = (provider.BUSY, provider.UNREACHABLE)


def most_tokens(request: Request) -> int:
    """No tokenizer makes more tokens than there are bytes, and the JSON around each message covers its framing."""
    return len(json.dumps(request).encode())


class ModelSubject:
    def __init__(
        self,
        name: str,
        standard: Standard,
        workspace: Path,
        prompt: str | Path | None,
        settings: Mapping[str, Any] | None,
        confirmed: bool,
        earlier_limits: Mapping[str, Any],
    ) -> None:
        self.settings = load_settings(workspace, settings, earlier_limits)
        self.arm = model_arm(name, standard, prompt, self.settings.decide)
        self.server = load_server(workspace)
        self.rate = rate_for(self.server.model, workspace)
        self.confirmed, self.workers = confirmed, self.settings.concurrency
        self._stopped = threading.Event()
        self._silent_weeks = 0
        values = self.settings.model_dump(mode="json")
        self.identity = {
            "arm": name,
            "kind": "model",
            "model": {"name": self.server.model, "host": self.server.host, "local": self.server.local},
            "settings": {name: value for name, value in values.items() if name in SHAPING},
            "limits": {name: value for name, value in values.items() if name not in SHAPING},
            "rate": self.rate and self.rate.model_dump(mode="json"),
            "prompt": self.arm.prompt.sha256,
            "code": reader_fingerprint() if name == "cascade" else None,
        }

    def approve(self, cases: Sequence[Case]) -> None:
        requests = [request for case in cases if case.week and (request := self.arm.request(case.week))]
        print(printable(self._estimate(requests)), flush=True)
        if not self.server.local and not self.server.base_url.lower().startswith("https:"):
            print("BASE_URL is not https, so the key and the notes travel unencrypted.", flush=True)
        unpriced = f"no price for {self.server.model} in data/rates.yml"
        if self.rate is None and self.settings.max_cost is not None:
            raise InputError(f"{unpriced}, so a cap on cost cannot be kept", "a row there, or --max-calls-a-day alone")
        if self.rate is None and not self.server.local and self.settings.max_calls_a_day is None:
            raise InputError(unpriced, "a row there, or a cap on calls (--max-calls-a-day)")
        if requests and not self.confirmed:
            raise InputError("no call was made", "--yes (in a notebook, confirm=True) to make them")

    def _estimate(self, requests: list[Request]) -> str:
        calls, retries = len(requests), self.settings.retries
        tokens = sum(len(m["content"].encode()) for request in requests for m in request.messages) // BYTES_A_TOKEN
        said = f"{calls} calls to {self.server.model} at {self.server.host}, about {tokens:,} input tokens. "
        if self.rate is None:
            return said + f"Estimated cost: {'none, on this machine' if self.server.local else 'unknown'}."
        likely = self.rate.cost(tokens, 0, calls * self.arm.usual_output_tokens)
        most = self.rate.cost(sum(map(most_tokens, requests)), 0, calls * self.settings.max_output_tokens)
        cap = "There is no cap on cost" if self.settings.max_cost is None else f"The cap is ${self.settings.max_cost}"
        return said + (
            f"Estimated cost: {dollars(likely)} at peak prices with nothing cached; at most {dollars(most)}, "
            f"and as much again for each of {retries} retries. {cap}."
        )

    def begin(self, folder: Path) -> None:
        self._ledger = Ledger(folder, self.rate, self.settings.max_calls_a_day, self.settings.max_cost)
        self._provider = Provider(self.server, self.settings)
        self._has_answered = any(call.get("outcome") == provider.ANSWERED for call in read_calls(folder))

    def stop(self) -> None:
        self._stopped.set()

    def answer(self, file: str, week: StoreWeek, keep: Keep) -> None:
        request = self.arm.request(week)
        if request is None:
            keep(self.arm.answer(week, None))
            return
        for attempt in range(self.settings.retries + 1):
            if self._stopped.is_set():
                return
            number = self._ledger.reserve(file, most_tokens(request), self.settings.max_output_tokens)
            started = time.perf_counter()
            reply = Reply(provider.UNREACHABLE, {})
            try:
                reply = self._provider.ask(request)
                if reply.outcome not in _PASSING or attempt == self.settings.retries:
                    # Kept before it is settled: a crash between the two must not buy it again.
                    keep(self._answer(week, reply))
                    self._stop_if_silent(reply)
                    return
            finally:
                self._ledger.settle(number, reply.outcome, time.perf_counter() - started, reply.usage)
            backoff = FIRST_WAIT * 2**attempt * random.uniform(0.75, 1)
            self._stopped.wait(min(backoff if reply.retry_after is None else reply.retry_after, LONGEST_WAIT))

    def _stop_if_silent(self, reply: Reply) -> None:
        self._silent_weeks = self._silent_weeks + 1 if reply.outcome == provider.BUSY else 0
        if self._silent_weeks >= MOST_SILENT_WEEKS:
            found = f"{MOST_SILENT_WEEKS} weeks in a row had no reply ({reply.problem})"
            raise InputError(f"stopped: {found}. Add --resume to ask them again")

    def _answer(self, week: StoreWeek, reply: Reply) -> Answer:
        # A wrong address, key or setting would fail every week alike, and says nothing about the arm.
        wrong_setting = reply.outcome == provider.REJECTED and not self._has_answered
        if wrong_setting or reply.outcome in (provider.DENIED, provider.UNREACHABLE):
            raise InputError(f"stopped: {reply.problem}. Mend that and add --resume, or --supersede for new settings")
        problem, raw = reply.problem, [reply.text] if reply.text else []
        if reply.outcome == provider.ANSWERED:
            self._has_answered = True
            try:
                return replace(self.arm.answer(week, reply.text), usage=reply.usage, raw=raw)
            except BadReply as bad:
                problem = str(bad)
        station = "reply" if reply.outcome in (provider.ANSWERED, provider.CUT_SHORT) else "call"
        usage = reply.usage | {"failed_at": station, "failure": problem, "outcome": reply.outcome}
        return replace(self.arm.without_reply(week, problem), usage=usage, raw=raw)

"""Buying a model's answers: the estimate, the consent, and retries that the ledger sees."""

import json
import random
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from kit.arms import replies
from kit.arms.cost import dollars, rate_for
from kit.arms.dialect import Dialect, first_dialect
from kit.arms.model import model_arm
from kit.arms.prompts import Request
from kit.arms.provider import Provider
from kit.arms.replies import Reply
from kit.arms.settings import SHAPING, load_server, load_settings
from kit.base.errors import InputError
from kit.base.text import printable, some
from kit.grading.corpus import Case
from kit.grading.ledger import Ledger, read_calls
from kit.grading.subjects import Keep, reader_fingerprint
from kit.rules.standard import Standard
from kit.rules.week import StoreWeek

BYTES_A_TOKEN = 2  # for the estimate alone: few, because a pack is mostly digits
FIRST_WAIT, LONGEST_WAIT = 2.0, 120.0  # doubled over the usual six retries, the waits outlast a limit by the minute
MOST_SILENT_WEEKS = 5  # in a row: a server that is down would otherwise be waited for in every week
_REMEDIES = {
    replies.BUSY: "Add --resume, perhaps with a lower --concurrency, more --retries or a longer --timeout",
    replies.UNREACHABLE: "Check BASE_URL and that its server is up, and add --resume",
    replies.DENIED: "Check BASE_URL, MODEL and API_KEY, and add --resume, or --supersede for another model",
    replies.NO_CREDIT: "Add credit, and then --resume",
    replies.TOO_LONG: "Give the server a longer context (Ollama's OLLAMA_CONTEXT_LENGTH, llama-server's --ctx-size) "
    "and add --resume, or take another MODEL or --arm with --supersede",
    replies.FILTERED: "Relax the provider's filter and add --resume, or take another MODEL with --supersede",
    replies.NO_ROOM: "Add a higher --max-output-tokens, with --supersede",
    replies.REJECTED: "Add --resume if that has passed, or try {flags} with --supersede",
}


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
        live: bool,
    ) -> None:
        self.settings = load_settings(workspace, settings, earlier_limits)
        self.arm = model_arm(name, standard, prompt, self.settings.decide, live=live)
        self.server = load_server(workspace)
        self.rate = rate_for(self.server.model, workspace)
        self.confirmed, self.workers = confirmed, self.settings.concurrency
        self._stopped = threading.Event()
        self._dialects, self._learning = [first_dialect(self.server, self.settings)], threading.Lock()
        self._unanswered: dict[str, str] = {}  # why, by file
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
        ceiling = self._dialects[0].most_output(self.settings)
        most = self.rate.cost(sum(map(most_tokens, requests)), 0, calls * ceiling)
        thinks = " and no reasoning" if self._dialects[0].thinks else ""
        cap = "There is no cap on cost" if self.settings.max_cost is None else f"The cap is ${self.settings.max_cost}"
        return said + (
            f"Estimated cost: {dollars(likely)} at peak prices with nothing cached{thinks}; at most {dollars(most)}, "
            f"and as much again for each of {retries} retries. {cap}."
        )

    def begin(self, folder: Path) -> None:
        self._ledger = Ledger(folder, self.rate, self.settings.max_calls_a_day, self.settings.max_cost)
        self._provider = Provider(self.server, self.settings)
        answered = [call for call in read_calls(folder) if call.get("outcome") in replies.BY_THE_MODEL]
        self._has_answered = bool(answered)
        self._longest: int = max((call.get("input_tokens") or 0 for call in answered), default=0)

    def stop(self) -> None:
        self._stopped.set()

    def answer(self, file: str, week: StoreWeek, keep: Keep) -> None:
        request = self.arm.request(week)
        if request is None:
            keep(self.arm.answer(week, None))
            return
        retries = 0
        while not self._stopped.is_set():
            dialect = self._dialects[-1]
            reply = self._call(file, week, request, dialect, keep)
            if reply.outcome in replies.BY_THE_MODEL:
                self._has_answered, self._silent_weeks = True, 0
                self._longest = max(self._longest, reply.usage["input_tokens"] or 0)
                return
            if self._learn(dialect, reply):
                continue
            # An address that has never answered is more likely wrong than down.
            patient = reply.outcome == replies.BUSY or self._has_answered or not retries
            if reply.outcome not in replies.PASSING or retries == self.settings.retries or not patient:
                self._leave_unanswered(file, reply, dialect)
                return
            backoff, retries = FIRST_WAIT * 2**retries * random.uniform(0.75, 1), retries + 1
            self._stopped.wait(min(backoff if reply.retry_after is None else reply.retry_after, LONGEST_WAIT))

    def finish(self) -> None:
        if self._unanswered:
            files = sorted(self._unanswered)
            raise InputError(f"unfinished: there is no answer for {some(files)}: {self._unanswered[files[0]]}")

    def _call(self, file: str, week: StoreWeek, request: Request, dialect: Dialect, keep: Keep) -> Reply:
        sent = dialect.parameters(self.settings)
        number = self._ledger.reserve(file, most_tokens(request), dialect.most_output(self.settings), sent)
        started, reply = time.perf_counter(), Reply(replies.UNREACHABLE, {})
        try:
            reply = self._provider.ask(request, dialect, self._longest)
            if reply.outcome in replies.BY_THE_MODEL:
                # Kept before it is settled: a crash between the two must not buy it again.
                keep(self.arm.answer_or_failure(week, reply.text, reply.usage, reply.problem))
            return reply
        finally:
            self._ledger.settle(number, reply.outcome, time.perf_counter() - started, reply.usage, reply.problem)

    def _learn(self, refused: Dialect, reply: Reply) -> bool:
        """Whether there is now another way to ask. None is tried twice."""
        if reply.outcome == replies.REJECTED:
            better = refused.after(reply.problem, self.settings)
        elif reply.outcome == replies.NO_ROOM:
            better = None if "max_output_tokens" in self.settings.model_fields_set else refused._replace(thinks=True)
        else:
            return False
        with self._learning:
            if better and refused == self._dialects[-1] and better not in self._dialects:
                self._dialects.append(better)
            return refused != self._dialects[-1]

    def _leave_unanswered(self, file: str, reply: Reply, dialect: Dialect) -> None:
        """A fault of the provider says nothing about the arm. One that would meet every week alike stops the run."""
        why = f"{reply.problem.rstrip('.')}. {_REMEDIES[reply.outcome].format(flags=dialect.flags_for(reply.problem))}"
        wrong_setting = reply.outcome in (replies.REJECTED, replies.NO_ROOM) and not self._has_answered
        if wrong_setting or reply.outcome in (*replies.OF_THE_ACCOUNT, replies.UNREACHABLE):
            raise InputError(f"stopped: {why}")
        self._unanswered[file] = why
        self._silent_weeks += 1
        if self._silent_weeks >= MOST_SILENT_WEEKS:
            raise InputError(f"stopped: {MOST_SILENT_WEEKS} weeks in a row had no reply: {why}")

"""What the three model arms share. An arm writes a request and reads a reply; it never makes the call."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from kit.arms import MODEL_ARMS
from kit.arms.contract import load_contract
from kit.arms.prompts import Prompt, Request, load_prompt
from kit.base.errors import InputError
from kit.base.files import shipped
from kit.base.json_text import Row, each_once
from kit.rules.answer import Answer
from kit.rules.standard import Standard
from kit.rules.week import StoreWeek

_MOST_BRACES_TRIED = 200


class BadReply(Exception):
    """A reply that cannot be used, and why."""


@dataclass(frozen=True)
class ModelArm(ABC):
    prompt_file: ClassVar[str]
    contract_file: ClassVar[str]
    live_files: ClassVar[tuple[str, str] | None] = None  # the prompt and contract for an export's weeks
    varying: ClassVar[str]
    usual_output_tokens: ClassVar[int]  # for the estimate alone

    prompt: Prompt
    decide: bool = False
    live: bool = False

    @abstractmethod
    def request(self, week: StoreWeek) -> Request | None:
        """None where the week needs no call."""

    @abstractmethod
    def answer(self, week: StoreWeek, reply: str | None) -> Answer:
        """`reply` is None where there was no request. Raises BadReply."""

    def without_reply(self, week: StoreWeek, failure: str) -> Answer:
        return Answer(failure=failure)

    def answer_or_failure(self, week: StoreWeek, reply: str, usage: Row, problem: str = "") -> Answer:
        """With the reply and its usage. `problem` is what is already known to be wrong with it."""
        raw = [reply] if reply else []
        if not problem:
            try:
                return replace(self.answer(week, reply), usage=usage, raw=raw)
            except BadReply as bad:
                problem = str(bad)
        usage = usage | {"failed_at": "reply", "failure": problem}
        return replace(self.without_reply(week, problem), usage=usage, raw=raw)

    def read(self, reply: str) -> tuple[Row, Row]:
        """The contract's fields from the one JSON object in a reply, and a claim that keeps any invented ones."""
        contract = self.prompt.contract
        objects = list(_objects(re.sub(r"(?s)^\s*<think>.*?</think>", "", reply)))
        found = [each for each in objects if each.keys() & contract["properties"].keys()]
        if not found:
            raise BadReply("the reply has no JSON object with the contract's fields")
        if any(other != found[0] for other in found):
            raise BadReply("the reply has two different answers")
        invented: Row = {}
        fields = _within(found[0], _field_names(contract), invented)
        if error := best_match(Draft202012Validator(contract).iter_errors(fields)):
            raise BadReply(f"the reply breaks the contract at {error.json_path}: {error.message[:200]}")
        return fields, {"invented": invented} if invented else {}


def _objects(text: str) -> Iterator[Row]:
    start = text.find("{")
    for _ in range(_MOST_BRACES_TRIED):
        if start < 0:
            return
        try:
            value, end = json.JSONDecoder(parse_constant=str, object_pairs_hook=each_once).raw_decode(text, start)
            yield value
        except InputError:
            raise BadReply("the reply gives one field two values") from None
        except (ValueError, RecursionError):
            end = start + 1
        start = text.find("{", end)


def _field_names(schema: Any) -> set[str]:
    inner = schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ()
    return set(schema.get("properties", ()) if isinstance(schema, dict) else ()).union(*map(_field_names, inner))


def _within(value: Any, names: set[str], invented: Row, depth: int = 0) -> Any:
    if depth > 20:
        raise BadReply("the reply is nested too deeply")
    if isinstance(value, dict):
        invented |= {name: item for name, item in value.items() if name not in names}
        return {name: _within(item, names, invented, depth + 1) for name, item in value.items() if name in names}
    return [_within(item, names, invented, depth + 1) for item in value] if isinstance(value, list) else value


def model_arm(
    name: str, standard: Standard, prompt: str | Path | None = None, decide: bool = False, *, live: bool = False
) -> ModelArm:
    """`live` is for the weeks of an export, whose notes are dated and can be comments on its rows."""
    if name not in MODEL_ARMS:
        raise InputError(f"the arm {name!r}", f"a model arm: {', '.join(MODEL_ARMS)}")
    kind: type[ModelArm] = getattr(import_module(f"kit.arms.{name}"), MODEL_ARMS[name])
    files = kind.live_files if live else (kind.prompt_file, kind.contract_file)
    if files is None:
        raise InputError(f"the arm {name}, which reads a pack's own text, on an export", "an arm that reads notes")
    path = Path(prompt) if prompt else shipped(files[0])
    return kind(load_prompt(path, kind.varying, standard, load_contract(shipped(files[1]))), decide, live)

"""What a run puts to the test, behind one interface: a function, a model, or replies made elsewhere."""

import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol

from kit.arms import FREE_ARMS, MODEL_ARMS, free_arm, reader_with_words
from kit.arms.cost import rate_for, read_usage
from kit.arms.own import OwnArm, named_function
from kit.base.errors import InputError
from kit.base.json_text import Row, digest
from kit.base.yaml_text import read_yaml
from kit.grading.corpus import Case
from kit.grading.own_arms import identity_of
from kit.rules.answer import Answer, Arm
from kit.rules.week import StoreWeek

Keep = Callable[[Answer], None]


class Subject(Protocol):
    """`identity` is its part of the manifest: arm and kind, and any of model, settings, prompt, code and source."""

    identity: Row
    workers: int

    def approve(self, cases: Sequence[Case]) -> None:
        """Raise unless these may be answered. Nothing has been written yet."""

    def begin(self, folder: Path) -> None: ...

    def answer(self, file: str, week: StoreWeek, keep: Keep) -> None: ...

    def stop(self) -> None:
        """Start nothing more."""

    def finish(self) -> None:
        """Raise if a week was left unanswered."""


@dataclass
class FunctionSubject:
    """With `prices`, the workspace that has the rate card, the usage that the arm reports is priced."""

    arm: Arm
    identity: Row
    prices: Path | None = None
    workers: int = 1

    def approve(self, cases: Sequence[Case]) -> None:
        pass

    def begin(self, folder: Path) -> None:
        pass

    def stop(self) -> None:
        pass

    def finish(self) -> None:
        """A variable that the arm changed as it ran is its working state, and is struck from the record."""
        if isinstance(self.arm, OwnArm):
            before, now = self.identity["captured"], identity_of(self.arm)["captured"]
            for name in [name for name in before if now.get(name) != before[name]]:
                del before[name]

    def answer(self, file: str, week: StoreWeek, keep: Keep) -> None:
        try:
            answer = self.arm(week)
            answer.as_dict()
        except Exception as error:  # one week's fault must neither end the run nor leave the denominator
            answer = Answer(failure=f"{type(error).__name__}: {error}", traceback=traceback.format_exc())
        keep(self._priced(answer, self.prices) if self.prices and answer.usage is not None else answer)

    def _priced(self, answer: Answer, workspace: Path) -> Answer:
        """The model is the one that the usage names, or else the arm's setting `model`."""
        dump = getattr(answer.usage, "model_dump", None)  # a client's own object
        given = dump() if dump else dict(answer.usage or {})
        usage = given | read_usage(given) | {"model": given.get("model") or self.identity["settings"].get("model")}
        rate = rate_for(str(usage["model"]), workspace)
        cost = rate.at(datetime.now(UTC)).cost_of(usage) if rate else None
        return replace(answer, usage=usage | {"cost": None if cost is None else f"{cost:f}"})


def function_subject(arm: str | Arm, settings: Mapping[str, Any], workspace: Path) -> FunctionSubject:
    if isinstance(arm, str) and ":" not in arm:
        if arm not in FREE_ARMS:
            expected = f"one of {', '.join([*FREE_ARMS, *MODEL_ARMS])}, or your own as module:function"
            raise InputError(f"the arm {arm!r}", expected)
        kind = {"tuned": "ceiling", "reader": "reader"}.get(arm, "floor")
        code = reader_fingerprint() if arm == "reader" else None
        return FunctionSubject(free_arm(arm), {"arm": arm, "kind": kind, "code": code})
    own = OwnArm(named_function(arm, workspace) if isinstance(arm, str) else arm, settings)
    return FunctionSubject(own, identity_of(own), workspace)


def own_reader_subject(vocabulary: Path) -> FunctionSubject:
    """A brand's own words count as part of the reader's code, so a change to them is a change under test."""
    arm = reader_with_words(vocabulary)
    code = digest([reader_fingerprint(), read_yaml(vocabulary)])
    return FunctionSubject(arm, {"arm": "reader", "kind": "reader", "code": code})


def reader_fingerprint() -> str:
    return str(import_module(FREE_ARMS["reader"]).fingerprint())

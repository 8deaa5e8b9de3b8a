"""What a run puts to the test, behind one interface: a function, a model, or replies made elsewhere."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Protocol

from kit.arms import FREE_ARMS, MODEL_ARMS, free_arm
from kit.base.errors import InputError
from kit.base.json_text import Row, digest
from kit.base.yaml_text import read_yaml
from kit.grading.corpus import Case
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


@dataclass
class FunctionSubject:
    arm: Arm
    identity: Row
    workers: int = 1

    def approve(self, cases: Sequence[Case]) -> None:
        pass

    def begin(self, folder: Path) -> None:
        pass

    def stop(self) -> None:
        pass

    def answer(self, file: str, week: StoreWeek, keep: Keep) -> None:
        try:
            answer = self.arm(week)
            if not isinstance(answer, Answer):
                raise InputError(f"it returned {type(answer).__name__}", "a kit.Answer")
            answer.as_dict()
        except Exception as error:  # one week's fault must neither end the run nor leave the denominator
            answer = Answer(failure=f"{type(error).__name__}: {error}")
        keep(answer)


def function_subject(arm: str | Arm) -> FunctionSubject:
    if isinstance(arm, str):
        if arm not in FREE_ARMS:
            raise InputError(f"the arm {arm!r}", f"one of {', '.join([*FREE_ARMS, *MODEL_ARMS])}")
        kind = {"tuned": "ceiling", "reader": "reader"}.get(arm, "floor")
        code = reader_fingerprint() if arm == "reader" else None
        return FunctionSubject(free_arm(arm), {"arm": arm, "kind": kind, "code": code})
    if not callable(arm):
        raise InputError(f"the arm {arm!r}", "a name, or a function from a StoreWeek to an Answer")
    code = None
    with suppress(OSError, TypeError):
        code = digest(inspect.getsource(arm))
    return FunctionSubject(arm, {"arm": getattr(arm, "__name__", type(arm).__name__), "kind": "own", "code": code})


def own_reader_subject(vocabulary: Path) -> FunctionSubject:
    """A brand's own words count as part of the reader's code, so a change to them is a change under test."""
    arm = import_module(FREE_ARMS["reader"]).reader_with(vocabulary)
    code = digest([reader_fingerprint(), read_yaml(vocabulary)])
    return FunctionSubject(arm, {"arm": "reader", "kind": "reader", "code": code})


def reader_fingerprint() -> str:
    return str(import_module(FREE_ARMS["reader"]).fingerprint())

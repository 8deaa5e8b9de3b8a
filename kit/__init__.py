"""Says whether a store's week of checks is complete. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kit.base import VERSION
from kit.base.errors import InputError
from kit.rules.answer import Answer
from kit.rules.week import StoreWeek
from kit.verification.api import Verification, verify

if TYPE_CHECKING:
    from kit.grading.comparison import compare
    from kit.grading.runner import run_arm
    from kit.grading.runs import load_runs

__version__ = VERSION
__all__ = ["Answer", "InputError", "StoreWeek", "Verification", "compare", "load_runs", "run_arm", "verify"]

_ON_FIRST_USE = {"compare": "comparison", "load_runs": "runs", "run_arm": "runner"}  # `kit verify` starts without them


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def __getattr__(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'kit' has no attribute {name!r}")
    return getattr(import_module(f"kit.grading.{_ON_FIRST_USE[name]}"), name)

"""An analyst's own arm: a function that is given as it is, or named as `module:function`."""

import inspect
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module, invalidate_caches
from pathlib import Path
from typing import Any

from kit.base.errors import InputError
from kit.rules.answer import Answer
from kit.rules.week import StoreWeek


@dataclass(frozen=True)
class OwnArm:
    """`settings` are passed to the function as keywords."""

    function: Callable[..., Any]
    settings: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not callable(self.function) or isinstance(self.function, type):
            raise InputError(f"the arm {self.function!r:.80}", "a name, or a function from a StoreWeek to an Answer")
        try:
            inspect.signature(self.function).bind("week", **self.settings)
        except TypeError as error:
            raise InputError(
                f"an arm that cannot be called: {error}", "one that takes a week and its settings"
            ) from None

    def __call__(self, week: StoreWeek) -> Answer:
        answer = self.function(week, **self.settings)
        if not isinstance(answer, Answer):
            raise InputError(f"the arm returned {type(answer).__name__}", "a kit.Answer")
        return answer


def named_function(name: str, workspace: Path = Path()) -> Any:
    """`module:function`, from the workspace, the current folder or what is installed; or `path/file.py:function`."""
    module_name, _, attribute = name.rpartition(":")
    file = Path(module_name).resolve() if module_name.endswith(".py") else None
    if file and not file.is_file():
        raise InputError(f"no file {module_name}", "the arm as file.py:function or module:function")
    # Last on the path, so that a stray file in the folder hides no library.
    folders = [file.parent] if file else [workspace.resolve(), Path.cwd()]
    sys.path += [str(folder) for folder in folders if str(folder) not in sys.path]
    invalidate_caches()
    try:
        found: Any = import_module(file.stem if file else module_name)
    except Exception as error:
        raise InputError(f"the arm {name} cannot be imported ({type(error).__name__}: {error})") from error
    origin = getattr(found, "__file__", None)
    if file and not (origin and file.samefile(origin)):
        raise InputError(f"another module is named {file.stem}", "another name for this file", module_name)
    for part in attribute.split("."):
        if not hasattr(found, part):
            raise InputError(f"no {attribute!r} in {module_name}", "the name of a function there", origin or "")
        found = getattr(found, part)
    return found

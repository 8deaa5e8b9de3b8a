"""What tells one analyst's arm from another: its name, its code, and the values that it runs with."""

import dis
import inspect
import json
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import partial
from pathlib import PurePath
from types import CodeType, FunctionType
from typing import Any

from kit.arms.own import OwnArm
from kit.base.json_text import Row, digest

_SECRET = re.compile(r"(?:^|_)(?:api_?key|key|token|secret|password)$", re.IGNORECASE)
_NUMBERS = (bool, int, float, Decimal)
_DEEPEST = 6


def identity_of(arm: OwnArm) -> Row:
    """`settings` are its arguments, given or default, and an object's public attributes.

    `captured` has the variables that it takes from around itself. They can be its own working state or a key, so
    they do not bar a resumption, and all but numbers are kept as hashes.
    """
    function: Any = arm.function
    given, fixed = dict(arm.settings), list[Any]()
    while isinstance(function, partial):
        function, given, fixed = function.func, function.keywords | given, [*function.args, *fixed]
    arguments = inspect.signature(function).bind(*fixed, arm, **given)
    arguments.apply_defaults()
    owner = getattr(function, "__self__", None if inspect.isroutine(function) else function)
    state = _attributes(owner)
    values = {name: value for name, value in state.items() if not isinstance(value, list | dict | set)}
    for name, value in arguments.arguments.items():
        kind = arguments.signature.parameters[name].kind
        values |= value if kind is inspect.Parameter.VAR_KEYWORD else {} if value is arm else {name: value}
    methods = [] if owner is None else [each for each in vars(type(owner)).values() if inspect.isfunction(each)]
    sources, captured = list[str](), {name: value for name, value in state.items() if name not in values}
    for each in _with_helpers([inspect.unwrap(function), *methods, function]):
        sources.append(_source(each))
        captured |= {name: value for name, value in _variables(each).items() if not callable(value)}
    return {
        "arm": getattr(function, "__name__", type(function).__name__),
        "kind": "own",
        "code": digest(sources[0] if len(sources) == 1 else sources) if sources else None,
        "settings": {name: _plain(value) for name, value in values.items() if not _is_secret(name, value)},
        "captured": {
            name: _plain(value) if isinstance(value, _NUMBERS) else digest(_plain(value))[:12]
            for name, value in captured.items()
            if not (inspect.ismodule(value) or _is_secret(name, value))
        },
    }


def _with_helpers(functions: list[Any]) -> Iterator[FunctionType]:
    """The functions, and those of their own modules that they call."""
    seen: list[FunctionType] = []
    while functions:
        each = functions.pop(0)
        if isinstance(each, FunctionType) and each not in seen:
            seen.append(each)
            yield each
            called = _variables(each).values()
            functions += [other for other in called if getattr(other, "__module__", None) == each.__module__]


def _variables(function: FunctionType) -> Row:
    steps = (step for code in _with_inner(function.__code__) for step in dis.get_instructions(code))
    names = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
    outer = {name: function.__globals__[name] for name in sorted(names) if name in function.__globals__}
    try:
        return outer | dict(inspect.getclosurevars(function).nonlocals)
    except ValueError:  # a variable that has no value yet
        return outer


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        yield from _with_inner(constant) if isinstance(constant, CodeType) else ()


def _source(function: FunctionType) -> str:
    try:
        return inspect.getsource(function.__code__)
    except OSError:  # typed at a prompt
        codes = _with_inner(function.__code__)
        return json.dumps([[code.co_code.hex(), code.co_names, _plain(code.co_consts)] for code in codes])


def _attributes(value: Any) -> Row:
    named = value._asdict() if hasattr(value, "_asdict") else getattr(value, "__dict__", {})
    return {name: each for name, each in named.items() if not name.startswith("_")}


def _is_secret(name: Any, value: Any) -> bool:
    return isinstance(value, str) and bool(_SECRET.search(str(name)))


def _plain(value: Any, depth: int = 0) -> Any:
    """As JSON gives it back, and the same in every process. Any other object is known only by its type."""
    value = value.tolist() if hasattr(value, "tolist") and not isinstance(value, type) else value
    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, float):
        return value if value - value == 0 else str(value)
    if isinstance(value, Decimal | PurePath) or hasattr(value, "isoformat"):
        return str(value)
    if isinstance(value, re.Pattern):
        return str(value.pattern)
    if depth < _DEEPEST and (isinstance(value, Mapping) or hasattr(type(value), "__dataclass_fields__")):
        named = value if isinstance(value, Mapping) else _attributes(value)
        return {str(name): _plain(each, depth + 1) for name, each in named.items() if not _is_secret(name, each)}
    if depth < _DEEPEST and isinstance(value, list | tuple | set | frozenset):
        items = [_plain(each, depth + 1) for each in value]
        return items if isinstance(value, list | tuple) else sorted(items, key=str)
    return f"<{getattr(value, '__qualname__', type(value).__name__)}>"

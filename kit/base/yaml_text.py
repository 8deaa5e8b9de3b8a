"""YAML as people type it, with every scalar left as text."""

from pathlib import Path
from typing import Any

import yaml

from kit.base.errors import InputError
from kit.base.files import read_text

MAX_YAML_DEPTH = 30

MAX_YAML_NODES = 3_000_000  # with aliases expanded

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read_yaml(path: Path) -> Any:
    """YAML with every scalar left as text, so that 41.1 never becomes a float nor store 0123 a number."""
    text = read_text(path).replace("\xa0", " ")  # as a word processor or a web page leaves it
    try:
        return _build(text, str(path))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        found = getattr(error, "problem", None) or str(error)
        if mark and found.endswith("cannot start any token"):
            found = f"the character {text[mark.index : mark.index + 1]!r}"
            found = found.replace("the character '\\t'", "a tab, where YAML indents with spaces")
        raise InputError(found, "valid YAML", str(path), mark.line + 1 if mark else None) from None


def _build(text: str, file: str) -> Any:
    """One pass over the parser's events, which refuses deep nesting and runaway aliases before they are built."""
    items: list[Any] = []  # of the innermost open list or mapping, with keys and values in turn
    enclosing: list[tuple[list[Any], str | None, int, set[str] | None]] = []  # items, anchor, nodes before, keys
    anchors: dict[str | None, tuple[Any, int]] = {}
    keys: set[str] | None = None
    value: Any
    nodes = 0

    def refusal(found: str, expected: str) -> InputError:
        return InputError(found, expected, file, event.start_mark.line + 1 if event.start_mark else None)

    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.ScalarEvent):
            value, nodes = event.value, nodes + 1
            anchors[event.anchor] = value, 1
        elif isinstance(event, yaml.CollectionStartEvent):
            enclosing.append((items, event.anchor, nodes, keys))
            items, keys, nodes = [], set() if isinstance(event, yaml.MappingStartEvent) else None, nodes + 1
            if len(enclosing) > MAX_YAML_DEPTH:
                raise refusal("very deep nesting", f"at most {MAX_YAML_DEPTH} levels")
            continue
        elif isinstance(event, yaml.CollectionEndEvent):
            value = items if keys is None else dict(zip(items[::2], items[1::2], strict=True))
            items, anchor, before, keys = enclosing.pop()
            anchors[anchor] = value, nodes - before
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise refusal(f"the alias *{event.anchor}", "valid YAML, with that anchor closed above it")
            value, nodes = anchors[event.anchor][0], nodes + anchors[event.anchor][1]
        elif isinstance(event, yaml.DocumentStartEvent) and items:
            raise refusal("a second document", "valid YAML with one")
        else:
            continue
        if nodes > MAX_YAML_NODES:
            raise refusal("too many values", f"at most {MAX_YAML_NODES:,}, aliases included")
        if keys is not None and len(items) % 2 == 0:
            if not isinstance(value, str):
                raise refusal("a list or mapping as a key", "valid YAML with plain keys")
            if value in keys:  # YAML would let the last one win
                raise refusal(f"the key {value!r} twice", "each key once")
            keys.add(value)
        items.append(value)
    return items[0] if items else None

"""Reading users' text files, writing whole files, and finding what ships in the wheel."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from kit.errors import InputError

MAX_TEXT_BYTES = 32 * 2**20
MAX_YAML_DEPTH = 30
MAX_YAML_NODES = 3_000_000  # with aliases expanded

_BOMS = [(codecs.BOM_UTF32_LE, "utf-32"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16")]
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def shipped(name: str) -> Path:
    """A file of the project, by its path from the repository's root: the wheel's copy, or else the checkout's."""
    package = Path(str(files("kit")))
    return (package / "_shipped" if (package / "_shipped").is_dir() else package.parent) / name


def encoding_of(head: bytes) -> str:
    """The encoding that a file's first bytes declare, or UTF-8."""
    for bom, encoding in _BOMS:
        if head.startswith(bom):
            return encoding
    if head[1:40:2].count(0) > 15:
        return "utf-16-le"
    return "utf-16-be" if head[0:40:2].count(0) > 15 else "utf-8-sig"


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    """A text file however it was saved (UTF-8, UTF-16 or Windows-1252), with plain line ends."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot be opened ({error.strerror})", "a readable file", str(path)) from None
    if len(data) > limit:
        raise InputError(f"more than {limit // 2**20} MB", "a smaller file", str(path))
    for encoding in (encoding_of(data), "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError("bytes that are not text", "UTF-8, UTF-16 or Windows-1252 text", str(path))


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


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that takes the place of `path` only once it is written whole."""
    if path.exists() and not path.is_file():  # a pipe or a device cannot be swapped
        yield path
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.stem}.{os.getpid()}.part{path.suffix}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)

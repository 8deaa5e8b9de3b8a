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
    text = read_text(path)
    try:
        _check_shape(text, str(path))
        return yaml.load(text, _Loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        found = getattr(error, "problem", None) or str(error)
        raise InputError(found, "valid YAML", str(path), mark.line + 1 if mark else None) from None


def _check_shape(text: str, file: str) -> None:
    """Refuse deep nesting, runaway aliases and a repeated key, which YAML would let the last one win."""
    open_nodes: list[list[Any]] = []  # anchor, nodes before it, keys seen (None in a list), children
    sizes: dict[str, int] = {}
    nodes = 0
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.CollectionEndEvent):
            anchor, before, _, _ = open_nodes.pop()
            sizes[anchor] = nodes - before
        elif isinstance(event, yaml.NodeEvent):
            line = event.start_mark.line + 1 if event.start_mark else None
            if open_nodes:
                parent = open_nodes[-1]
                if parent[2] is not None and parent[3] % 2 == 0 and isinstance(event, yaml.ScalarEvent):
                    if event.value in parent[2]:
                        raise InputError(f"the key {event.value!r} twice", "each key once", file, line)
                    parent[2].add(event.value)
                parent[3] += 1
            if isinstance(event, yaml.CollectionStartEvent):
                open_nodes.append(
                    [event.anchor, nodes, set() if isinstance(event, yaml.MappingStartEvent) else None, 0]
                )
            nodes += sizes.get(event.anchor or "", 1) if isinstance(event, yaml.AliasEvent) else 1
            if len(open_nodes) > MAX_YAML_DEPTH:
                raise InputError("very deep nesting", f"at most {MAX_YAML_DEPTH} levels", file, line)
            if nodes > MAX_YAML_NODES:
                raise InputError("too many values", f"at most {MAX_YAML_NODES:,}, aliases included", file, line)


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

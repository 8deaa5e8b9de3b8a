"""JSON read as people and chats leave it, and written the same way each time."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from kit.base.errors import InputError
from kit.base.files import read_text

MAX_LINES = 200_000
Row = dict[str, Any]

_FENCE = re.compile(r"^[ \t]*```.*|^\ufeff", re.MULTILINE)  # or the byte-order mark of a file pasted onto another
_ITEM = re.compile(r"[^\s,]")
_SLIPS = {
    **dict.fromkeys("“”‘’", "curly quotes, as a word processor makes them"),
    **dict.fromkeys("/#", "a comment"),
    "'": "single quotes",
}


def each_once(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would let the last of two values win."""
    values: dict[str, Any] = {}
    for name, value in pairs:
        if name in values and values[name] != value:
            raise InputError(f"the key {name!r:.60} twice, with two values", "each key once")
        values[name] = value
    return values


def json_text(path: Path) -> str:
    return _FENCE.sub("", read_text(path))


def parse_json(text: str, file: Path, line: int | None = None, **options: Any) -> Any:
    """`line` is the text's own, where it is one line of the file. `options` are those of `json.loads`."""
    options.setdefault("object_pairs_hook", each_once)
    try:
        return json.loads(text, **options)
    except InputError as error:
        raise error.at(str(file), line) from None
    except json.JSONDecodeError as error:
        expected = "one JSON object a line" if line else "valid JSON"
        raise InputError(f"not JSON ({_cause(error, line)})", expected, str(file), line or error.lineno) from None
    except (ValueError, RecursionError):
        raise InputError("very deep nesting or a very long number", "plain JSON", str(file), line) from None


def _cause(error: json.JSONDecodeError, line: int | None) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].partition("\n")[0][:30]
    if not rest:
        return "it runs over the end of its line" if line else "it ends too soon" if before else "the file is empty"
    if "trailing comma" in error.msg or (rest[0] in "]}" and before.endswith(",")):
        return "a comma after the last item"
    return f"{_SLIPS.get(rest[0], error.msg.lower().removesuffix(' at'))}, at {rest!r}"


def json_rows(path: Path) -> Iterator[tuple[int, Any]]:
    """Each line of JSON lines, or each item of one array, with its line's number. A bad line gives its error."""
    text = json_text(path)
    if text.count("\n") >= MAX_LINES:
        raise InputError("very many lines", f"at most {MAX_LINES:,}", str(path))
    if text.lstrip().startswith("["):
        yield from _items(text, path)
        return
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line:
            try:
                yield number, parse_json(line, path, number)
            except InputError as error:
                yield number, error


def _items(text: str, path: Path) -> Iterator[tuple[int, Any]]:
    items = parse_json(text, path)
    if len(items) > MAX_LINES:
        raise InputError("very many items", f"at most {MAX_LINES:,}", str(path))
    line, counted, end = 1, 0, text.index("[") + 1
    for item in items:
        start = next(_ITEM.finditer(text, end)).start()
        line += text.count("\n", counted, start)
        counted, end = start, json.JSONDecoder().raw_decode(text, start)[1]
        yield line, item


def read_json(path: Path) -> Row:
    value = parse_json(json_text(path), path)
    if not isinstance(value, dict):
        raise InputError("no object", "one JSON object", str(path))
    return value


def as_lines(rows: Iterable[Row]) -> str:
    return "".join(json.dumps(row, separators=(",", ":"), default=_plain) + "\n" for row in rows)


def as_json(value: Any) -> str:
    return json.dumps(value, indent=1, default=_plain) + "\n"


def _plain(value: Any) -> Any:
    if isinstance(value, set | frozenset):
        return sorted(map(str, value))
    return value.tolist() if hasattr(value, "tolist") else str(value)  # NumPy and pandas values, from a notebook


def digest(value: Any) -> str:
    """SHA-256 of the content, so that line ends and the order of keys do not matter."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=_plain).encode()).hexdigest()

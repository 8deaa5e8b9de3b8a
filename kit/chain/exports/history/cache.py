"""What a run over a long history has worked out, kept for the next. It can be deleted at any time."""

import hashlib
import os
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from kit.base.files import file_digest

FILE = ".storeweek-cache.sqlite"


class Cached(NamedTuple):
    """`mark` stands for all that the value was worked out from. A new value for a name replaces the old."""

    name: str
    mark: str
    value: bytes


class Cache:
    """A value is given back only whole, for the same mark, and while the code and the `settings` files are the same.

    A cache that cannot be read or written is an empty one.
    """

    def __init__(self, path: Path, settings: Iterable[Path]) -> None:
        code = sorted(Path(__file__).parents[2].rglob("*.py"))
        self.path, self._basis = path, mark_of(*map(file_digest, (*code, *settings)))

    def _seal(self, mark: str, value: bytes) -> bytes:
        return hashlib.sha256(f"{self._basis} {mark} ".encode() + value).digest()

    def get(self, name: str, mark: str) -> bytes | None:
        with suppress(sqlite3.Error, TypeError, ValueError):
            if (place := (os.getpid(), self.path)) not in _readers:  # a connection cannot cross a fork
                _readers[place] = sqlite3.connect(f"{self.path.resolve().as_uri()}?mode=ro", uri=True)
            for seal, value in (
                _readers[place].execute("SELECT seal, value FROM kept WHERE name = ?", [name]).fetchall()
            ):
                return value if seal == self._seal(mark, value) else None
        return None

    def put(self, entries: Iterable[Cached]) -> None:
        if not (rows := [(name, self._seal(mark, value), value) for name, mark, value in entries]):
            return
        try:
            with closing(sqlite3.connect(self.path)) as database, database:
                database.execute("PRAGMA synchronous = OFF")
                database.execute("CREATE TABLE IF NOT EXISTS kept (name PRIMARY KEY, seal, value)")
                database.executemany("REPLACE INTO kept VALUES (?, ?, ?)", rows)
        except (sqlite3.OperationalError, sqlite3.DataError, ValueError):
            pass  # no room, no leave to write, or another run is writing
        except sqlite3.DatabaseError:
            with suppress(OSError):
                self.path.unlink()

    def close(self) -> None:
        if reader := _readers.pop((os.getpid(), self.path), None):
            reader.close()


_readers: dict[tuple[int, Path], sqlite3.Connection] = {}


def mark_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()

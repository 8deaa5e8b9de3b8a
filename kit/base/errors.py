"""The one error that a user's input can raise."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class InputError(Exception):
    """Input that cannot be read: where it is, what was found and what was expected."""

    def __init__(self, found: str, expected: str = "", file: str = "", line: int | None = None) -> None:
        super().__init__(found, expected, file, line)
        self.found, self.expected, self.file, self.line = found, expected, file, line

    @property
    def cause(self) -> str:
        return f"{self.found}; expected {self.expected}" if self.expected else self.found

    def __str__(self) -> str:
        place = f"{self.file}, line {self.line}" if self.file and self.line else self.file
        return f"{place}: {self.cause}" if place else self.cause

    def at(self, file: object, line: int | None = None) -> "InputError":
        """The same fault, in a file. It keeps its own line where none is given."""
        return InputError(self.found, self.expected, str(file), line or self.line)

    def as_dict(self) -> dict[str, Any]:
        return {
            "file": self.file,
            "line": self.line,
            "found": self.found,
            "expected": self.expected,
            "message": str(self),
        }


@contextmanager
def reported_at(file: object, line: int | None = None) -> Iterator[None]:
    """Gives any InputError that is raised inside this file and line."""
    try:
        yield
    except InputError as error:
        raise error.at(file, line) from None

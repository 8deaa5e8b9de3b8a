"""The one error that a user's input can raise."""

from typing import Any


class InputError(Exception):
    """Input that cannot be read: where it is, what was found and what was expected."""

    def __init__(self, found: str, expected: str = "", file: str = "", line: int | None = None) -> None:
        super().__init__(found, expected, file, line)
        self.found, self.expected, self.file, self.line = found, expected, file, line

    def __str__(self) -> str:
        place = f"{self.file}, line {self.line}" if self.file and self.line else self.file
        cause = f"{self.found}; expected {self.expected}" if self.expected else self.found
        return f"{place}: {cause}" if place else cause

    def as_dict(self) -> dict[str, Any]:
        return {
            "file": self.file,
            "line": self.line,
            "found": self.found,
            "expected": self.expected,
            "message": str(self),
        }

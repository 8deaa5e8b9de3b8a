"""What a result says of a week: its findings, and the signals that change no verdict."""

from datetime import date
from typing import Any, NamedTuple

from kit.rules.standard import WORDS


class Finding(NamedTuple):
    """`schedule` is the schedule's line; `slots`, `entries` and `row` are ids."""

    rule: str
    day: date
    daypart: str | None
    check: str | None
    sentence: str
    slots: tuple[str, ...]
    entries: tuple[str, ...] = ()
    row: str | None = None
    schedule: str | None = None

    def as_dict(self) -> dict[str, Any]:
        return {
            "rule": self.rule,
            "word": WORDS[self.rule],
            "day": self.day.isoformat(),
            "daypart": self.daypart,
            "check": self.check,
            "evidence": [*self.slots, *self.entries, *([self.row] if self.row else [])],
            "slots": list(self.slots),
            "entries": list(self.entries),
            "row": self.row,
            "schedule": self.schedule,
            "sentence": self.sentence,
        }


class Signal(NamedTuple):
    """It describes the log, and accuses no one."""

    kind: str
    day: date
    entries: tuple[str, ...]
    sentence: str

    def as_dict(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "day": self.day.isoformat(),
            "entries": list(self.entries),
            "sentence": self.sentence,
        }

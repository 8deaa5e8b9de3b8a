"""What an arm says about a week. An arm is any function from a StoreWeek to an Answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal

from kit.rules.facts import Fact, fact_as_dict, fact_from_dict
from kit.rules.week import StoreWeek

PERSON = "person"  # as a reading's `by`
THREE_READINGS = ("not_counted", "waived", "ranges")


@dataclass(frozen=True)
class NoteReading:
    """What was made of one note.

    `support` has, for each fact, the note's words that bear it out. `likely` is a reading too doubtful to apply.
    `later` says that the note may bear on weeks after this one: `later_days` if it names them, or else with no end.
    A `concern` is unread, and goes to a person as it was written, whatever the log shows.
    """

    text: str
    reading: Literal["applied", "no_effect", "unread"]
    reason: str
    facts: tuple[Fact, ...] = ()
    support: tuple[str, ...] = ()
    likely: tuple[Fact, ...] = ()
    by: str = "reader"
    later: bool = False
    later_days: tuple[date, ...] = ()
    concern: bool = False

    def as_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "reading": self.reading,
            "facts": [fact_as_dict(fact) for fact in self.facts],
            "reason": self.reason,
            "support": list(self.support),
            "likely": [fact_as_dict(fact) for fact in self.likely],
            "by": self.by,
            "concern": self.concern,
        }

    def as_stored(self) -> dict[str, Any]:
        """With what it says of later weeks, which a result row leaves out."""
        return self.as_dict() | {"later": self.later, "later_days": list(map(str, self.later_days))}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "NoteReading":
        facts, likely = (tuple(map(fact_from_dict, data[name])) for name in ("facts", "likely"))
        read = data["text"], data["reading"], data["reason"], facts, tuple(data["support"]), likely, data["by"]
        days = tuple(map(date.fromisoformat, data.get("later_days", ())))
        return cls(*read, later=bool(data.get("later")), later_days=days, concern=bool(data.get("concern")))


@dataclass(frozen=True, kw_only=True)
class Answer:
    """An arm gives `facts` (as dicts or typed, loose or inside `notes`), or states fields itself in `claimed`.

    Where `claimed` has any of the three readings, the rules start from those. `review` holds questions for a person.
    `failure` says why there is no answer. `usage` and `raw` hold a model's token counts and its replies.
    """

    facts: Sequence[Fact | Mapping[str, Any]] = ()
    notes: Sequence[NoteReading] = ()
    claimed: Mapping[str, Any] = field(default_factory=dict)
    review: Sequence[str] = ()
    why: str = ""
    failure: str | None = None
    usage: Mapping[str, Any] | None = None
    raw: Sequence[str] = ()
    traceback: str | None = None  # of the exception that `failure` names

    @property
    def claims_readings(self) -> bool:
        return any(name in self.claimed for name in THREE_READINGS)

    def typed_facts(self) -> list[Fact]:
        """The loose facts, then those of the notes."""
        return [*self.loose_facts(), *(fact for note in self.notes for fact in note.facts)]

    def loose_facts(self) -> list[Fact]:
        return [fact_from_dict(fact) if isinstance(fact, Mapping) else fact for fact in self.facts]

    def as_dict(self) -> dict[str, Any]:
        return {
            "facts": [fact_as_dict(fact) for fact in self.loose_facts()],
            "notes": [note.as_dict() for note in self.notes],
            "claimed": dict(self.claimed),
            "review": list(self.review),
            "why": self.why,
            "failure": self.failure,
            "usage": None if self.usage is None else dict(self.usage),
            "raw": list(self.raw),
        } | ({"traceback": self.traceback} if self.traceback else {})

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Answer":
        plain = {name: data[name] for name in ("facts", "claimed", "review", "why", "failure", "usage", "raw")}
        return cls(
            notes=[NoteReading.from_dict(note) for note in data["notes"]], traceback=data.get("traceback"), **plain
        )


Arm = Callable[[StoreWeek], Answer]

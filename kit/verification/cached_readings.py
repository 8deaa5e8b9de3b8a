"""The reader's answers, cached, so that the weeks of a long history are read once."""

import json
from dataclasses import dataclass, field, replace
from datetime import date

from kit.base.json_text import Row
from kit.chain.exports.cache import Cache, Cached, mark_of
from kit.rules.answer import Answer, Arm, NoteReading
from kit.rules.week import StoreWeek


def cached_reading(note: NoteReading) -> Row:
    return note.as_dict() | {"later": note.later, "later_days": list(map(str, note.later_days))}


def restored_reading(data: Row) -> NoteReading:
    days = tuple(map(date.fromisoformat, data["later_days"]))
    return replace(NoteReading.from_dict(data), later=data["later"], later_days=days)


@dataclass
class CachedReader:
    """`new` has the answers that the cache lacked."""

    reader: Arm
    cache: Cache
    new: list[Cached] = field(default_factory=list)

    def __call__(self, week: StoreWeek) -> Answer:
        if not week.notes:
            return self.reader(week)
        name, mark = f"read {week.file}", mark_of(week.entries, week.notes, week.facts, sorted(week.untimed))
        if found := self.cache.get(name, mark):
            return Answer(notes=list(map(restored_reading, json.loads(found))))
        answer = self.reader(week)
        self.new.append(Cached(name, mark, json.dumps(list(map(cached_reading, answer.notes))).encode()))
        return answer

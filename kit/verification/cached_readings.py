"""The reader's answers, cached, so that the weeks of a long history are read once."""

import json
from dataclasses import dataclass, field

from kit.chain.exports.history.cache import Cache, Cached, mark_of
from kit.rules.answer import Answer, Arm, NoteReading
from kit.rules.week import StoreWeek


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
            return Answer(notes=list(map(NoteReading.from_dict, json.loads(found))))
        answer = self.reader(week)
        self.new.append(Cached(name, mark, json.dumps([note.as_stored() for note in answer.notes]).encode()))
        return answer

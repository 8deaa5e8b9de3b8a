"""The `reader` arm: a week's notes, read in order, so that a later one can correct an earlier."""

import hashlib
import re
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, pairwise
from pathlib import Path

from kit.base.files import shipped
from kit.notes import encoder
from kit.notes.choices import Draft, Read, chance
from kit.notes.days import day_mention
from kit.notes.doubts import cautions, objections, only_missed
from kit.notes.first_pass import is_plainly_nothing, without_asides
from kit.notes.grammar import plain_facts
from kit.notes.interpretation import interpret
from kit.notes.log_gaps import log_disagrees
from kit.notes.mention import DAY_TAGS, UNIT_TAGS, Tag, blanked
from kit.notes.reading import FOREIGN, NO_EFFECT, SENTENCE_END, Limits, outcome, stating
from kit.notes.rows import commented_row, is_fine
from kit.notes.scores import KINDS, Says
from kit.notes.tagging import Tagged, plain, tag, tokens
from kit.notes.vocabulary import Vocabulary, load_vocabulary
from kit.rules.answer import Answer, Arm, NoteReading
from kit.rules.facts import Fact, NotTraded, OutOfService
from kit.rules.week import Note, StoreWeek

MAX_NOTE_LENGTH = 10_000
PASSAGE = 30  # the most words in one part of a long note
BARE = 4  # words beside its days and dayparts, in a note that gives no reason
PLAINLY_NOT = -3.5  # log-odds
_ANYTHING = (*KINDS, Says.UNCLEAR, Says.AMENDS, Says.LATER, Says.CONCERN, Says.BAD_READING, Says.FOREIGN)
_TRADING = re.compile(r"\b(?:serv(?:ed|ing)|trad(?:e|ed|ing)|opened|(?:was|were|stayed) open)\b")
_TERMINAL = re.compile(r"(?<!card )\b(?:terminal|tablet)\b")


@dataclass(frozen=True)
class Reader:
    """`first_pass` can be turned off, to measure what it changes."""

    vocabulary: Vocabulary
    limits: Limits = Limits()
    first_pass: bool = True

    def __call__(self, week: StoreWeek) -> Answer:
        readings: list[NoteReading] = []
        reads: dict[int, Read] = {}
        for n, note in enumerate(week.notes):
            reading, read = self._note(note, week)
            readings.append(reading)
            if read:
                reads[n] = read
                self._amend(readings, reads, week)
        return Answer(notes=readings)

    def _note(self, note: Note, week: StoreWeek) -> tuple[NoteReading, Read | None]:
        text = note.text
        if len(text) > MAX_NOTE_LENGTH:
            return NoteReading(text, "unread", f"is longer than {MAX_NOTE_LENGTH:,} characters"), None
        if not text.isascii() and any(letter.isalpha() and not letter.isascii() for letter in plain(text)):
            return NoteReading(text, "unread", FOREIGN), None
        if not (words := self._worth_reading(note, week)):
            return NoteReading(text, "no_effect", NO_EFFECT), None
        if words != text:
            reading, read = self._whole(replace(note, text=words), week)
            return replace(reading, text=text), read
        return self._whole(note, week)

    def _worth_reading(self, note: Note, week: StoreWeek) -> str:
        """A comment on a blank row, on a bad reading or near a re-take is always read whole."""
        row = commented_row(note, week)
        if not self.first_pass or (row and not (len(row.entries) == 1 and is_fine(row.entries[0], week))):
            return note.text
        if is_plainly_nothing(note.text, float(row.entries[0].reading) if row else None):
            return ""

        def is_nothing_alone(sentence: str) -> bool:
            tagged = tag(replace(note, text=sentence), week, self.vocabulary)
            if any(mention.end for mention in tagged.mentions) or not _fits(tagged, week):
                return False
            says = encoder.score(tokens(tagged, week)).says
            return max(says[each] for each in _ANYTHING) < PLAINLY_NOT

        return without_asides(note.text, is_nothing_alone)

    def _whole(self, note: Note, week: StoreWeek) -> tuple[NoteReading, Read | None]:
        text, tagged = note.text, tag(note, week, self.vocabulary)
        if not _fits(tagged, week):
            return self._in_passages(note, week), None
        read = self._read(tagged, week)
        reading, says = outcome(text, read, week, self.limits), read.scores.says
        kinds = sum(says[kind] > 0 for kind in KINDS)
        if reading.concern:
            return reading, None
        if reading.reading == "unread" and read.draft.doubt > 0.5 and kinds and says[Says.SEVERAL] > 0:
            reading = NoteReading(text, "unread", "gives several outages or closures, whose days could be mixed up")
        elif reading.reading != "unread" or kinds < 2:
            return reading, read
        return (says[Says.UNCLEAR] < -2 and self._in_halves(note, week)) or reading, read

    def _read(self, tagged: Tagged, week: StoreWeek) -> Read:
        scores = encoder.score(tokens(tagged, week))
        draft = Draft(plain_facts(tagged, week) if tagged.written is None else [])
        draft = draft if draft.facts else interpret(tagged, scores, week)
        shut = max(KINDS, key=scores.says.__getitem__) == Says.NOT_TRADED
        if (
            shut
            and only_missed(tagged)
            and len(blanked(tagged.text, list(tagged.mentions)).replace("\0", " ").split()) <= BARE
        ):
            draft = Draft()  # "Missed dinner Wednesday"
        read = Read(tagged, scores, draft)
        objected = (why for fact, used in draft.facts for why in objections(fact, used, tagged, week))
        wary = cautions(draft.facts, tagged, week)
        draft.problem = draft.problem or next(chain(objected, wary), "")
        # "Last Tuesday" is read both ways, and must come to the same.
        if tagged.written is None and (open_to := [mention for mention in tagged.mentions if mention.otherwise]):
            other = (day_mention(m.start, m.end, m.otherwise) if m.otherwise else m for m in tagged.mentions)
            second = self._read(tagged._replace(mentions=tuple(other)), week)
            if second.facts != read.facts and not (read.facts and second.draft.problem):
                words = tagged.text[open_to[0].start : open_to[0].end]
                draft.problem = f'says "{words}", which may or may not be in this week'
                draft.facts = draft.facts or second.draft.facts
        return read

    def _alone(self, text: str, note: Note, week: StoreWeek) -> NoteReading:
        """A part of the note."""
        blank = note.blank and note.blank._replace(comment=text)
        tagged = tag(replace(note, text=text, blank=blank), week, self.vocabulary)
        if not _fits(tagged, week):
            return NoteReading(text, "unread", "is too long")
        return outcome(text, self._read(tagged, week), week, self.limits)

    def _in_halves(self, note: Note, week: StoreWeek) -> NoteReading | None:
        """Two facts that could not be told apart in one reading, if each half of the note plainly gives one."""
        text = note.words
        for cut in list(SENTENCE_END.finditer(text))[:4]:
            one, other = self._alone(text[: cut.start()], note, week), self._alone(text[cut.end() :], note, week)
            facts, support = one.facts + other.facts, one.support + other.support
            if one.facts and other.facts and not log_disagrees(facts, week):
                both = other if other.later else one
                return replace(both, text=note.text, reason=stating(facts), facts=facts, support=support)
        return None

    def _in_passages(self, note: Note, week: StoreWeek) -> NoteReading:
        """A fact in one passage of a long note might be taken back in another, so it is only offered."""
        text, readings = note.text, [self._alone(passage, note, week) for passage in _passages(note.words)]
        if concern := next((each for each in readings if each.concern), None):
            return replace(concern, text=text)
        if all(each.reading == "no_effect" and not each.later for each in readings):
            return NoteReading(text, "no_effect", NO_EFFECT)
        likely = dict.fromkeys(fact for each in readings for fact in each.facts + each.likely)
        return NoteReading(text, "unread", "is long, and may bear on the checks", likely=tuple(likely))

    def _amend(self, readings: list[NoteReading], reads: dict[int, Read], week: StoreWeek) -> None:
        """Read the newest note together with each earlier one that it may correct."""
        n = len(readings) - 1
        new, text, amends = reads[n], readings[n].text, chance(reads[n].scores.says[Says.AMENDS])
        stated = [i for i in reads if i < n and (readings[i].facts or readings[i].likely)]
        if new.tagged.row and amends < 0.5:  # a comment is about its row
            return
        if new.tagged.written is not None and amends < 0.5:
            stated = [i for i in stated if not reads[i].tagged.row]
        related = [i for i in stated if _shared(reads[i].tagged, new.tagged, UNIT_TAGS[:2])]
        if amends > 0.5:
            targets = related or stated
            if not targets and week.dated_by_clock and new.tagged.row:
                return
            if len(targets) != 1 or not _fits(pair := reads[targets[0]].tagged.then(new.tagged), week):
                readings[n] = NoteReading(text, "unread", "corrects an earlier note, but it is not plain how")
                return
            reads[n] = self._read(pair, week)
            readings[n] = outcome(text, reads[n], week, self.limits)
            if readings[n].reading == "no_effect":
                readings[n] = replace(readings[n], reason="takes back an earlier note")
            readings[targets[0]] = NoteReading(readings[targets[0]].text, "no_effect", "is corrected by a later note")
            return
        for i in stated:
            if readings[n].reading == "unread":
                return
            if readings[n].facts:
                clash = any(_overlap(a, b) for a in readings[i].facts for b in readings[n].facts)
                clash = clash or (amends > 0.005 and type(readings[n].facts[0]) in map(type, readings[i].facts))
            elif any(_speaks_to(fact, new.tagged, week) for fact in readings[i].facts):
                clash = True
            elif i in related or amends > (0.005 if _shared(reads[i].tagged, new.tagged, DAY_TAGS) else 0.1):
                pair = reads[i].tagged.then(new.tagged)
                clash = not _fits(pair, week) or self._read(pair, week).facts != reads[i].facts
            else:
                continue
            if clash:
                readings[n] = NoteReading(text, "unread", "may correct an earlier note", likely=readings[n].facts)


def _passages(text: str) -> list[str]:
    """Each part with the next. Parts end with a sentence where they can, since a fragment reads as a vague note."""
    parts: list[list[str]] = [[]]
    for words in map(str.split, SENTENCE_END.split(text)):
        for piece in (words[n : n + PASSAGE] for n in range(0, len(words), PASSAGE)):
            if len(parts[-1]) + len(piece) > PASSAGE:
                parts.append([])
            parts[-1] += piece
    return [" ".join(one + other) for one, other in pairwise(parts)] or [text]


def _fits(tagged: Tagged, week: StoreWeek) -> bool:
    return len(encoder.pieces(tokens(tagged, week)).ids) <= encoder.MAX_PIECES


def _shared(one: Tagged, other: Tagged, tags: tuple[Tag, ...]) -> bool:
    return bool(one.meanings(*tags) & other.meanings(*tags))


def _speaks_to(fact: Fact, tagged: Tagged, week: StoreWeek) -> bool:
    """A note that finds nothing wrong with the very thing, and on the very day, that another note has wrong."""
    if not {week.days[day] for day in tagged.meanings(*DAY_TAGS) if 0 <= day <= 6} & set(getattr(fact, "days", ())):
        return False
    if isinstance(fact, OutOfService):
        return fact.unit in tagged.meanings(*UNIT_TAGS[:2])
    return bool((_TRADING if isinstance(fact, NotTraded) else _TERMINAL).search(tagged.text))


def _overlap(one: Fact, other: Fact) -> bool:
    """The same thing said twice with other days may be a correction."""
    match one, other:
        case (OutOfService(unit, days), OutOfService(again, more)) if unit == again:
            return days != more and bool(set(days) & set(more))
        case NotTraded(parts, days), NotTraded(others, more):
            return one != other and bool(set(parts) & set(others)) and bool(set(days) & set(more))
    return False


def reader(week: StoreWeek) -> Answer:
    return Reader(load_vocabulary())(week) if week.notes else Answer()


def reader_with(vocabulary: str | Path) -> Arm:
    """The reader with a brand's own words added to its vocabulary."""
    return Reader(load_vocabulary(Path(vocabulary)))


@cache
def fingerprint() -> str:
    """A hash of the reader's code, words and model, for a run's manifest."""
    names = (
        "vocabulary.yml",
        "words.txt",
        "pieces.txt",
        "first_pass.txt",
        "concerns.txt",
        "excuses.txt",
        "encoder.onnx",
    )
    data = [shipped(f"data/reader/{name}") for name in names]
    files = [*sorted(Path(__file__).parent.glob("*.py")), *data]
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()

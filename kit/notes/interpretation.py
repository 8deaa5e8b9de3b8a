"""From the encoder's scores to facts. The encoder only picks among what the note names; it can invent nothing."""

import re
from datetime import date, timedelta

from kit.base.dates import DAY
from kit.notes.choices import Choices, Draft, Incomplete, chance
from kit.notes.doubts import direction
from kit.notes.entries import entry_meant
from kit.notes.hours import hours
from kit.notes.mention import DAY_TAGS, DAYPART_TAGS, UNIT_TAGS, Tag
from kit.notes.rows import Commented, is_fine, slip_meant
from kit.notes.scores import AFTER, BEFORE, KINDS, PRINTED, Says, Scores, role
from kit.notes.tagging import Tagged
from kit.rules.facts import ClockDrift, Fact, Miskeyed, NotTraded, OutOfService, Rescinded
from kit.rules.week import StoreWeek

_A_NUMBER = re.compile(r"(?:the |el )?\d\d?(?:st|nd|rd|th)?")
GRAMMAR_ODDS = 4.0  # what a plain "fast" or "slow" adds to the encoder's own score


def interpret(tagged: Tagged, scores: Scores, week: StoreWeek) -> Draft:
    return _Interpreter(tagged, scores, week).read()


class _Interpreter(Choices):
    def read(self) -> Draft:
        if (row := self.tagged.row) and row.entry is None and self.says(Says.ROW_OUT):
            return self.of_a_blank_row(row)
        readers = (self.outage, self.not_traded, self.drift, self.miskeyed, self.rescinded)
        for kind, reader in zip(KINDS, readers, strict=True):
            if kind == Says.RESCINDED and not self.may_name_a_bulletin():
                continue
            self.draft.kind_doubt += chance(-abs(self.scores.says[kind]))
            if self.says(kind):
                self.used = []
                try:
                    self.draft.facts += [(fact, self.used) for fact in reader()]
                except Incomplete as lack:
                    self.draft.problem = self.draft.problem or str(lack)
        if self.draft.facts or self.draft.problem:
            self.draft.doubt += chance(self.scores.says[Says.SEVERAL])
        else:
            self.draft.doubt += chance(self.scores.says[Says.PART_DAY])
        return self.draft

    def of_a_blank_row(self, row: Commented) -> Draft:
        """An outage of its own slot, and no more."""
        if row.slot and row.unit:
            self.draft.facts.append(
                (OutOfService(row.unit, (row.slot.day,), row.slot.opens, row.slot.closes % DAY), [])
            )
        else:
            self.draft.problem = "says that a unit is out of service, on a row that belongs to no slot"
        self.draft.doubt = self.draft.kind_doubt = chance(-self.scores.says[Says.ROW_OUT])
        return self.draft

    def may_name_a_bulletin(self) -> bool:
        """Not where the week has none, nor where the note gives another's number and no check."""
        series = tuple(row.bulletin.upper().rstrip("0123456789") for row in self.week.ranges if row.bulletin)
        another = any(m.values[0].startswith(series) for _, m in self.tagged.of(Tag.OTHER_ID))
        return bool(series) and not (another and all(series) and not self.tagged.of(Tag.BULLETIN, *UNIT_TAGS))

    def days(self, kind: Says, subject: str) -> tuple[date, ...]:
        counts = {mention.values[0] for mention in self.picked(kind, Tag.DAY_COUNT)}
        before = self.draft.doubt
        days = self.covered(kind, DAY_TAGS, self.tagged.days)
        if len(counts) == 1 and len(days) != max(counts):
            self.draft.doubt = before
            days = self.counted(kind, max(counts), subject)
        if not days:
            raise Incomplete(f"names {subject}, but no days" + (" of this week" if self.tagged.written is None else ""))
        return tuple(self.week.start + timedelta(day) for day in days)

    def counted(self, kind: Says, count: int, subject: str) -> list[int]:
        """ "For three days from Monday": one named day of the fact, and a length."""
        among = self.tagged.days
        anchors = [
            (n, m)
            for n, m in self.tagged.of(*DAY_TAGS)
            if len(m.values) == 1 and (m.values[0] < among[0] or self.choose(self.scores.roles[n][role(kind)]))
        ]
        inside = [anchor for anchor in anchors if anchor[1].values[0] >= among[0]]
        anchors = inside or anchors
        if len({m.values for _, m in anchors}) == 1 and count > 1:
            n, anchor = anchors[0]
            forward = self.choose(self.scores.roles[n][role(kind, AFTER)] - self.scores.roles[n][role(kind, BEFORE)])
            if forward and inside:
                return [day for day in range(anchor.values[0], anchor.values[0] + count) if day in among]
        days = self.covered(kind, DAY_TAGS, self.tagged.days)
        outside = self.tagged.of(Tag.DAY_BEFORE_WEEK, Tag.DAY_AFTER_WEEK)
        if days and len(days) < count and outside and inside and (days[0] == among[0] or days[-1] == among[-1]):
            return days
        raise Incomplete(f"names {subject}, but its number of days does not fit the days that it gives")

    def outage(self) -> list[Fact]:
        mentions = self.picked(Says.OUTAGE, *UNIT_TAGS)
        units = list(dict.fromkeys(m.values[0] for m in mentions if len(m.values) == 1))
        for mention in mentions:
            if not set(units) & set(mention.values):
                raise Incomplete(f"speaks of an outage that could be of {' or '.join(mention.values)}")
        if not units:
            raise Incomplete("speaks of an outage, but names no registered unit")
        days = self.days(Says.OUTAGE, " and ".join(units))
        whole = [OutOfService(unit, days) for unit in units]
        times = hours(self, Says.OUTAGE, whole[0]) if self.says(Says.PART_DAY) else (None, None)
        return [OutOfService(unit, days, *times) for unit in units]

    def not_traded(self) -> list[Fact]:
        names = self.week.schedule.dayparts
        lost = list(range(len(names)))
        if self.says(Says.PART_DAY):
            whole = NotTraded(names, self.days(Says.NOT_TRADED, "lost trading"))
            return [NotTraded(names, whole.days, *hours(self, Says.NOT_TRADED, whole))]
        if not self.says(Says.WHOLE_DAY):
            lost = self.covered(Says.NOT_TRADED, DAYPART_TAGS, range(len(names)))
            if not lost or any(len(m.values) > 1 for m in self.used):
                raise Incomplete("speaks of lost trading, but not plainly of which dayparts")
        return [NotTraded(tuple(names[n] for n in lost), self.days(Says.NOT_TRADED, "lost trading"))]

    def drift(self) -> list[Fact]:
        sizes = self.picked(Says.DRIFT, Tag.MINUTES, Tag.NUMBER)
        worded = GRAMMAR_ODDS * direction(self.tagged, sizes)
        fast = bool(sizes) and self.choose(self.scores.says[Says.FAST] + worded)
        amounts = {abs(m.values[0]) * (1 if fast else -1) for m in sizes}
        if not amounts and len(times := self.picked(Says.DRIFT, Tag.TIME)) == 2:
            one, other = (self.scores.roles[self.tagged.mentions.index(t)][role(Says.DRIFT, PRINTED)] for t in times)
            printed, real = times if self.choose((one - other) / 2) else times[::-1]
            amounts = {min(((a - b + 720) % 1440 - 720 for a in printed.values for b in real.values), key=abs)}
        if len(amounts) != 1 or (amount := amounts.pop()) % 1 or not amount:
            raise Incomplete("speaks of a wrong clock, but not of one amount and direction")
        return [ClockDrift(int(amount), self.days(Says.DRIFT, "a wrong clock"))]

    def miskeyed(self) -> list[Fact]:
        row = None if self.tagged.of(Tag.ENTRY) else self.tagged.row
        # Beside a bad reading and its re-take, "el 3" is a key that was pressed, and no date.
        numbered = all(_A_NUMBER.fullmatch(self.tagged.text, m.start, m.end) for _, m in self.tagged.of(*DAY_TAGS))
        beside = row and len(row.entries) > 1 and not all(is_fine(entry, self.week) for entry in row.entries)
        if row and (self.tagged.of_its_own_day or (beside and numbered)):
            if (slip := slip_meant(row, self.week)) is None:
                raise Incomplete("speaks of a slip in typing, but the log does not show in which entry")
            return [Miskeyed(slip.id)]
        clues = self.tagged.of(Tag.ENTRY) or self.tagged.of(Tag.TIME)
        odds = {m: self.scores.roles[n][role(Says.MISKEYED)] for n, m in clues}
        if len({m.values for m in odds}) == 2 and max(odds.values()) > 0:
            # Of an entry and its re-take, one is the wrong one; the log's order then checks the choice.
            blamed = [max(odds, key=odds.__getitem__)]
        else:
            blamed = self.picked(Says.MISKEYED, *{m.tag for m in odds})
        entry = entry_meant(self.tagged, blamed, self.week)
        if entry is None:
            raise Incomplete("speaks of an entry keyed in error, but does not single out one that was re-taken")
        self.used += self.tagged.mentions
        return [Miskeyed(entry)]

    def rescinded(self) -> list[Fact]:
        rows = [row for mention in self.picked(Says.RESCINDED, Tag.BULLETIN) for row in mention.values]
        if not self.tagged.of(Tag.BULLETIN, Tag.OTHER_ID):
            # "The hot-hold bulletin"
            self.used += [mention for _, mention in self.tagged.of(*UNIT_TAGS)]
            checks = {unit.serves for unit in self.week.units if any(unit.code in m.values for m in self.used)}
            rows = [row.id for row in self.week.ranges if row.bulletin and row.check in checks]
            rows = rows if len(rows) == 1 else []
        if not rows:
            raise Incomplete("speaks of a withdrawn bulletin, but not plainly of one of this week's")
        return [Rescinded(row) for row in dict.fromkeys(rows)]

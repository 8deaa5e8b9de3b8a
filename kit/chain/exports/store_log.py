"""One store's rows, sorted into its trading weeks: duplicates merged, conflicts and doubts kept in sight."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from operator import attrgetter

from kit.base.dates import clock
from kit.base.errors import InputError
from kit.base.names import nearest, tidy
from kit.base.readings import SET_DECIMAL, YES_NO, is_blank
from kit.base.scales import Number
from kit.chain.config.chain import Store, windows_on
from kit.chain.exports import row_account
from kit.chain.exports.row_account import Aside, of_its_week
from kit.chain.exports.rows import NO_ID, SEPARATOR, Cells, LogRow, Spot, fault_of, one_line, unpacked
from kit.chain.review.answers import LEAVE_OUT, READS, TIME_IS, Answers
from kit.chain.review.fact_table import Statement
from kit.chain.review.questions import ROW, LooseEnd, text_key
from kit.rules.week import BlankRow, Entry, Note, Referral

_WHOLE_NUMBER = re.compile(r"[-+]?\d+")
_TAKEN = attrgetter("day", "minute", "check", "unit", "reading")
_new = tuple.__new__


@dataclass
class WeekLog:
    """`rows` are packed. `rivals` has the other rows under an entry's id, and `doubts` its other meaning, and why."""

    entries: dict[str, Entry] = field(default_factory=dict)
    rows: list[str] = field(default_factory=list)
    comments: dict[Note, None] = field(default_factory=dict)
    rivals: dict[str, list[Entry]] = field(default_factory=dict)
    doubts: dict[str, tuple[Entry, str]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    untimed: set[str] = field(default_factory=set)
    overnight_rows: int = 0


class StoreLog:
    def __init__(self, store: Store, cells: Cells, answers: Answers, wanted: date | None) -> None:
        self.store, self.cells, self.answers, self._wanted = store, cells, answers, wanted
        self.weeks: dict[date, WeekLog] = {}
        self.asides: list[Aside] = []
        self.loose_ends: list[LooseEnd] = []
        self.blank: dict[tuple[str, str], list[LogRow]] = {}  # rows with no reading, by source and check
        self.undeclared: dict[str, list[LogRow]] = {}  # the rows with a number, for each name that chain.yml lacks
        self.rivalled: list[tuple[LogRow, Spot, Entry]] = []  # those that a rival column speaks of
        self._forms: dict[tuple[str, str, str], tuple[date, list[str | BlankRow]]] = {}
        self._rivals: dict[Entry, list[Entry]] = {}
        self._waiting: list[tuple[LogRow, Spot, str, tuple[Number, ...]]] = []

    def read(self, packed_rows: Iterable[str]) -> None:
        usual, start, log = self.cells.usual[self.store.trading], None, WeekLog()
        for packed in packed_rows:
            _, _, entry_id, reading, shared = packed.split(SEPARATOR, 4)
            if known := usual.get(shared):
                week, day, minute, part, check, unit, values = known
                if reading in values and entry_id not in NO_ID:
                    if week != start:
                        start, log = week, self._log_of(week)
                    if entry_id not in log.entries:  # nearly every row, and so without Entry's slow constructor
                        log.entries[entry_id] = _new(Entry, (entry_id, day, minute, part, check, unit, values[reading]))
                        log.rows.append(packed)
                        continue
            self._read_row(unpacked(packed))
        self._finish()

    def _log_of(self, start: date) -> WeekLog:
        return self.weeks.get(start) or self.weeks.setdefault(start, WeekLog())

    def _read_row(self, row: LogRow) -> None:
        cells, trading, sheet = self.cells, self.store.trading, row.sheet
        check, unit, values = cells.check(row.check), row.unit, None
        try:
            if check is None and not row.fault:
                check, unit = cells.by_unit(trading, sheet, row.check, unit, row.scale) or (None, unit)
            if check is None or row.fault:
                self._without_check(row)
                return
            values = cells.values(sheet, check, row.reading, row.scale)
            spot = cells.spot(trading, sheet, row.logged_at, row.time, check, unit, row.daypart) if values else None
        except InputError as error:
            self._unread(row, error, of_its_reading=check is not None and values is None)
            return
        if spot is None:
            self._without_reading(row, check, unit)
        elif row.entry in NO_ID or spot.next_day:
            self._waiting.append((row, spot, check, values))
        else:
            self._add(row, spot, check, values)
            said = row.comment or row.form_comment or row.otherwise
            if not (said or spot.overnight or spot.other_minute is not None or cells.any_untimed or len(values) > 1):
                cells.remember(trading, row, spot, check, values[0])

    def _finish(self) -> None:
        self._add_waiting()
        if len(self.cells.sources) > 1:
            for log in self.weeks.values():
                self._merge_overlaps(log)
        for (_, _, text), (day, members) in self._forms.items():
            self._comment(Note(text, written=day, form=tuple(members)))
        self._forms.clear()

    def _on_form(self, row: LogRow, day: date, member: str | BlankRow) -> None:
        if not is_blank(row.form_comment):
            self._forms.setdefault((row.sheet, row.line, " ".join(row.form_comment.split())), (day, []))[1].append(
                member
            )

    def _comment(self, note: Note) -> None:
        assert note.written
        self._log_of(self.cells.chain.week_of(note.written)).comments[note] = None

    def _add_waiting(self) -> None:
        """Rows with no id, and rows that two days' windows hold, depend on what else the log has."""
        if not self._waiting:
            return
        known = {_content(entry): entry.id for log in self.weeks.values() for entry in log.entries.values()}
        decided: dict[tuple[str, Spot], Spot] = {}
        for row, spot, check, values in sorted(
            self._waiting, key=lambda w: (bool(w[1].next_day), w[1].day, w[1].minute, w[0].entry)
        ):
            content = (spot.day, spot.minute, check, spot.unit, values[0], spot.daypart)
            if row.entry in NO_ID:
                row = row._replace(entry=known.get(content) or _made_up_id(content))
            if spot.next_day:
                spot = decided.setdefault((row.entry, spot), self._earlier_if_empty(spot, check))
            self._add(row, spot, check, values)

    def _earlier_if_empty(self, spot: Spot, check: str) -> Spot:
        assert spot.next_day
        windows = windows_on(self.store.trading, spot.day, check, spot.daypart)
        opens, closes = next(window for window in windows if window[0] <= spot.minute <= window[1])
        each_unit = self.cells.chain.checks[check].each_unit
        units = (spot.unit,) if each_unit else self.store.trading.pattern_near(spot.day).serving(check) or ("",)
        earlier = self.weeks.get(spot.week, WeekLog()).entries.values()
        if not any(
            (e.day, e.check) == (spot.day, check) and e.unit in units and opens <= e.minute <= closes for e in earlier
        ):
            return spot
        day, minute = spot.next_day
        return spot._replace(week=self.cells.chain.week_of(day), day=day, minute=minute, overnight=False)

    def _add(self, row: LogRow, spot: Spot, check: str, values: tuple[Number, ...]) -> None:
        log = self._log_of(spot.week)
        entry = Entry(row.entry, spot.day, spot.minute, spot.daypart, check, spot.unit, values[0])
        is_a_number = self.cells.chain.checks[check].scale != YES_NO
        if len(row.comment) < 3 and row.comment.isdecimal() and is_a_number and _WHOLE_NUMBER.fullmatch(row.reading):
            # An unquoted 41,8 leaves its 8 under the next heading.
            values += self.cells.values(row.sheet, check, f"{row.reading}.{row.comment}", row.scale)
            row = row._replace(reading=f"{row.reading},{row.comment}", comment="")
        if not is_blank(row.comment):
            log.comments[Note(" ".join(row.comment.split()), entry.id, entry.day)] = None
        self._on_form(row, spot.day, entry.id)
        if entry.id not in log.entries:
            log.entries[entry.id] = entry
        elif _same(entry, log.entries[entry.id]) or self._is_known_rival(entry):
            self._set_aside(row, row_account.DUPLICATE, f"{entry.id} again")
            return
        else:
            log.rivals.setdefault(entry.id, []).append(entry)
        log.rows.append(row.packed())
        if row.otherwise:
            self.rivalled.append((row, spot, entry))
        log.overnight_rows += spot.overnight
        if not self.cells.sources[int(row.sheet)].timed:
            log.untimed.add(entry.id)
        if len(values) > 1:
            why = f"{entry.id} reads {row.reading!r}, which is two numbers unless {SET_DECIMAL} settles it"
            log.doubts[entry.id] = entry._replace(reading=values[1]), why
        elif spot.other_minute is not None:
            why = f"{entry.id} was logged at {clock(entry.minute)} as the clocks changed, so its time may be the later"
            log.doubts[entry.id] = entry._replace(minute=spot.other_minute), why

    def _merge_overlaps(self, log: WeekLog) -> None:
        """Two exports of one log can differ in their ids and columns. A reading that both have is one entry."""
        if len(set(map(_TAKEN, log.entries.values()))) == len(log.entries):
            return
        rows = {row.entry: row for row in map(unpacked, reversed(log.rows))}
        first: dict[object, Entry] = {}
        commented = {note.entry for note in log.comments}
        for entry in sorted(log.entries.values(), key=lambda entry: (entry.id not in commented, entry.daypart is None)):
            kept = first.setdefault(_TAKEN(entry), entry)
            apart = rows[kept.id].sheet != rows[entry.id].sheet and entry.id not in (*log.rivals, *commented)
            if apart and _same(kept._replace(id=entry.id), entry):
                del log.entries[entry.id]
                log.rows.remove(rows[entry.id].packed())
                log.doubts.pop(entry.id, None)
                self._set_aside(rows[entry.id], row_account.DUPLICATE, f"{kept.id} again")

    def _is_known_rival(self, entry: Entry) -> bool:
        """By an index, because a column that is taken for ids can have one value on every row."""
        alike = self._rivals.setdefault(entry._replace(daypart=None), [])
        if any(_same(entry, other) for other in alike):
            return True
        alike.append(entry)
        return False

    def _set_aside(self, row: LogRow, cause: str, detail: str = "") -> Aside:
        aside = self.cells.aside(row, self.store.id, cause, detail)
        self.asides.append(
            of_its_week(aside, self.cells.weeks_of(row, self.store) if self._wanted else None, self._wanted)
        )
        return aside

    def _without_check(self, row: LogRow) -> None:
        only_unit = "check" not in self.cells.sources[int(row.sheet)].roles
        check, reading, fault = row.unit if only_unit and not row.check else row.check, row.reading, row.fault
        if fault:
            self._unread(row, fault_of(row))
        elif not is_blank(check):
            declared = self.cells.chain.unit_names.declared if only_unit else self.cells.chain.checks
            if any(map(str.isdigit, reading)):
                self.undeclared.setdefault(check, []).append(row)
            hint = f"; expected {nearest(check, declared)}" if len(self.asides) < 3 else ""
            self._set_aside(row, row_account.UNDECLARED_CHECK, f"{check[:60]!r}{hint}")
        elif is_blank(reading):
            self._without_reading(row, "", row.unit)
        else:
            self._unread(row, InputError("a reading with no check", "the check's name"))

    def _without_reading(self, row: LogRow, check: str, unit: str) -> None:
        """The row is no entry, but a comment on it may say why, and so is a note about the week."""
        self._set_aside(row, row_account.NO_READING)
        self.blank.setdefault((row.sheet, check), []).append(row)
        if is_blank(row.comment) and is_blank(row.form_comment):
            return
        try:
            wall, _ = self.cells.moment(row.sheet, row.logged_at, row.time, self.store.trading.zone)
        except InputError as error:
            self.asides.pop()
            self._unread(row, error)
            return
        trading = self.store.trading
        day, minute = self.cells.chain.trading_days(trading, wall.date(), wall.hour * 60 + wall.minute, check, None)[0]
        blank = BlankRow(minute, None, check, "", " ".join(row.comment.split()))
        with suppress(InputError):  # without its unit or daypart, it belongs to no slot
            spot = self.cells.spot(trading, row.sheet, row.logged_at, row.time, check, unit, row.daypart)
            day, blank = spot.day, blank._replace(minute=spot.minute, daypart=spot.daypart, unit=spot.unit)
        self._on_form(row, day, blank)
        if not is_blank(row.comment):
            about = " on ".join(filter(None, (check, tidy(unit)))) or "the row"
            self._comment(Note(f"No reading for {about}, {day:%A} {day}: {blank.comment}", written=day, blank=blank))

    def _unread(self, row: LogRow, error: InputError, of_its_reading: bool = False) -> None:
        subject = row.subject
        said = self.answers.to(self.store.id, None, ROW, subject)
        of_its_time = not row.fault and self._fault_of_its_time(row) == error.found
        suits = said and not row.fault and of_its_time == (said[0].answer == TIME_IS)
        if suits and (mended := _as_corrected(row, said[0]._replace(what=one_line(said[0].what)))) != row:
            # It is read to its end by itself, so that its week is there to take the remark.
            waiting, forms, self._waiting, self._forms = self._waiting, self._forms, [], {}
            self.read([mended.packed()])
            self._waiting, self._forms = waiting, forms
            given = "reading" if said[0].answer == READS else "time"
            self.remark_on(mended, f"A person gave the {given} {said[0].what} for the row {subject}.")
            return
        aside = self._set_aside(
            row, row_account.LEFT_OUT if said and said[0].answer == LEAVE_OUT else row_account.UNREAD, str(error)
        )
        ask = "What does it read, or is" if of_its_reading else "Is"
        ask = "When was it taken, or is" if of_its_time else ask
        question = f"A row of this store cannot be read ({aside}). {ask} it to be left out?"
        self.loose_ends.append(LooseEnd(Referral(ROW, subject, question), self.cells.weeks_of(row, self.store)))

    def _fault_of_its_time(self, row: LogRow) -> str | None:
        try:
            self.cells.moment(row.sheet, row.logged_at, row.time, self.store.trading.zone)
        except InputError as error:
            return error.found
        return None

    def remark_on(self, row: LogRow, remark: str) -> None:
        for week in self.cells.weeks_of(row, self.store) or ():
            if week in self.weeks and remark not in self.weeks[week].remarks:
                self.weeks[week].remarks.append(remark)


def _as_corrected(row: LogRow, said: Statement) -> LogRow:
    if said.answer == READS:
        return row._replace(reading=said.what, scale="")
    return row._replace(logged_at=said.what, time=said.what[11:] or row.time) if said.answer == TIME_IS else row


def _content(entry: Entry) -> tuple[object, ...]:
    return entry.day, entry.minute, entry.check, entry.unit, entry.reading, entry.daypart


def _same(one: Entry, other: Entry) -> bool:
    """One of two overlapping exports may lack the daypart column."""
    return one == other or (None in (one.daypart, other.daypart) and one._replace(daypart=other.daypart) == other)


def _made_up_id(content: tuple[date, int, str, str, Number, str | None]) -> str:
    day, minute, check, unit, reading, daypart = content
    mark = text_key(f"{check}|{unit}|{reading.as_integer_ratio()}|{daypart}")[:8]
    return f"E{day.month:02}{day.day:02}-{minute // 60:02}{minute % 60:02}-{mark}"

"""One store's rows, sorted into its trading weeks: duplicates merged, conflicts and doubts kept in sight."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from kit.chain import ledger
from kit.chain.answers import LEAVE_OUT, READS, Answers
from kit.chain.cells import Cells, Spot
from kit.chain.ledger import Aside
from kit.chain.log import Row
from kit.chain.model import Store, windows_on
from kit.chain.moments import read_date
from kit.chain.names import nearest, tidy
from kit.chain.questions import ROW, LooseEnd, digest, weeks_near
from kit.chain.readings import SET_DECIMAL, is_blank
from kit.errors import InputError
from kit.week import Entry, Note, Number, Referral, clock

_NO_ID = frozenset(("", "-", "N/A", "n/a", "NA", "NULL", "null", "None", "nan", "NaN"))
Line = tuple[str, str]  # source and line, as the batch has them


@dataclass
class WeekLog:
    """`rivals` has the other rows under an entry's id; `doubts` its other meaning, and why it has two."""

    entries: dict[str, Entry] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)
    comments: dict[Note, None] = field(default_factory=dict)
    rivals: dict[str, list[Entry]] = field(default_factory=dict)
    doubts: dict[str, tuple[Entry, str]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    overnight_rows: int = 0


class StoreLog:
    def __init__(self, store: Store, cells: Cells, answers: Answers) -> None:
        self.store, self.cells, self.answers = store, cells, answers
        self.weeks: dict[date, WeekLog] = {}
        self.asides: list[Aside] = []
        self.loose_ends: list[LooseEnd] = []
        self.blank: Counter[tuple[str, str]] = Counter()  # rows with no reading, by source and check
        self._rivals: dict[Entry, list[Entry]] = {}
        self._waiting: list[tuple[Row, Spot, str, tuple[Number, ...]]] = []

    def read(self, rows: Iterable[Row]) -> None:
        cells, trading, weeks = self.cells, self.store.trading, self.weeks
        for row in rows:
            _, source, line, _, entry_id, when, time, check_text, unit, reading, scale, daypart, comment, fault = row
            check = cells.check(check_text)
            if check is None or fault:
                self._without_check(row)
                continue
            try:
                values = cells.values(source, check, reading, scale)
                spot = cells.spot(trading, source, when, time, check, unit, daypart) if values else None
            except InputError as error:
                self._unread(row, error)
                continue
            if spot is None:
                self._without_reading(row, check)
                continue
            week, day, minute, part, unit, overnight, next_day, other_minute = spot
            log = weeks.get(week)
            if entry_id in _NO_ID or next_day:
                self._waiting.append((row, spot, check, values))
            elif log is None or entry_id in log.entries or comment or overnight or other_minute or len(values) > 1:
                self._add(row, spot, check, values)
            else:  # nearly every row
                log.entries[entry_id] = Entry(entry_id, day, minute, part, check, unit, values[0])
                log.lines.append((source, line))
        self._add_waiting()

    def _add_waiting(self) -> None:
        """Rows with no id, and rows that two days' windows hold, depend on what else the log has."""
        if not self._waiting:
            return
        known = {_content(entry): entry.id for log in self.weeks.values() for entry in log.entries.values()}
        decided: dict[tuple[str, Spot], Spot] = {}
        for row, spot, check, values in sorted(self._waiting, key=lambda w: (bool(w[1].next_day), w[1][:3], w[0][4])):
            content = (spot.day, spot.minute, check, spot.unit, values[0], spot.daypart)
            row = [*row[:4], (known.get(content) or _made_up_id(content)) if row[4] in _NO_ID else row[4], *row[5:]]
            if spot.next_day:
                spot = decided.setdefault((row[4], spot), self._earlier_if_empty(spot, check))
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

    def _add(self, row: Row, spot: Spot, check: str, values: tuple[Number, ...]) -> None:
        log = self.weeks.setdefault(spot.week, WeekLog())
        entry = Entry(row[4], spot.day, spot.minute, spot.daypart, check, spot.unit, values[0])
        if not is_blank(row[12]):
            log.comments[Note(" ".join(row[12].split()), entry.id)] = None
        if entry.id not in log.entries:
            log.entries[entry.id] = entry
        elif _same(entry, log.entries[entry.id]) or self._is_known_rival(entry):
            self._set_aside(row, ledger.DUPLICATE, f"{entry.id} again")
            return
        else:
            log.rivals.setdefault(entry.id, []).append(entry)
        log.lines.append((row[1], row[2]))
        log.overnight_rows += spot.overnight
        if len(values) > 1:
            why = f"{entry.id} reads {row[9]!r}, which is two numbers unless {SET_DECIMAL} settles it"
            log.doubts[entry.id] = entry._replace(reading=values[1]), why
        elif spot.other_minute is not None:
            why = f"{entry.id} was logged at {clock(entry.minute)} as the clocks changed, so its time may be the later"
            log.doubts[entry.id] = entry._replace(minute=spot.other_minute), why

    def _is_known_rival(self, entry: Entry) -> bool:
        """By an index, because a column that is taken for ids can have one value on every row."""
        alike = self._rivals.setdefault(entry._replace(daypart=None), [])
        if any(_same(entry, other) for other in alike):
            return True
        alike.append(entry)
        return False

    def _set_aside(self, row: Row, cause: str, detail: str = "") -> Aside:
        self.asides.append(Aside(self.cells.sources[int(row[1])].label, int(row[2]), self.store.id, cause, detail))
        return self.asides[-1]

    def _without_check(self, row: Row) -> None:
        check, reading, fault = row[7], row[9], row[13]
        if fault:
            self._unread(row, InputError(fault, "one cell under each heading"))
        elif not is_blank(check):
            declared = nearest(check, self.cells.chain.checks) if len(self.asides) < 3 else ""
            self._set_aside(row, ledger.UNDECLARED, f"{check[:60]!r}" + f"; expected {declared}" * bool(declared))
        elif is_blank(reading):
            self._without_reading(row, "")
        else:
            self._unread(row, InputError("a reading with no check", "the check's name"))

    def _without_reading(self, row: Row, check: str) -> None:
        """The row is no entry, but a comment on it may say why, and so is a note about the week."""
        self._set_aside(row, ledger.NO_READING)
        self.blank[row[1], check] += 1
        if is_blank(row[12]):
            return
        try:
            wall, _ = self.cells.moment(row[1], row[5], row[6], self.store.trading.zone)
        except InputError as error:
            self.asides.pop()
            self._unread(row, error)
            return
        chain = self.cells.chain
        day, _ = chain.trading_days(self.store.trading, wall.date(), wall.hour * 60 + wall.minute, check, None)[0]
        about = " on ".join(filter(None, (check, tidy(row[8])))) or "the row"
        text = f"{BLANK_ROW} {about}, {day:%A} {day}: {' '.join(row[12].split())}"
        self.weeks.setdefault(chain.week_of(day), WeekLog()).comments[Note(text)] = None

    def _unread(self, row: Row, error: InputError) -> None:
        subject = row_subject(row)
        said = self.answers.to(self.store.id, None, ROW, subject)
        if said and said[0].answer == READS and row[9] != said[0].what and not row[13]:
            waiting, self._waiting = self._waiting, []
            self.read([[*row[:9], said[0].what, "", *row[11:]]])
            self._waiting = waiting
            for week in self._weeks_of(row) or ():
                remark = f"A person gave the reading {said[0].what} for the row {subject}."
                self.weeks.setdefault(week, WeekLog()).remarks.append(remark)
            return
        aside = self._set_aside(
            row, ledger.LEFT_OUT if said and said[0].answer == LEAVE_OUT else ledger.UNREAD, str(error)
        )
        ask = "What does it read, or is" if error.found.startswith("the reading") else "Is"
        question = f"A row of this store cannot be read ({aside}). {ask} it to be left out?"
        self.loose_ends.append(LooseEnd(Referral(ROW, subject, question), self._weeks_of(row)))

    def _weeks_of(self, row: Row) -> frozenset[date] | None:
        return None if row[13] else weeks_of(row, self.cells, self.store)


BLANK_ROW = "No reading for"


def weeks_of(row: Row, cells: Cells, store: Store) -> frozenset[date] | None:
    """The weeks that a row may belong to, by as much of its time as can be read."""
    chain = cells.chain
    try:
        wall, _ = cells.moment(row[1], row[5], row[6], store.trading.zone)
        if wall.hour * 60 + wall.minute > chain.overnight:
            return frozenset([chain.week_of(wall.date())])
        return weeks_near(wall.date(), chain.first_weekday)
    except InputError:
        pass
    try:
        return weeks_near(read_date(row[5], cells.sources[int(row[1])].date_order), chain.first_weekday)
    except InputError:
        return None


def row_subject(row: Row) -> str:
    """A row by its content, which stays the same when the file is sorted or exported again."""
    return ", ".join(cell[:60] for cell in row[3:10] if cell)


def _content(entry: Entry) -> tuple[object, ...]:
    return entry.day, entry.minute, entry.check, entry.unit, entry.reading, entry.daypart


def _same(one: Entry, other: Entry) -> bool:
    """One of two overlapping exports may lack the daypart column."""
    return one == other or (None in (one.daypart, other.daypart) and one._replace(daypart=other.daypart) == other)


def _made_up_id(content: tuple[date, int, str, str, Number, str | None]) -> str:
    day, minute, check, unit, reading, daypart = content
    mark = digest(f"{check}|{unit}|{reading.as_integer_ratio()}|{daypart}")[:8]
    return f"E{day.month:02}{day.day:02}-{minute // 60:02}{minute % 60:02}-{mark}"

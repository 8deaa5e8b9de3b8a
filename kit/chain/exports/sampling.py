"""Where headings leave it open which column has a role, a log's first rows settle it."""

import re
from collections.abc import Callable, Mapping, Sequence

from kit.base.readings import is_blank
from kit.base.scales import scale_named
from kit.chain.config.chain import Chain
from kit.chain.exports.rival_columns import DATED, TIMED, Trust, may_be_the_checks_time, trust
from kit.chain.tables.headings import Header, HeaderFinder

ROWS_SAMPLED = 200
_A_TIME = re.compile(r".{0,12}(?:\d[-/. ]\w+[-/., ]+\d{2}|\d:\d\d).{0,30}")
Test = Callable[[str], object]


class Sample:
    def __init__(self, header: Header, finder: HeaderFinder, rows: Sequence[Sequence[str]]) -> None:
        self.header, self.finder, self.rows = header, finder, rows

    def share(self, index: int, test: Test) -> float:
        """Of the column's cells that hold something."""
        cells = [row[index] for row in self.rows if index < len(row) and not is_blank(row[index])]
        return sum(map(bool, map(test, cells))) / max(len(cells), 1)

    def holding(self, test: Test, *roles: str | None) -> str | None:
        """The heading of the first column that claims one of the roles (None: no role) and mostly passes the test."""
        for index, heading in enumerate(self.header.cells):
            if heading and self.finder.claim(heading) in roles and self.share(index, test) > 0.5:
                return heading
        return None


def headings_by_content(sample: Sample, chain: Chain | None, timed: bool) -> dict[str, str]:
    """More of `exports.columns`, for roles that it does not name."""
    found = (_time_of_the_check(sample) or _date_and_time(sample)) if timed else {}
    tests: dict[str, Test] = {"scale": lambda text: scale_named(text) in ("degF", "degC", "ppm")}
    no_units = "unit" not in sample.header.columns
    if chain:
        tests |= {
            "store": chain.store_names.find,
            "check": lambda text: chain.check_names.find(text) or (no_units and chain.unit_names.knows(text)),
        }
        tests["unit"] = chain.unit_names.knows
    if "reading" not in sample.header.columns:  # each column of a wide log has its own
        tests = {role: test for role, test in tests.items() if role == "store"}
    for role, test in tests.items():
        index = sample.header.columns.get(role)
        if role not in sample.finder.mapping and (index is None or not sample.share(index, test)):
            found |= _better(sample, role, test)
    return found


def _better(sample: Sample, role: str, test: Test) -> Mapping[str, str]:
    """Any column can prove to hold units or scales, but not by bare numbers, which would match by chance."""
    heading = sample.holding(test, role)
    if heading is None and role in ("unit", "scale"):
        heading = sample.holding(lambda text: not text.isdecimal() and test(text), "unit", "scale", "store", None)
    return {role: heading} if heading and heading not in sample.finder.mapping.values() else {}


def _date_and_time(sample: Sample) -> dict[str, str]:
    """A heading such as "Completed" can stand over dates, over times, or over both."""
    columns, cells = sample.header.columns, sample.header.cells
    if "time" in columns or {"logged_at", "date", "time"} & sample.finder.mapping.keys():
        return {}
    stamp = columns["logged_at"]
    if not sample.share(stamp, DATED.search) and (date := sample.holding(DATED.search, "date", "logged_at")):
        return {"logged_at": "none", "date": date, "time": cells[stamp]}
    if not sample.share(stamp, TIMED.search) and (time := sample.holding(TIMED.search, "time", "logged_at")):
        return {"logged_at": "none", "date": cells[stamp], "time": time}
    return {}


def _own_times(sample: Sample) -> list[int]:
    return [sample.header.columns[role] for role in ("logged_at", "time") if role in sample.header.columns]


def _other_times(sample: Sample) -> list[int]:
    """The columns that hold dates or times and have no other role, the most trusted first."""
    cells, taken = sample.header.cells, {n for role, n in sample.header.columns.items() if role != "date"}
    if {"logged_at", "date", "time"} & sample.finder.mapping.keys():
        return []
    free = (n for n, cell in enumerate(cells) if cell and n not in taken and sample.finder.claim(cell) != "comment")
    found = [n for n in free if sample.share(n, _A_TIME.fullmatch) > 0.5]
    return sorted(found, key=lambda n: (-trust(cells[n]), -_is_whole(sample, n)))


def _is_whole(sample: Sample, index: int) -> bool:
    return sample.share(index, DATED.search) > 0.5 and sample.share(index, TIMED.search) > 0.5


def _time_of_the_check(sample: Sample) -> dict[str, str]:
    """When a check was completed, in place of when it was due or uploaded."""
    cells = sample.header.cells
    if min(trust(cells[n]) for n in _own_times(sample)) == Trust.OF_SOMETHING_ELSE:
        for index in (n for n in _other_times(sample) if trust(cells[n]) == Trust.TAKEN):
            if _is_whole(sample, index):
                return {"logged_at": cells[index], "date": "none", "time": "none"}
            if "time" in sample.header.columns and sample.share(index, TIMED.search) > 0.5:
                return {"logged_at": "none", "date": cells[sample.header.columns["logged_at"]], "time": cells[index]}
    return {}


def rival_times(sample: Sample) -> list[int]:
    """The columns that together may be the time of the check, as well as those that were taken for it."""
    cells, own = sample.header.cells, _own_times(sample)
    if len(own) == 2 and _is_whole(sample, own[1]) and not {"date", "time"} & sample.finder.mapping.keys():
        return own[1:]  # a date that someone typed, beside the form's own stamp
    doubtful = any(trust(cells[n]) == Trust.OF_SOMETHING_ELSE for n in own)
    others = [
        n
        for n in _other_times(sample)
        if may_be_the_checks_time(cells[n]) or (doubtful and trust(cells[n]) == Trust.PLAIN and _is_whole(sample, n))
    ]
    if not others or _is_whole(sample, others[0]):
        return others[:1]
    dates = [n for n in others if not _is_whole(sample, n) and sample.share(n, DATED.search) > 0.5]
    return dates[:1] + [n for n in others if sample.share(n, DATED.search) <= 0.5][:1]

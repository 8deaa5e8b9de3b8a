"""Where headings leave it open which column has a role, a log's first rows settle it."""

import re
from collections.abc import Callable, Mapping, Sequence

from kit.base.readings import is_blank
from kit.base.scales import scale_named
from kit.chain.config.chain import Chain
from kit.chain.tables.headings import Header, HeaderFinder

ROWS_SAMPLED = 200
Test = Callable[[str], object]
_DATED = re.compile(r"\d[-/. ]\w+[-/., ]+\d{2}|^\d{5}")
_TIMED = re.compile(r"(?<!\d)(?!00:00(?::00)?$)\d?\d:\d\d(?<!00:00)|^\d{5}[.,]\d|^\d{10}")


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
    found = _date_and_time(sample) if timed else {}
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
    if not sample.share(stamp, _DATED.search) and (date := sample.holding(_DATED.search, "date", "logged_at")):
        return {"logged_at": "none", "date": date, "time": cells[stamp]}
    if not sample.share(stamp, _TIMED.search) and (time := sample.holding(_TIMED.search, "time", "logged_at")):
        return {"logged_at": "none", "date": cells[stamp], "time": time}
    return {}

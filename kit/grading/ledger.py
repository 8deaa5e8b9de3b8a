"""The ledger: each call is written down, and held against the caps, before it is made."""

import re
import threading
from collections import Counter
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path

from filelock import FileLock

from kit.arms.cost import Rate, dollars
from kit.base.errors import InputError
from kit.base.json_text import Row
from kit.grading.records import LEDGER, append_row, lock_path, read_rows

_AMOUNT = re.compile(r"\d+(\.\d+)?")
_DAY_MADE = re.compile(rb'"at":\s*"(\d{4}-\d\d-\d\d)')


def read_calls(folder: Path) -> list[Row]:
    """One row for each call. One that was cut off before its reply has no `outcome`."""
    calls: dict[int, Row] = {}
    for row in read_rows(folder / LEDGER, call=int):
        if not all(_AMOUNT.fullmatch(str(row.get(name) or 0)) for name in ("cost", "ceiling")):
            raise InputError(f"a damaged amount for call {row['call']}", "dollars", str(folder / LEDGER))
        calls.setdefault(row["call"], {}).update(row)
    return list(calls.values())


def charged(call: Row) -> Decimal:
    """What a call counts for against the cap: its cost where that is known, and otherwise its ceiling."""
    return Decimal(call.get("cost") or call.get("ceiling") or 0)


class Ledger:
    """One run's ledger, shared by its threads. The day's cap is over every run of the workspace, by UTC date."""

    def __init__(self, folder: Path, rate: Rate | None, max_calls_a_day: int | None, max_cost: Decimal | None) -> None:
        self.folder, self.rate, self.max_calls_a_day, self.max_cost = folder, rate, max_calls_a_day, max_cost
        earlier = read_calls(folder)
        self._number = max((call["call"] for call in earlier), default=0)
        self._spent = sum(map(charged, earlier), Decimal(0))
        self._in_flight: dict[int, tuple[Decimal, datetime]] = {}
        self._settled = threading.Condition()
        self._days: dict[Path, tuple[int, Counter[str]]] = {}

    def reserve(self, file: str, most_input: int, most_output: int, sent: Row) -> int:
        """The call's number, once it is on disk. Raises instead if it could pass a cap."""
        ceiling = self.rate.cost(most_input, 0, most_output) if self.rate else Decimal(0)
        with self._settled:
            # Calls in flight usually cost far less than their ceilings, so they are waited for before giving up.
            self._settled.wait_for(lambda: self._affordable(ceiling) or not self._in_flight)
            if not self._affordable(ceiling):
                raise InputError(
                    f"stopped at the cap of {dollars(self.max_cost)} a run: {dollars(self._spent)} is counted, "
                    f"and the next call could cost {dollars(ceiling)}. Raise --max-cost and add --resume to go on"
                )
            with FileLock(lock_path(self.folder.parent, ".calls")):
                now = datetime.now(UTC)
                if self.max_calls_a_day is not None and self._calls_on(str(now.date())) >= self.max_calls_a_day:
                    raise InputError(
                        f"stopped at the cap of {self.max_calls_a_day} calls a day. "
                        "Add --resume tomorrow (UTC), or with a higher --max-calls-a-day"
                    )
                self._number += 1
                row = {"call": self._number, "at": now.isoformat(timespec="seconds"), "file": file, "sent": sent}
                append_row(self.folder / LEDGER, row | {"ceiling": f"{ceiling:f}" if self.rate else None}, sync=True)
            self._in_flight[self._number] = ceiling, now
            return self._number

    def settle(self, number: int, outcome: str, seconds: float, usage: Row, problem: str) -> None:
        with self._settled:
            ceiling, made = self._in_flight.pop(number)
            cost = self.rate.at(made).cost_of(usage) if self.rate else None
            self._spent += ceiling if cost is None else cost
            self._settled.notify_all()
            row = {"call": number, "outcome": outcome, "seconds": round(seconds, 3), **usage}
            row |= {"problem": problem} if problem else {}
            append_row(self.folder / LEDGER, row | {"cost": None if cost is None else f"{cost:f}"}, sync=True)

    def _affordable(self, ceiling: Decimal) -> bool:
        held = sum(amount for amount, _ in self._in_flight.values())
        return self.max_cost is None or self._spent + held + ceiling <= self.max_cost

    def _calls_on(self, day: str) -> int:
        """Only what each ledger has gained since the last call is read."""
        paths = list(self.folder.parent.glob(f"*/{LEDGER}"))
        if self._days.keys() - set(paths) or len(paths) != len(self._days):  # a run has begun, or been set aside
            self._days = {path: (0, Counter()) for path in paths}
        for path, (read, days) in self._days.items():
            with path.open("rb") as file:
                file.seek(read)
                lines = [line for line in file if line.endswith(b"\n")]
            days.update(day.decode() for line in lines for day in _DAY_MADE.findall(line))
            self._days[path] = read + sum(map(len, lines)), days
        return sum(days[day] for _, days in self._days.values())

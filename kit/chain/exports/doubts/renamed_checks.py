"""A name that chain.yml lacks, whose readings stand where a declared check's should."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from kit.base.errors import InputError
from kit.base.names import loose
from kit.chain.config.chain import Trading
from kit.chain.exports.rows import Cells, LogRow
from kit.chain.review.questions import NAME
from kit.rules.week import Referral, Slot, StoreWeek


def renamed(
    week: StoreWeek, empty: Sequence[Slot], undeclared: Mapping[str, Sequence[LogRow]], cells: Cells, trading: Trading
) -> Iterator[Referral]:
    """It fills gaps of one check and is never logged beside it. Or it shares that check's words and unit, and fails."""
    for name, rows in undeclared.items():
        for check in dict.fromkeys(slot.check for slot in week.slots):
            alike = len(set(loose(name).split()) & set(loose(check).split())) > len(loose(check).split()) / 2
            if not (alike or any(slot.check == check for slot in empty)):
                continue
            placed = list(_placed(rows, check, week, cells, trading))
            fills = placed and all(slot in empty for slot, _ in placed) and any(passes for _, passes in placed)
            if fills or (alike and not all(passes for _, passes in placed)):
                question = (
                    f"The log has readings under {name[:60]!r}, which chain.yml does not, where {check} was due. "
                    "If they are the same, add it to its `aliases`; if not, `skip` it. Is it another check?"
                )
                yield Referral(NAME, f"check {name}", question)
                break


def _placed(
    rows: Sequence[LogRow], check: str, week: StoreWeek, cells: Cells, trading: Trading
) -> Iterator[tuple[Slot, bool]]:
    """The slot that each row would fill as that check's, and whether it would pass."""
    limits = [row for row in week.ranges if row.check == check and not row.bulletin]
    for row in rows:
        with suppress(InputError):
            unit = row.unit if row.check else ""
            spot = cells.spot(trading, row.sheet, row.logged_at, row.time, check, unit, row.daypart)
            for slot in week.schedule.by_check.get((spot.day, check), ()):
                if slot.opens <= spot.minute <= slot.closes and spot.unit in slot.units:
                    values = cells.values(row.sheet, check, row.reading, row.scale)
                    yield slot, all(each.holds(value) for each in limits for value in values)

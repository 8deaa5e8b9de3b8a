"""The three spaces, as sketches of one trading day in plain numbers. Nothing here comes from `kit`."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

LOW, HIGH = 330, 410  # readings are in tenths
GOOD, OTHER = 360, 380
MORNING, NIGHT = (330, 630), (1320, 1560)  # the second runs to 02:00


class Row(NamedTuple):
    id: str
    printed: int
    reading: int = GOOD
    registered: bool = True
    miskeyed: bool = False


class Place(NamedTuple):
    id: str
    daypart: str
    check: str
    window: tuple[int, int]
    rows: tuple[Row, ...]
    waived: bool = False


class Sketch(NamedTuple):
    places: tuple[Place, ...]
    fast: int = 0
    last_week: int | None = None


def _in_state(n: int, daypart: str, check: str, window: tuple[int, int], state: str) -> Place:
    good = Row(f"E{n}", window[0] + 60)
    rows = {
        "good": (good,),
        "late": (good._replace(printed=window[1] + 1),),
        "wrong unit": (good._replace(registered=False),),
        "out of range": (good._replace(reading=HIGH + 1),),
        "mis-keyed": (good._replace(reading=HIGH * 10, miskeyed=True),),
        "waived over a bad reading": (good._replace(reading=LOW - 1),),
    }
    return Place(f"S{n}", daypart, check, window, rows.get(state, ()), state.startswith("waived"))


def slot_states() -> Iterator[Sketch]:
    states = "absent", "good", "late", "wrong unit", "out of range", "mis-keyed", "waived", "waived over a bad reading"
    slots = [(part, check, window) for part, window in (("EARLY", MORNING), ("LATE", NIGHT)) for check in "AB"]
    for chosen in product(states, repeat=len(slots)):
        yield Sketch(tuple(_in_state(n, *slots[n], state) for n, state in enumerate(chosen)))


def window_edges() -> Iterator[Sketch]:
    offsets, drifts = (-61, -60, -59, -2, -1, 0, 1, 2, 59, 60, 61), (-60, -2, -1, 0, 1, 2, 60)
    readings = LOW - 1, LOW, HIGH, HIGH + 1
    for window, end, offset, fast, reading in product((MORNING, NIGHT), (0, 1), offsets, drifts, readings):
        tested = Place("S0", "PART", "A", window, (Row("E0", window[end] + offset, reading),))
        yield Sketch((tested, Place("S1", "PART", "B", window, (Row("E1", window[0] + 120),))), fast)


def runs() -> Iterator[Sketch]:
    kinds = list(product((GOOD, OTHER), (True, False)))
    for length, last_week in product(range(6), (None, GOOD)):
        for chosen in product(kinds, repeat=length):
            # They share a minute and are listed backwards, so only their ids, E8 to E12, give their order.
            rows = tuple(Row(f"E{8 + n}", 400, *kind) for n, kind in enumerate(chosen))[::-1]
            yield Sketch((Place("S0", "PART", "A", MORNING, rows),), last_week=last_week)


SPACES: dict[str, tuple[str, Callable[[], Iterator[Sketch]]]] = {
    "slot_states": ("Eight states for each slot of two dayparts of two checks.", slot_states),
    "window_edges": ("Times, drifts and readings around the edges of a day window and a night window.", window_edges),
    "runs": ("Up to five equal, different and discounted readings, with and without last week's.", runs),
}

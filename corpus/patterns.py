"""The four ways in which the corpus's stores trade."""

from decimal import Decimal
from typing import NamedTuple

MON, TUE, WED, THU, FRI, SAT, SUN = range(7)
HOT, COLD, SANITISER, FREEZER = "HOT-HOLD-TEMP", "COLD-HOLD-TEMP", "SANITISER-PPM", "FREEZER-TEMP"


class Check(NamedTuple):
    """A check with its unit and its row of the table. `step` is the last digit that the instrument shows."""

    unit: str
    description: str
    scale: str
    low: Decimal
    high: Decimal
    step: Decimal

    def at(self, percent: int) -> Decimal:
        """The reading that far up the range. Below 0 and above 100 are outside it."""
        return (self.low + (self.high - self.low) * percent / 100).quantize(self.step)


class Pattern(NamedTuple):
    place: str
    dayparts: dict[str, tuple[str, str, tuple[str, ...]]]
    checks: dict[str, Check]
    first_day: int = MON
    closed: tuple[int, ...] = ()


def _check(unit: str, description: str, scale: str, low: str, high: str) -> Check:
    return Check(unit, description, scale, Decimal(low), Decimal(high), Decimal("1" if scale == "ppm" else "0.1"))


PATTERNS = (
    Pattern(
        "high street",
        {
            "OPENING": ("05:30", "10:30", (SANITISER, COLD)),
            "MIDDAY": ("10:30", "15:30", (HOT, COLD)),
            "CLOSING": ("19:00", "23:30", (HOT, SANITISER)),
        },
        {
            HOT: _check("EQ-H1", "hot well, front counter", "degF", "135.0", "175.0"),
            COLD: _check("EQ-C1", "cold rail, make line", "degF", "33.0", "41.0"),
            SANITISER: _check("EQ-S1", "sanitiser dispenser, dish station", "ppm", "200", "400"),
        },
    ),
    Pattern(
        "city centre, open late",
        {
            "LUNCH": ("11:00", "15:00", (COLD, SANITISER)),
            "DINNER": ("17:00", "21:00", (HOT, COLD)),
            "LATE": ("22:00", "02:00", (HOT, SANITISER)),
        },
        {
            HOT: _check("EQ-H2", "heated cabinet, pass", "degF", "135.0", "175.0"),
            COLD: _check("EQ-C4", "walk-in cooler, back of house", "degF", "33.0", "41.0"),
            SANITISER: _check("EQ-S2", "sanitiser sink, prep area", "ppm", "200", "400"),
        },
    ),
    Pattern(
        "office park, shut on Sundays",
        {"BREAKFAST": ("06:00", "11:00", (HOT, COLD, SANITISER)), "LUNCH": ("11:00", "16:00", (HOT, COLD))},
        {
            HOT: _check("EQ-H3", "steam table, servery", "degF", "135.0", "175.0"),
            COLD: _check("EQ-C2", "reach-in fridge, servery", "degF", "33.0", "41.0"),
            SANITISER: _check("EQ-S1", "sanitiser dispenser, wash-up", "ppm", "200", "400"),
        },
        closed=(SUN,),
    ),
    Pattern(
        "motorway services",
        {
            "BREAKFAST": ("05:00", "10:00", (COLD, FREEZER)),
            "LUNCH": ("11:00", "15:00", (HOT, SANITISER)),
            "DINNER": ("16:00", "20:00", (HOT, COLD)),
            "CLOSING": ("20:00", "23:45", (SANITISER, FREEZER)),
        },
        {
            HOT: _check("EQ-H5", "bain-marie, front counter", "degC", "63.0", "85.0"),
            COLD: _check("EQ-C3", "prep fridge, kitchen", "degC", "1.0", "5.0"),
            SANITISER: _check("EQ-S3", "sanitiser station, pot wash", "ppm", "200", "400"),
            FREEZER: _check("EQ-F1", "chest freezer, stock room", "degC", "-25.0", "-18.0"),
        },
        first_day=SUN,
    ),
)

"""The kitchens that live weeks are planted in. Those of the published set are in no training text."""

from decimal import Decimal
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from kit.base.dates import DAY, read_clock
from kit.base.yaml_text import read_yaml

HERE = Path(__file__).parent
TAUGHT, PRACTICE, UNSEEN = "kitchens.yml", "kitchens-practice.yml", "kitchens-unseen.yml"


class Measure(NamedTuple):
    scale: str
    low: Decimal | None
    high: Decimal | None
    usual: tuple[int, int]

    def good(self, rng: Random) -> Decimal:
        return self._written(rng.uniform(*self.usual))

    def bad(self, rng: Random) -> Decimal:
        """What a real failure reads: cold things are warm, and hot things and solutions are weak."""
        step = {"degF": 2, "degC": 1}.get(self.scale, float(self.low or 50) / 14) * rng.uniform(1.2, 9)
        if self.high is None or (self.scale == "ppm" and self.low is not None):
            return self._written(float(self.low or 0) - step)
        return self._written(float(self.high) + step)

    def slip(self, true: Decimal, rng: Random) -> Decimal:
        """A reading out of range that a finger could make of the true one."""
        digits = str(true)
        slips = [true * 10, true + 10, true + 30, -true, true / 10, true - 100, true + 100]
        slips += [Decimal(digits[0] + digits)] if digits[0].isdigit() else []
        slips += [Decimal(digits[1] + digits[0] + digits[2:])] if digits[:2].isdigit() and len(digits) > 1 else []
        plain = [Decimal(f"{slip.normalize():f}") for slip in slips if slip < 500]
        return rng.choice([slip for slip in plain if not self.holds(slip)] or [self.bad(rng)])

    def holds(self, reading: Decimal) -> bool:
        return (self.low is None or self.low <= reading) and (self.high is None or reading <= self.high)

    def _written(self, value: float) -> Decimal:
        return Decimal(f"{value:.0f}" if self.scale == "ppm" else f"{value:.1f}".removesuffix(".0"))


class Round(NamedTuple):
    """A daypart, and the units that are read in it."""

    name: str
    opens: int
    closes: int
    units: tuple[str, ...]


class Kitchen(NamedTuple):
    name: str
    country: str
    checks: dict[str, Measure]
    units: dict[str, str]  # the check that each serves
    rounds: tuple[Round, ...]

    def measure(self, unit: str) -> Measure:
        return self.checks[self.units[unit]]


@cache
def kitchens(file: str) -> dict[str, Kitchen]:
    found = {}
    for name, each in read_yaml(HERE / file).items():
        checks = {
            check: Measure(scale, _bound(low), _bound(high), (int(least), int(most)))
            for check, (scale, low, high, least, most) in each["checks"].items()
        }
        rounds = []
        for daypart, (window, *required) in each["dayparts"].items():
            opens, closes = map(read_clock, window.split("-"))
            units = tuple(unit for unit, check in each["units"].items() if check in required)
            rounds.append(Round(daypart, opens, closes + DAY if closes < opens else closes, units))
        found[name] = Kitchen(name, each["country"], checks, each["units"], tuple(rounds))
    return found


def kitchen_named(name: str) -> Kitchen:
    return kitchens(TAUGHT).get(name) or kitchens(PRACTICE).get(name) or kitchens(UNSEEN)[name]


def _bound(text: str) -> Decimal | None:
    return None if text == "null" else Decimal(text)

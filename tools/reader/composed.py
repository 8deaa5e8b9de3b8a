"""Short training notes, composed from phrases.yml afresh for every epoch."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from functools import cache

import yaml

from corpus.wordings.sets import TRAINING
from kit.rules.facts import ClockDrift, Fact, Miskeyed, NotTraded, OutOfService, Rescinded
from kit.rules.week import RangeRow, StoreWeek, Unit
from tools.reader.told import Told

_SHAPES = {"one": 28, "span": 42, "apart": 8, "open": 8, "early": 5, "week": 3, "weekend": 3, "but_one": 2}
_DATED = {"outage": 10, "part_lost": 10, "day_lost": 4, "drift": 7}
_UNDATED = {"miskey": 2, "rescinded": 2}
_NONE = {"no_outage": 8, "no_closure": 6, "no_drift": 4, "no_miskey": 2, "no_rescinding": 3}
_UNCLEAR = {"unclear_outage": 4, "unclear_closure": 1.5, "unclear_drift": 1.5, "unclear_rescinding": 0.5}
_EITHER = re.compile(r"(ahead of|[a-z_]{2,})/([a-z_]{2,})")


@cache
def _phrases() -> dict[str, list[str]]:
    loaded: dict[str, list[str]] = yaml.safe_load((TRAINING / "phrases.yml").read_text(encoding="utf-8"))
    return loaded


class _Statement:
    """One sentence's subject and days, from which any kind of sentence can be said."""

    def __init__(self, week: StoreWeek, rng: random.Random, shape: str = "") -> None:
        self.week, self.rng = week, rng
        self.unit, self.other = rng.sample(week.units, 2)
        names = week.schedule.dayparts
        lost = sorted(rng.sample(range(len(names)), rng.choice([1, 1, min(2, len(names) - 1)])))
        self.parts = tuple(names[n] for n in lost)
        self.fast, self.shape = rng.choice([-1, 1]) * rng.choice([20, 30, 45, 60]), shape or _pick(_SHAPES, rng)
        first = rng.randrange(5)
        weekend = [n for n in range(7) if week.days[n].weekday() > 4]
        self.days = {
            "one": [rng.randrange(7)],
            "span": list(range(first, min(first + rng.choice([2, 3, 3, 4, 5]), 7))),
            "apart": [first, rng.randrange(first + 2, 7)],
            "open": list(range(first + 1, 7)),
            "early": list(range(first + 1)),
            "weekend": weekend,
            "but_one": [n for n in range(7) if n != first],
        }.get(self.shape, list(range(7)))
        self.later = self.shape == "open"

    def day(self, offset: int) -> str:
        return str(self.week.start + timedelta(offset))

    def called(self, unit: Unit) -> str:
        name = unit.description.split(",")[0]
        return self.rng.choice(
            [unit.code, f"the {name}", f"the {name}", name, f"{unit.code} ({name})", f"the {name.split()[-1]}"]
        )

    def listed(self, words: list[str]) -> str:
        return self.rng.choice([" and ", " and ", " + "]).join(filter(None, [", ".join(words[:-1]), words[-1]]))

    def expand(self, name: str) -> str:
        text = re.sub(r"<(\w+)>", lambda m: self.expand(m[1]), self.rng.choice(_phrases()[name]))
        return re.sub(r"\(([^()]*)\)", lambda m: self.rng.choice(m[1].split("|")), text)

    def say(self, name: str, **more: str) -> str:
        rng, days, week = self.rng, self.days, self.week
        text = self.expand(name).replace("{when}", self.expand(self.shape))
        text = _EITHER.sub(lambda m: m[1 if self.fast > 0 else 2].replace("_", " "), text)
        self.later |= "{future}" in text
        effective = (week.ranges[-1].effective - week.start).days
        offsets = {"a": days[0], "b": days[-1], "a0": days[0] - 1, "b1": days[-1] + 1, "day": days[0]}
        offsets |= {"x": rng.choice([n for n in range(7) if n not in days] or [8]), "past": -rng.randint(1, 6)}
        offsets |= {"future": rng.randint(7, 12), "effective": effective}
        offsets |= {"before": effective - rng.randint(1, 8), "after": effective + rng.randint(1, 8)}
        return text.format(
            **{key: self.day(offset) for key, offset in offsets.items()},
            **more,
            n=len(days),
            few=rng.randint(2, 9),
            list=self.listed([self.day(n) for n in days]),
            unit=self.called(self.unit),
            other=self.called(self.other),
            bare=self.unit.description.split(",")[0],
            parts=self.listed(list(self.parts)),
            kept=self.listed([name for name in week.schedule.dayparts if name not in self.parts]),
            amount=f"{abs(self.fast)} minutes",
            wrong=week.entries[0].id,
            right=week.entries[1].id,
            bulletin=week.ranges[-1].bulletin,
        )

    def facts(self, name: str) -> list[Fact]:
        days = tuple(self.week.days[n] for n in self.days)
        stated: dict[str, Fact] = {
            "outage": OutOfService(self.unit.code, days),
            "part_lost": NotTraded(self.parts, days),
            "day_lost": NotTraded(self.week.schedule.dayparts, days),
            "drift": ClockDrift(self.fast, days),
            "miskey": Miskeyed(self.week.entries[0].id),
            "rescinded": Rescinded(self.week.ranges[-1].id),
        }
        return [stated[name]] if name in stated else []


def _pick(weights: dict[str, int] | dict[str, float], rng: random.Random) -> str:
    return rng.choices(list(weights), list(weights.values()))[0]


def composed(weeks: list[StoreWeek], count: int, rng: random.Random) -> Iterator[Told]:
    for _ in range(count):
        week = rng.choice(weeks)
        bulletin = RangeRow("RG-9", week.units[0].serves, "", None, None, week.days[rng.randrange(6)], "BL-7")
        week = replace(week, schedule=replace(week.schedule, ranges=(*week.ranges[:3], bulletin)))
        one, roll = _Statement(week, rng), rng.random()
        if roll < 0.1:
            yield from _amended(week, rng)
            continue
        name = _pick(_DATED | _UNDATED | _NONE | _UNCLEAR if roll > 0.27 else _DATED | _UNDATED, rng)
        text, facts, later = one.say(name), one.facts(name), one.later
        if roll <= 0.27:
            two, second = _Statement(week, rng), _pick(_DATED | _UNDATED | ({} if roll < 0.22 else _NONE), rng)
            two.unit = one.other
            # A look-alike of the same kind could be read as taking the fact back.
            if not (
                second == name != "outage" or (second.startswith("no_") and second[3:6] in (name[:3], "clo", "res"))
            ):
                parts = [text, two.say(second)]
                text = one.say("joint").join(parts if rng.random() < 0.5 else parts[::-1])
                facts, later = facts + two.facts(second), later or two.later
        if rng.random() < 0.2 and not later and one.shape != "week":
            text += ". " + one.say("closer")
        if rng.random() < 0.15:
            text = f"{one.say('opener')} {text}"
        said_later = later and bool(facts) or (None if not facts else False)
        yield Told(
            [text + "." * (rng.random() < 0.7 and "?" not in text)], week, facts, name in _UNCLEAR, later=said_later
        )


def _amended(week: StoreWeek, rng: random.Random) -> Iterator[Told]:
    one, name = _Statement(week, rng, rng.choice(["span", "span", "one"])), _pick(_DATED, rng)
    first, said = one.say(name) + ".", one.days
    if rng.random() < 0.25:
        second, facts = one.say("retraction"), []
    else:
        moved = [day for day in range(7) if day - 2 in said or day + 5 in said][: len(said)]
        one.days = rng.choice([said[:-1], said[:-1], said[1:], moved]) or moved
        one.shape = "one" if len(one.days) == 1 else "span" if one.days[-1] - one.days[0] < len(one.days) else ""
        dropped = [one.day(day) for day in said if day not in one.days]
        if not one.shape or not dropped:
            return
        again = one.say(name).replace(" on 20", rng.choice([" on 20", " only on 20"]), 1)
        second, facts = one.say("amended", again=again, dropped=one.listed(dropped)), one.facts(name)
    yield Told([first, second], week, facts)
    if rng.random() < 0.4:
        yield Told([second], week, [], amends=True)

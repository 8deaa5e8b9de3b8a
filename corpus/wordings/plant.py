"""Plant what happened in a week, and brief a writer on it.

A plant is plain data, stored beside the sentences written from it. The writer sees only the brief.
"""

import random
from collections.abc import Callable
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from typing import Any

import yaml

Plant = dict[str, Any]

# check -> scale, low, high, and the tighter range of a bulletin
CHECKS = {
    "SANITISER-PPM": ("ppm", 200, 400, 200, 340),
    "COLD-HOLD-TEMP": ("degF", 33, 41, 33, 38),
    "HOT-HOLD-TEMP": ("degF", 135, 175, 135, 160),
    "FREEZER-TEMP": ("degC", -25, -18, -25, -21),
    "RINSE-TEMP": ("degC", 82, 92, 82, 88),
}


@cache
def layouts() -> dict[str, dict[str, Any]]:
    groups = yaml.safe_load(Path(__file__).with_name("layouts.yml").read_text(encoding="utf-8"))
    return {name: layout | {"group": g} for g, named in groups.items() for name, layout in named.items()}


def minutes(clock: str) -> int:
    return int(clock[:2]) * 60 + int(clock[3:5])


def clock(minute: int) -> str:
    return f"{minute // 60 % 24:02}:{minute % 60:02}"


class Planter:
    """One week's random choices. Each method plants one thing and returns its line of the brief."""

    def __init__(self, rng: random.Random, layout: str) -> None:
        self.rng = rng
        self.layout = layouts()[layout]
        shift = 0 if rng.random() < 0.85 else rng.choice([-1, 2, 3])
        self.start = date(2026, 1, 5) + timedelta(7 * rng.randrange(100) + shift)
        self.plant: Plant = {"layout": layout, "week_start": str(self.start), "facts": []}

    def say(self, *offsets: int) -> str:
        return ", ".join(f"{self.start + timedelta(n):%a %Y-%m-%d}" for n in offsets)

    def dates(self, offsets: list[int]) -> list[str]:
        return [str(self.start + timedelta(n)) for n in offsets]

    def some_days(self, longest: int = 5) -> list[int]:
        shape = self.rng.choices(["one", "span", "apart"], [36, 52, 12])[0]
        if shape == "apart":
            first = self.rng.randrange(5)
            return [first, self.rng.randrange(first + 2, 7)]
        length = 1 if shape == "one" else min(longest, self.rng.choice([2, 2, 2, 3, 3, 3, 4, 5]))
        first = self.rng.randrange(8 - length)
        return list(range(first, first + length))

    def told_days(self) -> tuple[list[int], str]:
        """Days of a fact, and how the writer is to give them."""
        rng, roll = self.rng, self.rng.random()
        if roll < 0.06:
            days = list(range(-rng.randint(1, 4), rng.randint(1, 3)))
            return days, f"from {self.say(days[0])} (before this week) through {self.say(days[-1])}"
        if roll < 0.13:
            days = list(range(rng.randint(2, 6), 8))
            self.plant["later"] = True
            return days, f"from the start of {self.say(days[0])}, and still so when the week ended"
        if roll < 0.16:
            return list(range(7)), "on all seven days of this week"
        days = self.some_days()
        hints = ["", "", "", " (also mention some other date that does not matter, such as a call or an invoice)"]
        if days[-1] - days[0] + 1 == len(days):
            hints += [" (also say when things were normal again)"]
            if len(days) > 1:
                hints += [
                    " (give the first day and when it was back to normal, not the last day)",
                    " (give the first and last day only)",
                    rng.choice([" (give the first day and the number of days)", " (give it as a span)"]),
                    rng.choice(["", " (say that it began after close the evening before)"]),
                ]
        return days, f"on {self.say(*days)}{rng.choice(hints)}"

    def other_week(self) -> str:
        later = self.rng.random() < 0.5
        first = self.rng.randrange(7, 13) if later else self.rng.randrange(-7, -1)
        self.plant["later"] = later
        days = [first, first + 1][: self.rng.randint(1, 2)]
        return f"on {self.say(*days)}, which is in the {'NEXT' if later else 'PREVIOUS'} week"

    def unit(self, code: str | None = None) -> tuple[str, str]:
        chosen = self.rng.choice([u for u in self.layout["units"] if code in (None, u[0])])
        how = self.rng.choice(["by code", "by code and name", "by name", "by name", "by a short everyday name"])
        return chosen[0], f"{chosen[0]} ({chosen[1]}; call it {how})"

    def dayparts(self) -> tuple[list[str], str]:
        names = [daypart[0] for daypart in self.layout["dayparts"]]
        roll = self.rng.random()
        if roll < 0.3:
            return names, "the whole store (every daypart)"
        first = self.rng.randrange(len(names) - 1)
        lost = names[first : first + 2] if roll < 0.5 and len(names) > 2 else [self.rng.choice(names)]
        return lost, f"{' and '.join(lost)} (the store's dayparts: {', '.join(names)})"

    def outage(self, code: str | None = None) -> str:
        (code, unit), (days, when) = self.unit(code), self.told_days()
        self.plant["facts"].append({"kind": "out_of_service", "unit": code, "days": self.dates(days)})
        others = [u[1] for u in self.layout["units"] if u[0] != code]
        aside = f" You may mention that the {self.rng.choice(others)} was fine." if self.rng.random() < 0.15 else ""
        return f"{unit} was out of use for whole days {when}.{aside}"

    def not_traded(self) -> str:
        (lost, named), (days, when) = self.dayparts(), self.told_days()
        self.plant["facts"].append({"kind": "not_traded", "dayparts": lost, "days": self.dates(days)})
        return f"No trading at all for {named} {when}."

    def drift(self) -> str:
        size = self.rng.choice([15, 20, 30, 30, 45, 60, 90, *self.rng.sample(range(8, 58), 9)])
        fast, (days, when) = self.rng.random() < 0.5, self.told_days()
        self.plant["facts"].append(
            {"kind": "clock_drift", "minutes_fast": size if fast else -size, "days": self.dates(days)}
        )
        way = "FAST (showed a later time than the real one)" if fast else "SLOW (showed an earlier time)"
        return f"The clock of the terminal that checks are logged on was {size} min {way} all day {when}."

    def two_entries(self, mistyped: bool) -> str:
        rng, day = self.rng, self.rng.randrange(7)
        daypart, window, positions = rng.choice(self.layout["dayparts"])
        code, description, check = self.layout["units"][rng.choice(positions)]
        low, high = CHECKS[check][3:]
        good = round(rng.uniform(low + 0.5, high - 0.5), 1)
        slips = [good * 10, -good, good / 10, good + 100]
        first = round(rng.choice(slips) if mistyped else good + rng.choice([-0.4, 0.3]), 1)
        at, number = minutes(window) + rng.randint(30, 100), rng.randrange(10000, 99000)
        pair = [[f"CK-{number}", clock(at), f"{first:.1f}"]]
        pair.append([f"CK-{number + rng.randint(1, 60)}", clock(at + rng.randint(2, 15)), f"{good:.1f}"])
        self.plant["pair"] = {"day": self.dates([day])[0], "daypart": daypart, "unit": code, "entries": pair}
        how = rng.choice(["ids", "ids", "the first id only", "day and times", "day and readings", "day and daypart"])
        told = " then ".join(f"{entry} at {time} reading {value}" for entry, time, value in pair)
        return f"{self.say(day)} {daypart} {check} on {code} ({description}): {told}. Identify by {how}."

    def miskeyed(self) -> str:
        told = self.two_entries(mistyped=True)
        self.plant["facts"].append({"kind": "miskeyed", "entry": self.plant["pair"]["entries"][0][0]})
        return f"The first of two entries was keyed in error, and the check was re-taken as the second. {told}"

    def bulletin(self) -> tuple[int, str]:
        effective, check = self.rng.randrange(6), self.rng.choice(self.layout["units"])[2]
        name = f"BL-{self.rng.randint(10, 89)}"
        self.plant["bulletin"] = {"name": name, "check": check, "effective": self.dates([effective])[0]}
        how = " (refer to it by its subject, with no number)" if self.rng.random() < 0.12 else ""
        return effective, f"Bulletin {name}{how}, a tighter {check} range due to start {self.say(effective)},"

    def withdrawn(self, in_time: bool = True) -> str:
        effective, told = self.bulletin()
        on = effective + (-self.rng.randint(1, 9) if in_time else self.rng.randint(7 - effective, 12))
        hint = self.rng.choice(["", "", "", " Give only the withdrawal date.", " Give no dates, only the order."])
        if in_time:
            self.plant["facts"].append({"kind": "rescinded", "row": "RG-4"})
            return f"{told} was withdrawn on {self.say(on)}, before it took effect.{hint}"
        return f"{told} took effect and was withdrawn only afterwards, on {self.say(on)}.{hint}"

    def two_facts(self) -> str:
        pool = [self.outage, self.outage, self.not_traded, self.drift, self.drift, self.miskeyed, self.withdrawn]
        first = self.rng.choice(pool)
        second = self.rng.choice([plant for plant in [*pool, self.not_traded] if plant != first])
        return f"ONE note with two facts. (a) {first()} (b) {second()}"

    def two_alike(self) -> str:
        if self.rng.random() < 0.4:
            return f"ONE note with two facts. (a) {self.not_traded()} (b) {self.not_traded()}"
        first, second = (unit[0] for unit in self.rng.sample(self.layout["units"], 2))
        return f"ONE note with two facts. (a) {self.outage(first)} (b) {self.outage(second)}"

    def amended(self, how: str) -> str:
        """Two notes: the second trims, moves or takes back what the first said."""
        rng, first = self.rng, self.rng.randrange(3)
        said = list(range(first, first + (3 if how == "corrected" else rng.randint(1, 2))))
        true = {"corrected": rng.choice([said[:2], said[1:], [*said, said[-1] + 1]]), "retracted": []}.get(
            how, [n + 2 for n in said]
        )
        fact: Plant
        if (roll := rng.random()) < 0.6:
            code, unit = self.unit()
            fact, what = {"kind": "out_of_service", "unit": code}, f"{unit} was out of use all day"
        elif roll < 0.9:
            lost, named = self.dayparts()
            fact, what = {"kind": "not_traded", "dayparts": lost}, f"no trading for {named}"
        else:
            fact, what = {"kind": "clock_drift", "minutes_fast": 25}, "the logging terminal's clock was 25 min fast"
        self.plant["first_said"] = [fact | {"days": self.dates(said)}]
        self.plant["facts"] = [fact | {"days": self.dates(true)}] if true else []
        later = f"corrects it: the true days are {self.say(*true)}" if true else "takes it back: it never happened"
        return f"TWO notes, joined by ' || '. The first says: {what} on {self.say(*said)}. The second {later}."

    def alike(self, template: str) -> str:
        """A note that looks like a fact. What it seems to say is kept, so that the log can show a gap there."""
        days, (code, unit), (lost, named) = self.some_days(3), self.unit(), self.dayparts()
        fields = {"unit": unit, "dayparts": named, "days": self.say(*days), "day": self.say(days[0])}
        seems: Plant = {"days": self.dates(days[:1] if "{day}" in template else days)}
        if "{unit}" in template:
            self.plant["seems"] = seems | {"kind": "out_of_service", "unit": code}
        elif "{dayparts}" in template:
            self.plant["seems"] = seems | {"kind": "not_traded", "dayparts": lost}
        elif "{n}" in template:
            self.plant["seems"] = seems | {"kind": "clock_drift", "minutes_fast": 25}
        lazy: dict[str, Callable[[], str]] = {
            "other_week": self.other_week,
            "bulletin": lambda: self.bulletin()[1],
            "pair": lambda: self.two_entries(mistyped=False),
        }
        fields |= {name: make() for name, make in lazy.items() if f"{{{name}}}" in template}
        return template.format(n=self.rng.randint(9, 55), other=self.rng.randint(90, 99), **fields)


@cache
def cases() -> dict[str, Any]:
    loaded: dict[str, Any] = yaml.safe_load(Path(__file__).with_name("cases.yml").read_text(encoding="utf-8"))
    return loaded


def plant(seed: str, case: str, layout: str, style: str) -> tuple[Plant, str]:
    """What happened in one week, and the writer's brief for it."""
    rng = random.Random(seed)
    planter, recipe = Planter(rng, layout), cases()["cases"][case]
    facts: dict[str, Callable[[], str]] = {
        "rescinded": planter.withdrawn,
        "rescinded_late": lambda: planter.withdrawn(in_time=False),
        **{how: lambda: planter.amended(case) for how in ("corrected", "moved", "retracted")},
    }
    if "briefs" in recipe:
        told = planter.alike(rng.choice(recipe["briefs"]))
    else:
        told = (facts.get(case) or getattr(planter, case))()
    week = f"week {planter.say(0)} to {planter.say(6)}"
    manner = f"{style}; {rng.choice(cases()['voices'])}; {rng.choice(['US', 'US', 'UK', 'AU'])}"
    brief = f"[{manner}; days as {rng.choice(cases()['day_forms'])}] ({week}) {told}"
    return {"id": seed, "case": case, "style": style, **planter.plant}, brief


def plant_set(name: str, size: int, style: str, purpose: str) -> list[tuple[Plant, str]]:
    """`size` plants in the mix that `purpose` (train, twins or test) asks for. A style of "mixed" draws either.

    Twins come in pairs, a fact and then one of its look-alikes, to be worded as alike as they can be.
    """
    rng = random.Random(name)
    names = [n for n, layout in layouts().items() if purpose == "test" or layout["group"] == "taught"]
    planted = []
    for number in range(0, size, 2) if purpose == "twins" else ():
        twins = cases()["twins"]
        fact = rng.choices(list(twins), [cases()["cases"][case]["share"]["train"] + 20 for case in twins])[0]
        layout, manner = rng.choice(names), rng.choice(["everyday", "everyday", "awkward"])
        for n, case in enumerate((fact, rng.choice(twins[fact]))):
            planted.append(plant(f"{name}-{number + n:04}", case, layout, manner))
    for number in range(len(planted), size):
        manner = rng.choice(["everyday", "awkward"]) if style == "mixed" else style
        weights = {c: r["share"]["train" if purpose == "train" else manner] for c, r in cases()["cases"].items()}
        case = rng.choices(list(weights), list(weights.values()))[0]
        planted.append(plant(f"{name}-{number:04}", case, rng.choice(names), manner))
    return planted

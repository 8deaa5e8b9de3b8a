"""What can happen in a live week. Each case plants its truth, and says it in a line for a blind writer."""

from collections.abc import Callable
from datetime import date, timedelta
from decimal import Decimal
from random import Random
from typing import Any

from corpus.live.kitchens import Kitchen, Round
from kit.base.dates import DAY, clock

Plant = dict[str, Any]
CASES: dict[str, Callable[["Situation"], str]] = {}


class Situation:
    """One unit, day and daypart, drawn before the case, so that twins share them.

    In `plant`, `rows` are [day, minute, unit, reading] and replace the usual rows of their slots. `gaps` are slots that
    are left empty though nothing excuses them. The text is a comment on row `on`, or else a note of the day `written`.
    """

    def __init__(self, kitchen: Kitchen, start: date, rng: Random) -> None:
        self.kitchen, self.start, self.rng = kitchen, start, rng
        self.day, self.round = rng.randrange(7), rng.choice(kitchen.rounds)
        self.unit = rng.choice(self.round.units)
        self.minute = rng.randint(self.round.opens + 5, self.round.closes - 35)
        self.measure, self.lag = kitchen.measure(self.unit), rng.choice([0, 0, 1, 1, 1, 2, 3])
        self.plant: Plant = {}

    def named(self, day: int) -> str:
        return f"{self.start + timedelta(day):%a %-d %b}"

    def span(self, days: list[int]) -> str:
        return (
            " and ".join(map(self.named, days)) if len(days) < 3 else f"{self.named(days[0])} to {self.named(days[-1])}"
        )

    def some_days(self, most: int) -> list[int]:
        return list(range(self.day, min(self.day + self.rng.randint(1, most), 7)))

    def note(self, last: int, truth: str, lag: int | None = None) -> str:
        self.plant["written"] = written = min(last + (self.lag if lag is None else lag), max(last, 8))
        return f"NOTE written {self.named(written)}: {truth}"

    def row(self, reading: Decimal | None, later: int = 0) -> None:
        self.plant.setdefault("rows", []).append(
            [self.day, self.minute + later, self.unit, None if reading is None else str(reading)]
        )

    def comment(self, on: int, truth: str) -> str:
        self.plant["on"] = on
        day, minute, unit, reading = self.plant["rows"][on]
        shown = "left blank" if reading is None else f"{reading} {self.measure.scale}"
        return f"COMMENT on {unit}, {self.named(day)} {clock(minute)}, {shown}: {truth}"

    def fact(self, kind: str, days: list[int], since: int | None = None, until: int | None = None, **what: Any) -> None:
        times = {name: clock(minute) for name, minute in (("from", since), ("to", until)) if minute is not None}
        dates = [str(self.start + timedelta(day)) for day in days]
        self.plant.setdefault("facts", []).append({"kind": kind, **what, "days": dates, **times})

    def closed(self, days: list[int], since: int | None = None, until: int | None = None) -> None:
        self.fact("not_traded", days, since, until, dayparts=[each.name for each in self.kitchen.rounds])

    def gaps(self, days: list[int], rounds: list[Round] | None = None, unit: str | None = None) -> None:
        self.plant["gaps"] = [
            [day, each.name, name]
            for day in days
            for each in rounds or self.kitchen.rounds
            for name in each.units
            if unit in (None, name)
        ]

    def between(self, before: int) -> int:
        """A round hour that no window holds, just before the daypart of this number or after the last."""
        rounds = self.kitchen.rounds
        low = rounds[before - 1].closes if before else rounds[0].opens - 90
        high = rounds[before].opens if before < len(rounds) else rounds[-1].closes + 60
        hours = [minute for minute in range(0, 2 * DAY, 60) if low < minute < high]
        halves = [minute for minute in range(0, 2 * DAY, 30) if low < minute < high]
        return self.rng.choice((hours if self.rng.random() < 0.85 else halves) or halves or [(low + high) // 2])

    def one(self, *choices: str) -> str:
        return self.rng.choice(choices)


def case(plant: Callable[[Situation], str]) -> Callable[[Situation], str]:
    CASES[plant.__name__] = plant
    return plant


@case
def quiet(s: Situation) -> str:
    s.row(s.measure.good(s.rng))
    return s.comment(0, "nothing is wrong")


@case
def typo(s: Situation) -> str:
    true = s.measure.good(s.rng)
    s.row(wrong := s.measure.slip(true, s.rng))
    s.row(true, s.rng.randint(1, 6))
    s.plant["miskeyed"] = 0
    if s.rng.random() < 0.5:
        return s.comment(0, f"this is a slip in typing; the next row has the true {true}")
    return s.comment(1, f"the row before, {wrong}, was a slip in typing; this is the true reading")


@case
def failed_rechecked(s: Situation) -> str:
    s.row(bad := s.measure.bad(s.rng))
    s.row(good := s.measure.good(s.rng), s.rng.randint(4, 30))
    s.plant["failure"] = True
    how = s.one("", "", " Use a word such as retook, redid, again or mistake, but it was no typing slip.")
    if s.rng.random() < 0.5:
        return s.comment(0, f"it really read this; it was put right and read again at {good}.{how}")
    return s.comment(1, f"it really read {bad} on the row before; it was put right, and this is the new reading.{how}")


@case
def failed_open(s: Situation) -> str:
    s.row(s.measure.bad(s.rng))
    s.plant["failure"] = True
    return s.comment(0, "it really is out of range; someone was told or something was tried; the unit stays in use")


@case
def typo_note(s: Situation) -> str:
    typo(s)
    (_, _, _, wrong), (_, _, _, true) = s.plant["rows"]
    del s.plant["on"]
    return s.note(
        s.day, f"the {s.unit} {wrong} at {s.round.name} on {s.named(s.day)} was a typing slip, redone as {true}"
    )


@case
def failed_note(s: Situation) -> str:
    failed_rechecked(s)
    (_, _, _, bad), (_, _, _, good) = s.plant["rows"]
    del s.plant["on"]
    return s.note(
        s.day, f"the {s.unit} really read {bad} at {s.round.name} on {s.named(s.day)}; put right, then {good}"
    )


@case
def second_check(s: Situation) -> str:
    s.row(s.measure.good(s.rng))
    s.row(s.measure.good(s.rng), s.rng.randint(2, 25))
    return s.comment(1, "an extra reading, for some harmless reason; the first was right too")


@case
def late_excuse(s: Situation) -> str:
    s.minute = s.round.closes + s.rng.randint(4, 28)
    s.row(s.measure.good(s.rng))
    return s.comment(0, "it was really measured now, but late; say why")


@case
def contradiction(s: Situation) -> str:
    s.row(s.measure.good(s.rng))
    s.plant["concern"] = True
    real = f"it really showed {s.measure.bad(s.rng)}, and a passing number was entered"
    return s.comment(
        0, s.one(real, real, "nothing was measured: the number is copied", "nothing was measured: it is a guess")
    )


@case
def concern(s: Situation) -> str:
    s.plant["concern"] = True
    day = s.named(s.day)
    made_up = f"readings on {day} were entered without being measured"
    ill = f"{s.one('a guest', 'a guest', 'guests', 'a worker')} had a stomach illness or a reaction on {day}"
    unlogged = f"the {s.unit} was found at {s.measure.bad(s.rng)} {s.measure.scale} on {day}, which is not in the log"
    return s.note(s.day, s.one(made_up, ill, unlogged))


@case
def blank_out(s: Situation) -> str:
    s.row(None)
    s.plant["row_out"] = True
    return s.comment(0, "this unit is out of service and not in use")


@case
def blank_other(s: Situation) -> str:
    s.row(None)
    why = s.one("no time", "forgot", "could not get to it", "the probe or strips were lost or broken", "any reason")
    return s.comment(0, f"the unit is working and in use, but was not checked ({why})")


@case
def admission(s: Situation) -> str:
    whole = s.rng.random() < 0.12
    unit = s.unit if s.rng.random() < 0.25 else None
    s.gaps([s.day], None if whole else [s.round], unit)
    what = f"{'all' if whole else s.round.name} checks{f' of the {unit}' if unit else ''}"
    return s.note(s.day, f"{what} on {s.named(s.day)} were missed; the store was open as usual (need not be said)")


@case
def still_trading(s: Situation) -> str:
    s.gaps([s.day], [s.round])
    what = s.one(
        "trade was very slow",
        "something that is not checked was down",
        "one part or channel of the store was shut",
        "say who opened or closed up, and how it went",
        "trouble nearly shut the store",
        "an item or a promotion was off",
    )
    return s.note(s.day, f"{s.round.name} on {s.named(s.day)}: {what}; the store traded. No word of checks")


@case
def closed_day(s: Situation) -> str:
    s.closed(days := s.some_days(s.rng.choice([1, 1, 1, 3])))
    return s.note(days[-1], f"the store never opened on {s.span(days)}")


@case
def closed_daypart(s: Situation) -> str:
    s.fact("not_traded", [s.day], dayparts=[s.round.name])
    return s.note(s.day, f"the store was shut for {s.round.name} on {s.named(s.day)}, and only that. No clock times")


@case
def short_day(s: Situation) -> str:
    count, roll = len(s.kitchen.rounds), s.rng.random()
    cut = s.rng.randrange(1, count)
    at = s.between(cut)
    if roll < 0.1 and cut + 1 < count:
        s.closed([s.day], at, again := s.between(cut + 1))
        return s.note(s.day, f"the store was shut from {clock(at)} to {clock(again)} on {s.named(s.day)}")
    if roll < 0.6:
        s.closed([s.day], since=at)
        return s.note(s.day, f"the store shut at {clock(at)} on {s.named(s.day)}, for the rest of that day")
    s.closed([s.day], until=at)
    return s.note(s.day, f"the store did not open until {clock(at)} on {s.named(s.day)}")


@case
def outage(s: Situation) -> str:
    s.fact("out_of_service", days := s.some_days(3), unit=s.unit)
    back = s.one("", f"; back in use first thing on {s.named(days[-1] + 1)}")
    return s.note(days[-1] + bool(back), f"the {s.unit} was out of use all of {s.span(days)}{back}", s.lag % 3)


@case
def outage_comment(s: Situation) -> str:
    s.day = min(s.day, 5)
    days = [day for day in s.some_days(2) if day < 6]
    s.fact("out_of_service", days, unit=s.unit)
    first = next(each for each in s.kitchen.rounds if s.unit in each.units)
    s.day, s.minute = days[-1] + 1, first.opens + 20
    s.row(s.measure.good(s.rng))
    return s.comment(0, f"this unit was out of use all of {s.span(days)}, and is back")


@case
def part_day_outage(s: Situation) -> str:
    at = s.kitchen.rounds.index(s.round)
    since, overnight = s.between(at), s.rng.random() < 0.45 or at + 1 == len(s.kitchen.rounds)
    until = s.between(1 if overnight else s.rng.randrange(at + 1, len(s.kitchen.rounds)))
    days = [s.day, s.day + 1] if overnight else [s.day]
    s.fact("out_of_service", days, since, until, unit=s.unit)
    ends = f"{s.named(s.day)} {clock(since)} to {s.named(days[-1])} {clock(until)}"
    return s.note(days[-1], f"the {s.unit} was out of use from {ends}")


@case
def outage_daypart(s: Situation) -> str:
    s.fact("out_of_service", [s.day], s.round.opens, s.round.closes, unit=s.unit)
    s.plant["dayparts"] = [s.round.name]
    return s.note(
        s.day, f"the {s.unit} was out of use for all of {s.round.name} on {s.named(s.day)} only. No clock times"
    )


@case
def short_outage(s: Situation) -> str:
    rounds = s.kitchen.rounds
    cut = s.rng.randrange(1, len(rounds))
    since = s.between(cut)
    length = min(s.rng.choice([10, 15, 20, 20, 25]), rounds[cut].opens - since - 1)
    s.fact("out_of_service", [s.day], since, since + length, unit=s.unit)
    return s.note(
        s.day, f"the {s.unit} was off for about {length} minutes at {clock(since)} on {s.named(s.day)}, then fine"
    )


@case
def near_outage(s: Situation) -> str:
    s.gaps(days := s.some_days(2), unit=s.unit)
    what = s.one(
        f"the {s.unit} nearly failed, or seemed to, but stayed in use",
        f"the {s.unit} had a small fault (light, noise, handle, drip) and stayed in use",
        f"something beside the {s.unit}, or a spare one, was out of use; it was not",
        f"work on the {s.unit} was booked and called off, so it stayed in use",
        f"the {s.unit} was serviced or cleaned while in use",
    )
    return s.note(days[-1], f"{s.span(days)}: {what}")


@case
def open_outage(s: Situation) -> str:
    days = list(range(s.day, min(s.day + s.lag, 6) + 1))
    s.fact("out_of_service", days, unit=s.unit)
    s.plant["open"] = True
    how = s.one("has been out of use since", "failed on")
    return s.note(days[-1], f"the {s.unit} {how} {s.named(s.day)} and is not mended; give no end", 0)


@case
def announced(s: Situation) -> str:
    s.plant["announces"] = True
    what = s.one("the store will be shut", f"the {s.unit} will be out of use")
    return s.note(s.day, f"{what} on {s.named(s.day + s.rng.randint(1, 6))}", 0)


@case
def long_closure(s: Situation) -> str:
    s.closed(list(range(s.day, back := s.rng.randint(8, 12))))
    return s.note(
        s.day, f"the store is shut from {s.named(s.day)}, and opens again on {s.named(back)}", min(s.lag, 6 - s.day)
    )


@case
def vague(s: Situation) -> str:
    s.gaps(s.some_days(2), unit=s.unit)
    s.plant["unclear"] = True
    out = f"the {s.unit} was out of use for some of this week; do not say which days"
    others = (
        "the store shut early or for a day this week; do not say when",
        "the tablet's clock was wrong; give no amount",
    )
    return s.note(6, s.one(out, out, out, *others), 0)


@case
def drift(s: Situation) -> str:
    fast = s.rng.choice([-1, 1]) * s.rng.choice([15, 20, 25, 30, 40, 45, 60])
    s.fact("clock_drift", days := s.some_days(s.rng.choice([1, 1, 2])), minutes_fast=fast)
    way = f"{abs(fast)} minutes {'fast' if fast > 0 else 'slow'}"
    return s.note(days[-1], f"the logging tablet's clock was {way} all of {s.span(days)}")


@case
def near_drift(s: Situation) -> str:
    what = s.one("some other clock or timer was", "a delivery or a person was", "the tablet lagged and the crew ran")
    return s.note(
        s.day, f"on {s.named(s.day)} {what} {s.rng.choice([15, 20, 30, 60])} minutes off; the tablet's clock was right"
    )

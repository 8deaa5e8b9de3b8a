"""Drawing a writer's plants and briefs: whole weeks for a published set, or twins for training."""

from collections.abc import Iterator
from datetime import date, timedelta
from random import Random

from corpus.live.kitchens import TAUGHT, UNSEEN, Kitchen, kitchens
from corpus.live.situations import CASES, Plant, Situation

# Weeks in 300
SHARES = {
    **{"quiet": 70, "admission": 30, "failed_rechecked": 30, "typo": 20, "outage": 18, "failed_open": 14},
    **{"still_trading": 14, "short_day": 14, "late_excuse": 12, "part_day_outage": 14, "contradiction": 10},
    **{"second_check": 8, "short_outage": 8, "closed_day": 8, "blank_out": 8, "blank_other": 6, "drift": 6},
    **{"concern": 6, "vague": 4},
}
TWINS = {
    ("typo", "failed_rechecked"): 14,
    ("typo", "second_check"): 3,
    ("typo_note", "failed_note"): 2,
    ("contradiction", "late_excuse"): 4,
    ("contradiction", "failed_open"): 4,
    ("blank_out", "blank_other"): 7,
    ("closed_day", "admission"): 4,
    ("closed_daypart", "admission"): 4,
    ("closed_daypart", "still_trading"): 2,
    ("short_day", "still_trading"): 6,
    ("short_day", "admission"): 4,
    ("outage", "near_outage"): 6,
    ("outage", "open_outage"): 3,
    ("outage_comment", "outage_daypart"): 2,
    ("part_day_outage", "short_outage"): 5,
    ("part_day_outage", "concern"): 5,
    ("outage", "vague"): 3,
    ("long_closure", "announced"): 2,
    ("drift", "near_drift"): 2,
    ("drift", "concern"): 2,
}
VOICES = (
    "ALL CAPS, terse",
    "phone autocorrect or dictation, no punctuation",
    "English as a second language",
    "general manager, plain short sentences",
    "teenage crew, lower case, fewest words",
    "shift lead, abbreviations",
    "line cook in a hurry, slang and typos",
    "chatty, jokey, indirect",
)
SPANISH_VOICES = ("Spanish, informal, few accents", "Spanglish", "Spanish, terse", "Spanglish, jokey")
COMMENTS_A_WEEK = 4
_DAYS_AS = ("weekday", "weekday", "today/yesterday where it fits", "today/yesterday where it fits", "date")


def _setting(file: str, spanish: float, rng: Random) -> tuple[Kitchen, str]:
    in_spanish = rng.random() < spanish
    among = [kitchen for kitchen in kitchens(file).values() if kitchen.country == "US" or not in_spanish]
    return rng.choice(among), rng.choice(SPANISH_VOICES if in_spanish else VOICES)


def _planted(name: str, kitchen: Kitchen, start: date, voice: str, seed: str) -> tuple[Plant, str]:
    situation = Situation(kitchen, start, Random(seed))
    style = f"; days as {situation.one(*_DAYS_AS)}; unit by {situation.one('its name', 'its name', 'a nickname')}"
    truth = CASES[name](situation)
    plant = {"case": name, "kitchen": kitchen.name, "week_start": str(start), "voice": voice} | situation.plant
    return plant, f"[{voice}; {kitchen.name}{style if 'written' in plant else ''}] {truth}"


def twins(name: str, pairs: int, spanish: float) -> Iterator[tuple[Plant, str]]:
    """Two cases in one setting, so that their words differ mainly where their meanings do."""
    rng = Random(name)
    for number in range(pairs):
        (kitchen, voice), start = _setting(TAUGHT, spanish, rng), date(2026, 1, 5) + timedelta(weeks=rng.randrange(100))
        for side, case in enumerate(rng.choices(list(TWINS), list(TWINS.values()))[0]):
            plant, brief = _planted(case, kitchen, start, voice, f"{name}-{number}")
            yield {"id": f"{name}-{number}-{side}"} | plant, brief


def weeks(name: str, count: int, start: date, spanish: float) -> Iterator[tuple[Plant, str]]:
    """Each week has its case, beside comments and sometimes a note that say nothing. `chatter` has their places."""
    rng = Random(name)
    deck = [case for case, share in SHARES.items() for _ in range(share)]
    cases = [deck[(n * len(deck) + rng.randrange(len(deck))) // count] for n in range(count)]
    rng.shuffle(cases)
    for number, case in enumerate(cases):
        kitchen, voice = _setting(UNSEEN, spanish, rng)
        plant, brief = _planted(case, kitchen, start, voice, f"{name}-{number}")
        briefs, plant["chatter"] = [brief], []
        taken = {day for day, *_ in plant.get("rows", []) + plant.get("gaps", [])}
        taken |= {(date.fromisoformat(day) - start).days for fact in plant.get("facts", []) for day in fact["days"]}
        for day in rng.sample([day for day in range(7) if day not in taken], COMMENTS_A_WEEK - ("on" in plant)):
            other = Situation(kitchen, start, rng)
            other.day = day
            briefs.append(CASES["quiet"](other))
            plant["chatter"].append(other.plant["rows"][0])
        if rng.random() < 0.55:
            plant["chatter"].append([day := rng.randrange(7)])
            briefs.append(f"NOTE written {start + timedelta(day):%a %-d %b}: store news that bears on no check")
        yield {"id": f"{name}-{number}"} | plant, " || ".join(briefs)

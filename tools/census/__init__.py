"""An exhaustive check of the rules over three small spaces of weeks: `python -m tools.census`."""

from collections import Counter
from typing import Any

from kit.rules.findings import SIX_FIELDS
from tools.census.broken import BROKEN
from tools.census.obligations import OBLIGATIONS, unmet
from tools.census.plans import plan_census
from tools.census.spaces import SPACES
from tools.census.trial import trial_of

FORMAT_VERSION = 1
_COUNTS = ("caught", "broken_answers", "verdict_only_accepts")


def take_census() -> dict[str, Any]:
    """A broken answer is one that the whole-week grader rejects: its status or one of its six fields is wrong."""
    weeks, violations = Counter[str](), Counter[str]()
    counts = {name: Counter[str]() for name in BROKEN}
    for space, (_, sketches) in SPACES.items():
        for sketch in sketches():
            trial = trial_of(sketch)
            right = trial.result()
            weeks[space] += 1
            violations[space] += bool(unmet(sketch, right))
            for name, damage in BROKEN.items():
                damaged = damage(trial)
                if damaged == trial or (answer := damaged.result()) == right:
                    continue
                counts[name]["caught"] += bool(unmet(sketch, answer))
                if any(answer[field] != right[field] for field in ("status", *SIX_FIELDS)):
                    counts[name]["broken_answers"] += 1
                    counts[name]["verdict_only_accepts"] += answer["verdict"] == right["verdict"]
    return {
        "format_version": FORMAT_VERSION,
        "command": "python -m tools.census",
        "weeks": weeks.total(),
        "violations": violations.total(),
        "spaces": [
            {"name": name, "what": what, "weeks": weeks[name], "violations": violations[name]}
            for name, (what, _) in SPACES.items()
        ],
        "obligations": [obligation.__doc__ for obligation in OBLIGATIONS],
        "broken_rule_sets": [
            {"name": name, "what": BROKEN[name].__doc__, **{key: count[key] for key in _COUNTS}}
            for name, count in counts.items()
        ],
        "plans": list(plan_census()),
        "rule_sets": len(BROKEN),
        "rule_sets_caught": sum(count["caught"] > 0 for count in counts.values()),
        **{key: sum(count[key] for count in counts.values()) for key in _COUNTS[1:]},
    }

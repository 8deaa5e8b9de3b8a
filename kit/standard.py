"""The standard as data: the order of the findings, their reasons, the run length and the refusals."""

from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from kit.errors import InputError
from kit.files import read_yaml, shipped

WORDS = {
    "W-1": "DAYPART-MISSING",
    "W-2": "NOT-RECORDED",
    "W-3": "OUT-OF-WINDOW",
    "W-4": "READING-OUT-OF-RANGE",
    "W-5": "IDENTICAL-RUN",
}
COMPLETE = "COMPLETE"
VERDICTS = (COMPLETE, *WORDS.values())


class Rule(NamedTuple):
    rule: str
    word: str
    when: str
    reason: str


@dataclass(frozen=True)
class Standard:
    name: str
    brand: str
    counting: tuple[tuple[str, str], ...]
    findings: tuple[Rule, ...]
    run_length: int | None
    run_length_by_check: Mapping[str, int | None]
    conventions: tuple[str, ...]
    refusals: Mapping[str, str]
    undecided: tuple[str, ...]
    path: Path

    def run_length_for(self, check: str) -> int | None:
        """None where the run rule is off."""
        return self.run_length_by_check.get(check.upper(), self.run_length)

    def as_markdown(self) -> str:
        own = [f"For {check}: {n or 'no run rule'}." for check, n in self.run_length_by_check.items()]
        sections = {
            "What counts": [f"{rule}. {says}" for rule, says in self.counting],
            "Findings, in order": [f"{r.rule} `{r.word}`. {r.when} {r.reason}" for r in self.findings]
            + [f"The verdict is the first finding matched, or `{COMPLETE}`."],
            "Run lengths": own,
            "Conventions": self.conventions,
            "Refusals": tuple(self.refusals.values()),
            "Left undecided": self.undecided,
        }
        body = (f"## {title}\n\n" + "".join(f"- {x}\n" for x in lines) for title, lines in sections.items() if lines)
        return "\n".join([f"# {self.name}, {self.brand}\n", *body])


@cache
def _shipped_standard() -> Standard:
    return _read(shipped("data/standard.yml"))


def load_standard(path: str | Path | None = None) -> Standard:
    """The shipped standard, or a brand's own. Keys that a brand's file leaves out keep their shipped values."""
    return _shipped_standard() if path is None else _read(Path(path))


def _read(path: Path) -> Standard:
    data, given = read_yaml(shipped("data/standard.yml")), read_yaml(path)
    if not isinstance(given, dict):
        raise InputError("no keys", "a standard, such as `run_length: 5`", str(path))
    given = {key.lower(): value for key, value in given.items()}
    for key in sorted(given.keys() - data.keys()):
        raise InputError(f"the key {key!r}", " or ".join(get_close_matches(key, data, 1) or data), str(path))
    try:
        return _build(data | given, path)
    except (KeyError, TypeError, AttributeError) as error:
        found = f"an item without {error}" if isinstance(error, KeyError) else "a value of the wrong shape"
        raise InputError(found, "the layout that `kit standard --yaml` prints", str(path)) from None


def _build(data: dict[str, Any], path: Path) -> Standard:
    def length(key: str, text: str) -> int | None:
        if text.casefold() in ("off", "none", "no", "false", "null"):
            return None
        if text.isdecimal() and len(text) < 6 and int(text) > 1:
            return int(text)
        raise InputError(f"{key}: {text}", "a whole number from 2 up, or off", str(path))

    run_length = length("run_length", data["run_length"])
    findings = tuple(
        Rule(f["rule"], f["word"], f["when"].replace("{run_length}", str(run_length or "(off)")), f["reason"])
        for f in data["findings"]
    )
    if sorted(f[:2] for f in findings) != sorted(WORDS.items()) or data["complete"] != COMPLETE:
        expected = ", ".join(f"{rule} {word}" for rule, word in WORDS.items())
        raise InputError("other rules or verdict words", f"each once, in any order: {expected}", str(path))
    lists = data["conventions"], data["undecided"]
    texts = [data["name"], data["brand"], *(text for each in lists for text in each)]
    if not all(isinstance(each, list) for each in lists) or not all(isinstance(text, str) for text in texts):
        raise TypeError
    return Standard(
        name=data["name"],
        brand=data["brand"],
        counting=tuple((r["rule"], r["says"]) for r in data["counting"]),
        findings=findings,
        run_length=run_length,
        run_length_by_check={c.upper(): length(c, n) for c, n in (data["run_length_by_check"] or {}).items()},
        conventions=tuple(data["conventions"]),
        refusals={r["id"]: r["says"] for r in data["refusals"]},
        undecided=tuple(data["undecided"]),
        path=path,
    )

"""The standard as data: the order of the findings, their reasons, the run length and the refusals."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    GetPydanticSchema,
    ValidationError,
    model_validator,
)

from kit.base.errors import InputError
from kit.base.files import shipped
from kit.base.validation import checked, mistake
from kit.base.yaml_text import read_yaml

WORDS = {
    "W-1": "DAYPART-MISSING",
    "W-2": "NOT-RECORDED",
    "W-3": "OUT-OF-WINDOW",
    "W-4": "READING-OUT-OF-RANGE",
    "W-5": "IDENTICAL-RUN",
}
COMPLETE = "COMPLETE"
VERDICTS = (COMPLETE, *WORDS.values())


_LAYOUT = "the layout that `kit standard --yaml` prints"


def read_run_length(text: str) -> int | None:
    """None where the run rule is off."""
    if text.casefold() in ("off", "none", "no", "false", "null"):
        return None
    if text.isdecimal() and len(text) < 6 and int(text) > 1:
        return int(text)
    raise mistake(repr(text[:20]), "a whole number from 2 up, or off")


class _Part(BaseModel):
    """A part of the file, whose faults of shape are named in plain words."""

    model_config = ConfigDict(frozen=True)

    @model_validator(mode="wrap")
    @classmethod
    def _in_plain_words(cls, data: Any, validate: Callable[[Any], Self]) -> Self:
        try:
            return validate(data)
        except ValidationError as error:
            first = error.errors()[0]
            if first["type"] == "mistake":
                raise
            if first["type"] == "missing":
                raise mistake(f"an item without {first['loc'][-1]!r}", _LAYOUT) from None
            raise mistake("a value of the wrong shape", _LAYOUT, *first["loc"]) from None


class CountingRule(_Part):
    rule: str
    says: str


class Rule(_Part):
    rule: str
    word: str
    when: str
    reason: str


class Refusal(_Part):
    id: str
    says: str


_RunLength = Annotated[int | None, GetPydanticSchema(lambda _, schema: schema(str)), AfterValidator(read_run_length)]


class Standard(_Part):
    name: str
    brand: str
    complete: str
    run_length: _RunLength
    run_length_by_check: Annotated[
        dict[Annotated[str, AfterValidator(str.upper)], _RunLength], BeforeValidator(lambda given: given or {})
    ]
    counting: tuple[CountingRule, ...]
    findings: tuple[Rule, ...]
    conventions: tuple[str, ...]
    refusals: tuple[Refusal, ...]
    undecided: tuple[str, ...]
    path: Path

    @model_validator(mode="after")
    def _has_the_fixed_words(self) -> Self:
        if sorted((f.rule, f.word) for f in self.findings) != sorted(WORDS.items()) or self.complete != COMPLETE:
            expected = ", ".join(f"{rule} {word}" for rule, word in WORDS.items())
            raise mistake("other rules or verdict words", f"each once, in any order: {expected}")
        return self

    def run_length_for(self, check: str) -> int | None:
        """None where the run rule is off."""
        return self.run_length_by_check.get(check.upper(), self.run_length)

    def when(self, rule: Rule) -> str:
        return rule.when.replace("{run_length}", str(self.run_length or "(off)"))

    def as_markdown(self) -> str:
        own = [f"For {check}: {n or 'no run rule'}." for check, n in self.run_length_by_check.items()]
        sections = {
            "What counts": [f"{r.rule}. {r.says}" for r in self.counting],
            "Findings, in order": [f"{r.rule} `{r.word}`. {self.when(r)} {r.reason}" for r in self.findings]
            + [f"The verdict is the first finding matched, or `{COMPLETE}`."],
            "Run lengths": own,
            "Conventions": self.conventions,
            "Refusals": [refusal.says for refusal in self.refusals],
            "Left undecided": self.undecided,
        }
        body = (f"## {title}\n\n" + "".join(f"- {x}\n" for x in lines) for title, lines in sections.items() if lines)
        return "\n".join([f"# {self.name}, {self.brand}\n", *body])


def load_standard(path: str | Path | None = None) -> Standard:
    """The shipped standard, or a brand's own. Keys that a brand's file leaves out keep their shipped values."""
    return _shipped_standard() if path is None else _read(Path(path))


@cache
def _shipped_standard() -> Standard:
    return _read(shipped("data/standard.yml"))


def _read(path: Path) -> Standard:
    usual, given = read_yaml(shipped("data/standard.yml")), read_yaml(path)
    if not isinstance(given, dict):
        raise InputError("no keys", "a standard, such as `run_length: 5`", str(path))
    given = {key.lower(): value for key, value in given.items()}
    for key in sorted(given.keys() - usual.keys()):
        raise InputError(f"the key {key!r}", " or ".join(get_close_matches(key, usual, 1) or usual), str(path))
    return checked(Standard, usual | given | {"path": path}, str(path))

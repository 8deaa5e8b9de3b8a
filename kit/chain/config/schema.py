"""The keys of chain.yml, and what makes a value a mistake. Fields are read in the order in which they stand here."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, PlainValidator, ValidationInfo, field_validator, model_validator

from kit.base.names import Names, loose
from kit.base.readings import YES, YES_NO
from kit.base.scales import convert
from kit.base.validation import mistake
from kit.chain.config.exports import ExportSettings
from kit.chain.config.values import (
    Bound,
    CheckName,
    Closed,
    Day,
    Declared,
    Flag,
    Hours,
    Listed,
    Named,
    PatternName,
    Section,
    Weekdays,
    Words,
    Zone,
    as_mapping,
    as_words,
    read_with,
)
from kit.rules.standard import read_run_length

FORMAT = 1


def _scale(text: str, _: Declared) -> str:
    return YES_NO if loose(text) in ("yes no", "yesno", "y n", "boolean", "pass fail") else text


class Aliased(Section):
    aliases: Listed[Words] = ()


def names_of(declared: Mapping[str, Aliased], more: Iterable[tuple[str, str]] = ()) -> Names:
    """`more` are spellings that give way to any name or alias."""
    taken = {loose(name): name for name in declared}
    aliases = []
    for name, section in declared.items():
        for number, alias in enumerate(section.aliases):
            if (owner := taken.setdefault(loose(alias), name)) != name:
                raise mistake(f"{alias!r}, which also names {owner}", "one meaning", name, "aliases", number)
            aliases.append((alias, name))
    return Names(declared, [*aliases, *(each for each in more if loose(each[0]) not in taken)])


class Bounded(Section):
    low: Bound | None = None
    high: Bound | None = None

    @model_validator(mode="after")
    def _low_first(self) -> Self:
        if self.low is not None and self.high is not None and self.low > self.high:
            raise mistake(f"{self.low}, above the high of {self.high}", "a low that is not above the high", "low")
        return self


class CheckSection(Bounded, Aliased):
    scale: Annotated[str, read_with(_scale)] = ""
    expect: Flag = True
    each_unit: Flag = False
    possible: Listed[Bound] = ()
    run_length: Annotated[int | None, read_with(lambda text, _: read_run_length(text))] = None

    @model_validator(mode="after")
    def _keys_suit_the_scale(self) -> Self:
        if self.possible and (len(self.possible) != 2 or self.possible[0] >= self.possible[1]):
            raise mistake(
                "something else", "the lowest and the highest that can be measured, such as [-90, 40]", "possible"
            )
        for key in ("low", "high", "possible") if self.scale == YES_NO else ("expect",):
            if key in self.model_fields_set:
                raise mistake("a key that this scale does not take", f"`expect` with {YES_NO}, limits otherwise", key)
        return self


class BulletinSection(Bounded):
    name: Words
    check: CheckName
    effective: Day
    scale: Words = ""


class DaypartSection(Aliased):
    window: Hours
    checks: Listed[CheckName]
    days: Listed[Weekdays] = ()
    other_hours: Annotated[dict[Weekdays, Hours], BeforeValidator(as_mapping)] = Field({}, alias="except")

    @field_validator("checks")
    @classmethod
    def _some(cls, checks: tuple[str, ...]) -> tuple[str, ...]:
        if not checks:
            raise mistake("no check", "at least one")
        return tuple(dict.fromkeys(checks))


class UnitSection(Aliased):
    serves: Listed[CheckName]
    description: Words = ""


class PatternSection(Section):
    dayparts: Named[DaypartSection]
    units: Named[UnitSection] = {}

    @field_validator("dayparts", "units")
    @classmethod
    def _one_meaning_to_a_name(cls, declared: dict[str, Aliased], info: ValidationInfo) -> dict[str, Aliased]:
        if not declared and info.field_name == "dayparts":
            raise mistake("no daypart", "at least one")
        names_of(declared)
        return declared


class ChangeSection(Section):
    since: Day = Field(alias="from")
    pattern: PatternName | None = None
    closed: Listed[Closed] | None = None


class StoreSection(Aliased):
    pattern: PatternName | None = None
    area: Words = ""
    timezone: Zone | None = None
    closed: Listed[Closed] = ()
    opens: Day = date.min
    closes: Day | None = None
    changes: Listed[ChangeSection] = ()


def _table_or_stores(value: Any) -> str | dict[str, Any]:
    """Each store is read later, once for all that are declared alike."""
    return as_words(value) if isinstance(value, str) else as_mapping(value)


class ChainFile(Section):
    format: Words = str(FORMAT)
    exports: ExportSettings = Field(default_factory=ExportSettings)
    checks: Named[CheckSection]
    patterns: Named[PatternSection]
    stores: Annotated[str | dict[str, Any], PlainValidator(_table_or_stores)]
    timezone: Zone | None = None
    brand: Words = ""
    week_starts: Weekdays = (0,)
    bulletins: Listed[BulletinSection] = ()
    waive_part_days: Flag = False
    confirm_excuses: Flag = False
    standard: Words = ""
    vocabulary: Words = ""
    facts: Words = ""
    answers: Words = "answers.jsonl"

    @model_validator(mode="before")
    @classmethod
    def _of_this_format(cls, data: Any) -> Any:
        """Before anything else, since a newer format has keys that this one lacks."""
        if (version := as_words(as_mapping(data).get("format"))) not in ("", str(FORMAT)):
            expected = f"format {FORMAT}; a newer one needs a newer storeweek"
            raise mistake(f"format {version[:20]}", expected, "format")
        return data

    @field_validator("exports", "checks", "patterns")
    @classmethod
    def _declare(cls, value: Any, info: ValidationInfo) -> Any:
        declared = info.context
        assert isinstance(declared, Declared)
        if info.field_name == "exports":
            declared.date_order = value.date_order
        elif info.field_name == "checks":
            declared.checks = names_of(value)
        else:
            declared.patterns = Names(value)
        return value

    @model_validator(mode="after")
    def _bulletins_change_a_limit(self) -> Self:
        seen = set()
        for number, bulletin in enumerate(self.bulletins):
            own, at = self.checks[bulletin.check].scale, ("bulletins", number)
            scale = bulletin.scale or own
            if (bulletin.low is None and bulletin.high is None) or scale == YES_NO:
                raise mistake("no limit that can change", "a low or a high, for a check with a numeric scale", *at)
            if convert(YES, scale, own) is None:
                raise mistake(repr(scale), f"a scale that converts to {own}", *at, "scale")
            if (bulletin.name, bulletin.check) in seen:
                raise mistake(f"{bulletin.name} again for {bulletin.check}", "a name of its own", *at)
            seen.add((bulletin.name, bulletin.check))
        return self

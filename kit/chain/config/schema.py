"""The keys of chain.yml, and what makes a value a mistake. Fields are read in the order in which they stand here."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    ValidationInfo,
    field_validator,
    model_validator,
)

from kit.base.names import Names, loose, nearest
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
    Minutes,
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


def _not_zero(minutes: int) -> int:
    if not minutes:
        raise mistake("0", "at least a minute")
    return minutes


Wait = Annotated[Minutes, AfterValidator(_not_zero)]


class AfterSection(Section):
    check: Words
    within: Wait


class CheckSection(Bounded, Aliased):
    description: Words = ""
    scale: Annotated[str, read_with(_scale)] = ""
    expect: Flag = True
    each_unit: Flag = False
    possible: Listed[Bound] = ()
    as_needed: Flag = False
    recheck_within: Wait | None = None
    after: AfterSection | None = None
    run_length: Annotated[int | None, read_with(lambda text, _: read_run_length(text))] = None

    @model_validator(mode="after")
    def _keys_suit_the_scale(self) -> Self:
        if self.possible and (len(self.possible) != 2 or self.possible[0] >= self.possible[1]):
            raise mistake(
                "something else", "the lowest and the highest that can be measured, such as [-90, 40]", "possible"
            )
        if self.after and self.as_needed:
            raise mistake("`as_needed` beside `after`", "one of them; `after` already needs no slot", "as_needed")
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
    grace: Minutes | None = None
    days: Listed[Weekdays] = ()
    other_hours: Annotated[dict[Weekdays, Hours], BeforeValidator(as_mapping)] = Field({}, alias="except")

    @field_validator("checks")
    @classmethod
    def _some(cls, checks: tuple[str, ...]) -> tuple[str, ...]:
        if not checks:
            raise mistake("no check", "at least one")
        return tuple(dict.fromkeys(checks))


class LimitsSection(Bounded):
    scale: Words = ""


class IntervalSection(Section):
    check: CheckName
    hours: Hours
    every: Wait


class UnitSection(LimitsSection, Aliased):
    serves: Listed[CheckName]
    description: Words = ""


class PatternSection(Section):
    dayparts: Named[DaypartSection]
    units: Named[UnitSection] = {}
    intervals: Listed[IntervalSection] = ()
    limits: Annotated[dict[CheckName, LimitsSection], BeforeValidator(as_mapping)] = {}

    @field_validator("dayparts", "units")
    @classmethod
    def _one_meaning_to_a_name(cls, declared: dict[str, Aliased], info: ValidationInfo) -> dict[str, Aliased]:
        if not declared and info.field_name == "dayparts":
            raise mistake("no daypart", "at least one")
        names_of(declared)
        return declared

    def own_limits(self) -> Iterator[tuple[str, str, LimitsSection]]:
        """By check and unit: the pattern's, which have no unit, and then its units'."""
        yield from ((check, "", limits) for check, limits in self.limits.items())
        for code, unit in self.units.items():
            yield from ((check, code, unit) for check in unit.serves if (unit.low, unit.high) != (None, None))


class ChangeSection(Section):
    since: Day = Field(alias="from")
    pattern: PatternName | None = None
    closed: Listed[Closed] | None = None


class StoreSection(Aliased):
    name: Words = ""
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
    grace: Minutes = 0
    every_reading: Flag = False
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
    def _steps_follow_a_start(self) -> Self:
        names = names_of(self.checks)
        for name, check in self.checks.items():
            path, at = [name], ("checks", name, "after", "check")
            if check.after and names.find(check.after.check) is None:
                raise mistake(repr(check.after.check[:60]), nearest(check.after.check, self.checks), *at)
            while (step := self.checks[path[-1]].after) and (start := names.find(step.check)):
                if start in path:
                    raise mistake(f"a circle: {' after '.join([*path, start])}", "a check that follows none", *at)
                path.append(start)
        return self

    @model_validator(mode="after")
    def _patterns_suit_their_checks(self) -> Self:
        for name, pattern in self.patterns.items():
            slotted: list[tuple[str, tuple[str | int, ...]]] = [
                (check, ("dayparts", daypart, "checks"))
                for daypart, part in pattern.dayparts.items()
                for check in part.checks
            ]
            slotted += [(each.check, ("intervals", n, "check")) for n, each in enumerate(pattern.intervals)]
            for check, at in slotted:
                if self.checks[check].as_needed or self.checks[check].after:
                    raise mistake(
                        f"{check}, which is `as_needed` or `after` another", "one with slots", "patterns", name, *at
                    )
            for check, unit, limits in pattern.own_limits():
                self._require_fitting(
                    limits, self.checks[check], "patterns", name, *(("units", unit) if unit else ("limits", check))
                )
        return self

    @staticmethod
    def _require_fitting(limits: LimitsSection, check: CheckSection, *at: str) -> None:
        if check.scale == YES_NO:
            raise mistake(f"limits for a {YES_NO} check", "them for a numeric one", *at)
        if convert(YES, limits.scale or check.scale, check.scale) is None:
            raise mistake(repr(limits.scale), f"a scale that converts to {check.scale}", *at, "scale")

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

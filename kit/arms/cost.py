"""Tokens times a dated rate card, in exact decimals."""

from collections.abc import Mapping
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from kit.arms.dialect import undated
from kit.base.errors import InputError
from kit.base.files import own_or_shipped
from kit.base.json_text import Row
from kit.base.validation import Strict, Text, checked
from kit.base.yaml_text import read_yaml

Dollars = Annotated[Decimal, Field(ge=0, le=10**6, allow_inf_nan=False)]
PeakHours = Annotated[str, Field(pattern=r"^\d\d:\d\d-\d\d:\d\d$")]


class Price(Strict):
    """Dollars for a million tokens."""

    input: Dollars
    cached_input: Dollars
    output: Dollars

    def cost(self, uncached: int, cached: int, output: int) -> Decimal:
        return (uncached * self.input + cached * self.cached_input + output * self.output).scaleb(-6)

    def cost_of(self, usage: Mapping[str, Any] | None) -> Decimal | None:
        """None where the usage is not known. `input_tokens` includes the cached ones."""
        if not usage or usage.get("input_tokens") is None or usage.get("output_tokens") is None:
            return None
        cached = usage.get("cached_tokens") or 0
        return self.cost(usage["input_tokens"] - cached, cached, usage["output_tokens"])


class Rate(Price):
    """A row of the rate card. Its own prices are the peak ones."""

    model: Text
    provider: str = ""
    off_peak: Price | None = None
    peak_hours: tuple[PeakHours, ...] = ()
    source: Text
    source_kind: str = ""
    read_on: date
    remark: str = ""

    def at(self, utc: datetime) -> Price:
        now = f"{utc:%H:%M}"
        spans = (hours.split("-") for hours in self.peak_hours)
        peak = any(start <= now < end if start < end else not end <= now < start for start, end in spans)
        return self.off_peak if self.off_peak and self.peak_hours and not (peak and utc.weekday() < 5) else self


def load_rates(workspace: str | Path = ".") -> dict[str, Rate]:
    path = own_or_shipped("data/rates.yml", Path(workspace))
    rows = read_yaml(path) or []
    if not isinstance(rows, list):
        raise InputError("no list", "one row for each model", str(path))
    rates = [checked(Rate, row, str(path)) for row in rows]
    if len({rate.model for rate in rates}) < len(rates):
        raise InputError("a model with two rows", "one row for each model", str(path))
    return {rate.model: rate for rate in rates}


def rate_for(model: str, workspace: Path) -> Rate | None:
    """A dated snapshot has its model's price. No other likeness of name counts."""
    rates = load_rates(workspace)
    return rates.get(model) or rates.get(undated(model))


def read_usage(usage: Any) -> Row:
    """Providers' counts in one shape, in which `input_tokens` includes `cached_tokens`."""

    def count(*path: str) -> int | None:
        value = usage
        for name in path:
            value = value.get(name) if isinstance(value, dict) else None
        return value if type(value) is int and value >= 0 else None

    cached = count("prompt_tokens_details", "cached_tokens") or count("prompt_cache_hit_tokens") or 0
    given, output = count("prompt_tokens"), count("completion_tokens")
    if given is None and (fresh := count("input_tokens")) is not None:  # Anthropic leaves the cache out of its count
        read = count("cache_read_input_tokens") or 0
        given, output = fresh + read + (count("cache_creation_input_tokens") or 0), count("output_tokens")
        cached = read or count("cached_tokens") or 0
    if not given or output is None:
        return {"input_tokens": None, "cached_tokens": None, "output_tokens": None}
    output = max(output, (count("total_tokens") or 0) - given)  # some count billed reasoning only in the total
    return {"input_tokens": given, "cached_tokens": min(cached, given), "output_tokens": output}


def dollars(amount: Decimal | None) -> str:
    return "unknown" if amount is None else f"${amount:.6f}"

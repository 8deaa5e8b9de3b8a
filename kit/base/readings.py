"""A reading as it was typed, made an exact number in its check's scale."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from kit.base.errors import InputError
from kit.base.names import loose, tidy
from kit.base.scales import Number, convert

YES_NO = "yes/no"
DECIMAL_MARKS = {"point": ".", "comma": ","}
SET_DECIMAL = "`decimal: point` or `decimal: comma` under `exports` in chain.yml"

NOTHING = re.compile(r"-*|#?n[/.]?a\.?|null|nan|none|\\n", re.IGNORECASE)
_READING = re.compile(r"([-+]?) ?([\d.,]{1,40}(?:[ '’]\d{3}(?:[.,]\d+)?)?)(e[-+]?\d\d?)? ?(\D.{0,20})?", re.IGNORECASE)
# The sign is Â° in a file that was once opened in the wrong encoding, and * or ' where a keypad lacks it.
_DEGREES = re.compile(r"^(?:Â?[°º˚]|[*'](?=[cf]$)|deg(?:rees?)?\.?)\s*", re.IGNORECASE)
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = re.compile(r"([1-9]\d{0,2}([., '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_PLAIN = re.compile(r"\d+[.,]?\d*|[.,]\d+")


class YesOrNo(Decimal):
    """Compared as 1 or 0, and shown as a word."""

    def __format__(self, *_: Any) -> str:
        return "yes" if self else "no"


YES, NO = YesOrNo(1), YesOrNo(0)
_WORDS = {
    **dict.fromkeys(("yes", "y", "true", "1", "1 0", "pass", "passed", "ok", "done", "✓", "✔"), YES),
    **dict.fromkeys(("no", "n", "false", "0", "0 0", "fail", "failed", "not done", "✗", "✘"), NO),
}


def is_blank(text: str) -> bool:
    return NOTHING.fullmatch(tidy(text)) is not None


def yes_or_no(text: str) -> YesOrNo | None:
    return None if tidy(text).startswith("-") else _WORDS.get(loose(text) or text.strip())


def where_no_is_expected(text: str) -> str:
    """To "Any pests?", a pass is no. A tick could be either."""
    if text.strip() in "✓✔✗✘" and text.strip():
        raise InputError(f"the reading {text!r}, which may be the answer or a verdict on it", "yes or no")
    return {"pass": "no", "passed": "no", "ok": "no", "fail": "yes", "failed": "yes"}.get(loose(text), text)


def decimal_mark_of(texts: Iterable[str], likely: str | None) -> str | None:
    """The mark that a file's own readings prove, such as by 35,5. It is `likely` if they show none."""
    proved = set()
    for text in texts:
        found = _READING.fullmatch(tidy(text))
        if found and _PLAIN.fullmatch(found[2]) and not _EITHER_WAY.fullmatch(found[2]):
            proved |= set(found[2]) & {".", ","}
    return likely if not proved else proved.pop() if len(proved) == 1 else None


def read_reading(text: str, scale: str, mark: str | None = None, given_scale: str = "") -> tuple[Number, ...]:
    """What the text can mean: nothing where it is blank, and two numbers where 1,200 is not settled.

    `mark` is the decimal mark, or "" where a point is usual but nothing shows it. `given_scale` is from another cell.
    """
    if is_blank(text):
        return ()
    if scale == YES_NO:
        if (word := yes_or_no(text)) is None:
            raise InputError(f"the reading {text[:40]!r}", "yes or no")
        return (word,)
    found = _READING.fullmatch(tidy(text).lstrip("'"))
    numbers = _numbers(found[2], mark) if found else []
    if not found or not numbers:
        raise InputError(f"the reading {text[:40]!r}", "a number such as 38.5")
    written = _DEGREES.sub("", (found[4] or "").strip(" ()."))
    written = written or _DEGREES.sub("", tidy(given_scale)) or scale
    values = [convert(Decimal(f"{found[1]}{number}{found[3] or ''}"), written, scale) for number in numbers]
    if None in values:
        raise InputError(f"the reading {tidy(f'{text} {given_scale}')[:40]!r}", f"a number in {scale or 'no scale'}")
    return tuple(value for value in values if value is not None)


def _numbers(digits: str, mark: str | None) -> list[str]:
    decimal = digits.replace(",", ".")
    if _EITHER_WAY.fullmatch(digits):
        thousands = decimal.replace(".", "")
        if mark:
            return [decimal if mark in digits else thousands]
        return [decimal] if mark == "" and "." in digits else [thousands, decimal]
    if grouped := _GROUPED.fullmatch(digits):
        return [f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or ''}"]
    return [decimal] if _PLAIN.fullmatch(digits) else []

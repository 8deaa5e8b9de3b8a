"""What a log's heading says beside its role: a scale, a zone, or the unit whose readings stand under it."""

import re
import unicodedata
from datetime import UTC, timedelta, timezone, tzinfo

from kit.base.names import tidy
from kit.base.scales import scale_named

_SCALE = re.compile(
    r"(?:[(\[ _,/]+|(?=°))(?:in )?(?:deg(?:rees?)?[. _]*|° ?)?([cf]|celsius|centigrade|fahrenheit)[)\]]?$",
    re.IGNORECASE,
)
_SIGNED = re.compile(r"° ?([cf])\b|\b(celsius|centigrade|fahrenheit|ppm)\b", re.IGNORECASE)
_ZONE = re.compile(r"[(\[ _,]+(?:utc|gmt) ?(?:([-+−])(\d\d?)(?::?(\d\d))?)?[)\]]?(?![a-z])", re.IGNORECASE)
_ASIDE = re.compile(r"\s*[(\[][^()\[\]]*[)\]]\s*$")
_OF_A_READING = re.compile(
    r"^(?:temp\w*|reading)\b[\s:-]*(?:of )?(?:the )?|[\s:_-]+(?:temp\w*|readings?|ppm|value)\W*$", re.IGNORECASE
)
_AGAIN = re.compile(r"^re-?(?:check|take|temp|test)\b[\s:-]*|[\s:_-]+re-?(?:check|take|temp|test)\b", re.IGNORECASE)
COMMENT = re.compile(
    r"\b(?:(?:comment|note|remark|observation)s?|corrective actions?(?: taken)?|actions? taken"
    r"|anything (?:else(?: to (?:add|report))?|to (?:add|report)))\b"
)


def _plain(heading: str) -> str:
    """With one spelling of the degree sign, and TempC as Temp C."""
    signed = unicodedata.normalize("NFKC", re.sub("[º˚]", "°", tidy(heading)))
    return re.sub(r"(?<=[a-z])(?=(?:Deg)?[CF]$)", " ", signed)


def scale_in(heading: str) -> str:
    """Nothing where it names none, or two, as "°F/°C" does."""
    plain = _plain(heading)
    named = {scale_named("".join(found)) for found in _SIGNED.findall(plain)}
    if last := _SCALE.search(plain):
        either = re.search(r"\b[cf] ?(?:/|or) ?°? ?[cf][)\]]?$", plain, re.IGNORECASE)
        named |= {"degC", "degF"} if either else {scale_named(last[1])}
    return named.pop() if len(named) == 1 else ""


def zone_in(heading: str) -> tzinfo | None:
    """Of "Time (UTC)" or "Date Time, GMT-04:00"."""
    if not (found := _ZONE.search(f" {heading}")):
        return UTC if heading == "_submission_time" else None  # Kobo does not label it
    offset = timedelta(hours=int(found[2] or 0), minutes=int(found[3] or 0))
    return timezone(offset if found[1] == "+" else -offset) if offset < timedelta(hours=15) else None


def bare_forms(heading: str) -> list[str]:
    """The heading as it is, and then with less and less: without its remarks in brackets, its zone and its scale."""
    forms = [_plain(heading)]
    for pattern in (_ASIDE, _ZONE, _SCALE, re.compile(r"[ _]local$", re.IGNORECASE), _ASIDE):
        forms.append(pattern.sub("", forms[-1]).strip(" ,:"))
    return list(dict.fromkeys(filter(None, forms)))


def possible_names(heading: str) -> list[str]:
    """What a column of readings may be named for: "Cold rail temp (°F)", or a form's "Temperatures [Cold rail]"."""
    forms = bare_forms(heading)
    forms += [form for inner in re.findall(r"\[([^\[\]]+)\]", heading) for form in bare_forms(inner)]
    forms += [_AGAIN.sub("", form) for form in forms]
    return list(dict.fromkeys([*forms, *(_OF_A_READING.sub("", form) for form in forms)]))

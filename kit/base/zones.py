"""Time zones as a column of a log names them."""

import re
from contextlib import suppress
from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from kit.base.errors import InputError

_NAMED = re.compile(r"(.*) \[([^\[\]]*)\]")
_OFFSET = re.compile(r"\(?(?:utc|gmt|z)? ?(?:([-+])(\d\d?)(?::?(\d\d))?)?")
_AMERICAN = {"eastern": "New_York", "central": "Chicago", "mountain": "Denver", "pacific": "Los_Angeles"}


def without_zone(text: str) -> tuple[str, str]:
    """Of "2026-06-01 08:10 [America/New_York]", the time and the zone's name."""
    found = _NAMED.fullmatch(text) if text.endswith("]") else None
    return (found[1], found[2]) if found else (text, "")


def read_zone(name: str, wall: datetime, own: tzinfo) -> tzinfo:
    """`own` is the store's, which an abbreviation such as CDT may name."""
    plain = name.casefold()
    if plain in ("local", (wall.replace(tzinfo=own).tzname() or "").casefold()):
        return own
    if (found := _OFFSET.fullmatch(plain)) and int(found[2] or 0) < 15:
        offset = timedelta(hours=int(found[2] or 0), minutes=int(found[3] or 0))
        return timezone(-offset if found[1] == "-" else offset)
    for word, city in _AMERICAN.items():
        if re.fullmatch(rf"(?:\(.*\) )?{word}(?: standard| daylight)?(?: time)?(?: \(us.*\))?|{word[0]}[sd]?t", plain):
            return ZoneInfo(f"America/{city}")
    with suppress(ValueError, KeyError, OSError):
        return ZoneInfo(name)
    raise InputError(f"the zone {name[:60]!r}", "one such as America/Chicago, or `zone: none` under `exports.columns`")

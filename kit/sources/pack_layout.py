"""A pack's text, cut into its header and seven blocks of numbered lines."""

import re
from typing import NamedTuple

from kit.errors import InputError

SCHEDULE, UNITS, RANGES = "DECLARED DAYPART SCHEDULE", "STORE UNIT REGISTER", "DECLARED ACCEPTABLE RANGES"
SLOTS, LOG, REPORT = "REQUIRED SLOTS FOR THIS WEEK", "RECORDED CHECK LOG", "STORE COMPLETION REPORT"
NOTES = "STORE, AREA, EQUIPMENT AND TERMINAL NOTES"
HEADER = "header"
BLOCKS = (SCHEDULE, UNITS, RANGES, SLOTS, LOG, REPORT, NOTES)

# What a word processor makes of hyphens and spaces. Notes keep their own characters.
_PLAIN = str.maketrans(
    {**dict.fromkeys("‐‑‒–—−", "-"), **dict.fromkeys("\xa0\u202f\u2009", " "), "\ufeff": "", "\u200b": ""}
)
_TITLE = re.compile(r"\s*-{1,2}\s+(\w.*)")
_RULED = re.compile(r"[-=_\s\x1a]*")


class Line(NamedTuple):
    number: int
    text: str

    def error(self, found: str, expected: str) -> InputError:
        return InputError(found, expected, line=self.number)


def _plain(text: str) -> str:
    return text if text.isascii() else text.translate(_PLAIN)


def header_field(text: str, name: str) -> Line | None:
    """A header line's value, found without reading the rest, so that a broken pack can still be named."""
    for number, line in enumerate(text.split("\n", 60)[:60], 1):
        if line.startswith("--") and _TITLE.match(line):
            break
        if found := re.fullmatch(rf"\s*{name}(?::\s*|\s+)(\S.*)", _plain(line), re.IGNORECASE):
            value = Line(number, found[1].strip())
            # A remark above the header may begin with the same word.
            if line.lstrip().startswith(name) or not re.search(rf"^\s*{name}[:\s]", text[:4000], re.MULTILINE):
                return value
    return None


def split_blocks(text: str) -> dict[str, list[Line]]:
    blocks: dict[str, list[Line]] = {HEADER: []}
    current = HEADER
    for number, raw in enumerate(text.split("\n"), 1):
        line = _plain(raw).rstrip()
        if _RULED.fullmatch(line):
            continue
        if title := _TITLE.match(line):
            words = " ".join(title[1].upper().split())
            name = next((block for block in BLOCKS if words.startswith(block)), None)
            if name in blocks:
                raise InputError(f"a second {name} block", "each block once, and one pack to a file", line=number)
            if name:
                blocks[current := name] = []
                continue
            if current not in (HEADER, NOTES):
                raise InputError(
                    f"the block {title[1].strip(' -')[:60]!r}", f"one of: {'; '.join(BLOCKS)}", line=number
                )
        blocks[current].append(Line(number, raw.strip() if current == NOTES else line))
    if missing := [block for block in BLOCKS if block not in blocks]:
        found = "none of a pack's blocks" if len(missing) == len(BLOCKS) else f"no {missing[0]} block"
        raise InputError(found, f"a line that starts '-- {missing[0]}'", line=text.rstrip().count("\n") + 1)
    return blocks

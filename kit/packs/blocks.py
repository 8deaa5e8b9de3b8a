"""A pack's text, cut into its header and seven blocks of numbered lines."""

import re
from typing import NamedTuple
from unicodedata import normalize

from kit.base.errors import InputError

SCHEDULE, UNITS, RANGES = "DECLARED DAYPART SCHEDULE", "STORE UNIT REGISTER", "DECLARED ACCEPTABLE RANGES"
SLOTS, LOG, REPORT = "REQUIRED SLOTS FOR THIS WEEK", "RECORDED CHECK LOG", "STORE COMPLETION REPORT"
NOTES = "STORE, AREA, EQUIPMENT AND TERMINAL NOTES"
HEADER = "header"
BLOCKS = (SCHEDULE, UNITS, RANGES, SLOTS, LOG, REPORT, NOTES)
MAX_HEADER_LINES = 200
MAX_LINES = dict.fromkeys(BLOCKS, 500) | {SLOTS: 10_000, LOG: 10_000, NOTES: 2_000}

# What a word processor makes of spaces and hyphens. Notes keep their own dashes.
_SPACES = str.maketrans({**dict.fromkeys("\xa0\u202f\u2009", " "), "\ufeff": "", "\u200b": ""})
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
_TITLE = re.compile(r"\s*-{1,2}\s+(\w.*)")
_RULED = re.compile(r"[-=_\s\x1a]*")


class Line(NamedTuple):
    number: int
    text: str

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    def error(self, found: str, expected: str) -> InputError:
        return InputError(found, expected, line=self.number)


def _as_typed(text: str) -> str:
    return text if text.isascii() else normalize("NFC", text.translate(_SPACES))


def plain(text: str) -> str:
    """With a word processor's spaces, dashes and accents undone."""
    return text if text.isascii() else _as_typed(text).translate(_DASHES)


def _block_named(title: str) -> str | None:
    words = " ".join(title.upper().split())
    return next((block for block in BLOCKS if words.startswith(block)), None)


def header_field(text: str, name: str) -> Line | None:
    """A header line's value, found without reading the rest, so that a broken pack can still be named."""
    best, best_fit = None, (False, False, False)
    for number, line in enumerate(map(plain, text.split("\n", MAX_HEADER_LINES)[:MAX_HEADER_LINES]), 1):
        if (title := _TITLE.match(line)) and _block_named(title[1]):
            break
        if found := re.fullmatch(rf"\s*({name})(\s*:\s*|\s+)(\S.*)", line, re.IGNORECASE):
            # A title or remark may begin with the same word. The field is set off, in capitals, and has a digit.
            value = Line(number, found[3].strip())
            fit = found[2] != " ", found[1] == name, any(map(str.isdigit, value.text.split()[0]))
            if best and all(fit) and fit == best_fit and value.text != best.text:
                raise value.error(f"a second {name} line", "one")
            if fit >= best_fit:
                best, best_fit = value, fit
    return best


def split_blocks(text: str) -> dict[str, list[Line]]:
    blocks: dict[str, list[Line]] = {HEADER: []}
    current = HEADER
    for number, raw in enumerate(text.split("\n"), 1):
        line = plain(raw).rstrip()
        if _RULED.fullmatch(line):
            continue
        if title := _TITLE.match(line):
            name = _block_named(title[1])
            if name in blocks:
                raise InputError(f"a second {name} block", "each block once, and one pack to a file", line=number)
            if name and re.search(r"--\s?NOTE\s?:", line, re.IGNORECASE):
                raise InputError("a note on a block's title line", "each note on a line of its own", line=number)
            if name:
                blocks[current := name] = []
                continue
            if current not in (HEADER, NOTES):
                raise InputError(
                    f"the block {title[1].strip(' -')[:60]!r}", f"one of: {'; '.join(BLOCKS)}", line=number
                )
        blocks[current].append(Line(number, _as_typed(raw).strip() if current == NOTES else line))
        if current != HEADER and len(blocks[current]) > MAX_LINES[current]:
            raise InputError(f"a very long {current} block", f"at most {MAX_LINES[current]:,} lines", line=number)
    if missing := [block for block in BLOCKS if block not in blocks]:
        found = "none of a pack's blocks" if len(missing) == len(BLOCKS) else f"no {missing[0]} block"
        raise InputError(found, f"a line that starts '-- {missing[0]}'", line=text.rstrip().count("\n") + 1)
    return blocks

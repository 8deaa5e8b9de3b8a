"""A stretch of a note that names something in the week."""

from enum import IntEnum, auto
from typing import Any, NamedTuple


class Tag(IntEnum):
    """What the encoder is told about a word. The numbers are part of the trained model: add at the end."""

    WORD = 0
    DAY = auto()
    DAY_BEFORE_WEEK = auto()
    DAY_AFTER_WEEK = auto()
    DAYS = auto()
    DAY_COUNT = auto()
    UNIT_CODE = auto()
    UNIT_NAME = auto()
    UNIT_LOOSE = auto()
    UNIT_OTHER = auto()
    DAYPART_NAME = auto()
    DAYPART_LOOSE = auto()
    ENTRY = auto()
    BULLETIN = auto()
    OTHER_ID = auto()
    MINUTES = auto()
    TIME = auto()
    NUMBER = auto()
    ROW = auto()  # the row that a comment is on, which stands for its unit


DAY_TAGS = (Tag.DAY, Tag.DAY_BEFORE_WEEK, Tag.DAY_AFTER_WEEK, Tag.DAYS)
UNIT_TAGS = (Tag.UNIT_CODE, Tag.UNIT_NAME, Tag.UNIT_LOOSE, Tag.ROW)
DAYPART_TAGS = (Tag.DAYPART_NAME, Tag.DAYPART_LOOSE)


class Mention(NamedTuple):
    """`values` is what the words mean: days as offsets from the week's first, unit codes, daypart positions, ids,
    minutes or a number. `word` stands for them before the encoder. `otherwise` is a second meaning that the note
    leaves open, and `doubt` says why the first cannot be relied on. `rank` is set where the log says more of it.
    """

    start: int
    end: int
    tag: Tag
    values: tuple[Any, ...]
    word: str
    otherwise: tuple[Any, ...] = ()
    doubt: str = ""
    rank: int = 0


def blanked(text: str, mentions: list[Mention]) -> str:
    """The text with its mentions struck out, so that no later search claims the same words."""
    letters = list(text)
    for mention in mentions:
        letters[mention.start : mention.end] = "\0" * (mention.end - mention.start)
    return "".join(letters)

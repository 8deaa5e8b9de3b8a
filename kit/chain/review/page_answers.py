"""The file of answers that the report's page saves, read as the rows of a review sheet."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import Field

from kit.base.errors import InputError
from kit.base.json_text import read_json
from kit.base.validation import Strict, checked
from kit.chain.tables.headings import ANSWERS
from kit.chain.tables.records import Record

FORMAT = 1
NAME = "storeweek_answers"


class _Given(Strict):
    """`mark` is the browser that it was given in, and when."""

    mark: Annotated[str, Field(pattern=r"^[a-z0-9]{1,32}@[0-9]{1,20}$")]
    rows: list[dict[str, str]]


class _Saved(Strict):
    storeweek_answers: int
    report: str = ""
    answers: list[_Given]


def is_from_page(path: Path) -> bool:
    """By its name or its first words, so that one which is damaged or was renamed is still known."""
    with suppress(OSError), path.open("rb") as file:
        named = path.suffix.lower() == ".json" and "answers" in path.name
        return named or NAME.encode() in file.read(200).replace(b"\0", b"")
    return False


def page_answers(path: Path) -> Iterator[tuple[str, list[Record]]]:
    """Each answer's mark and rows."""
    data = read_json(path)
    if data.get(NAME) != FORMAT:
        expected = f"format {FORMAT}, as the page saves it; a newer one needs a newer storeweek"
        raise InputError(f"answers of format {data.get(NAME)!r:.40}", expected, str(path))
    for number, given in enumerate(checked(_Saved, data, str(path)).answers, 1):
        cells = ({role: row.get(role, "").strip() for role in ANSWERS.names} for row in given.rows)
        yield given.mark, [Record(f"{path}, answer {number}", 0, each) for each in cells]

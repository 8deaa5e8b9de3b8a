"""Result rows as a table, JSON lines or CSV."""

import csv
import json
import sys
import textwrap
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Any, TextIO, TypeVar

from kit.base.files import replacing
from kit.base.json_text import Row
from kit.base.text import printable, spreadsheet_cell
from kit.rules.findings import SIX_FIELDS
from kit.rules.judge import Result

T = TypeVar("T")
MOST_FINDINGS_SHOWN = 6


class Format(StrEnum):
    table = "table"
    jsonl = "jsonl"
    csv = "csv"


def complain(message: str) -> None:
    print(f"kit: {printable(message)}", file=sys.stderr)


def tell(lines: Iterable[str]) -> None:
    """On standard error, so that standard output holds only results."""
    sys.stdout.flush()
    sys.stderr.writelines(f"{printable(line)}\n" for line in lines)


def progress(items: Iterable[T], total: int | None, doing: str) -> Iterable[T]:
    """A bar on standard error, at a terminal. It goes when the work is done."""
    if not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, doing, total, console=Console(stderr=True), transient=True)


@contextmanager
def destination(out: Path | None) -> Iterator[TextIO]:
    if out is None:
        yield sys.stdout
        return
    with replacing(out) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        yield file


def write_results(rendered: Iterable[Any], form: Format, file: TextIO) -> None:
    """Takes what `renderer(form)` gives."""
    if form is Format.jsonl:
        file.writelines(rendered)
    else:
        (_table if form is Format.table else _csv)(rendered, file)


def renderer(form: Format) -> Callable[[Result], Any]:
    """A JSON line is finished in the worker that judged the week, which is most of a large run's output time."""
    return _json_line if form is Format.jsonl else Result.as_dict


def _json_line(result: Result) -> str:
    return json.dumps(result.as_dict()) + "\n"


def write_unused(asides: Iterable[Sequence[object]], file: TextIO) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["file", "line", "store", "cause", "detail"])
    writer.writerows([spreadsheet_cell(str(cell or "")) for cell in aside] for aside in asides)


def _csv(rows: Iterable[Row], file: TextIO) -> None:
    columns = ["file", "store", "week_start", "status", *SIX_FIELDS, "findings", "notes", "review", "remarks", "error"]
    columns += ["excuses", "signals"]
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(columns)
    for row in rows:
        flat = row | {
            "findings": [finding["sentence"] for finding in row["findings"]],
            "notes": [f"{note['reading']}: {note['text']}" for note in row["notes"]],
            "error": row["error"] and row["error"]["message"],
            "signals": [signal["sentence"] for signal in row["signals"]],
            "excuses": [f"{each['sentence']} Excused by: {each['words']}" for each in row["excuses"]],
        }
        cells = (" | ".join(v) if isinstance(v, list) else "" if v is None else str(v) for v in map(flat.get, columns))
        writer.writerow(map(spreadsheet_cell, cells))


def _table(rows: Iterable[Row], file: TextIO) -> None:
    """One line for each week, and under it what a person needs to see. Rows are printed as they come."""
    from rich.console import Console
    from rich.text import Text

    console = Console(file=file, highlight=False, width=None if file.isatty() else 120)
    layout = "{:<10} {:<10} {:<12} {:<21} {:>5}  {}"
    console.print(Text(layout.format("STORE", "WEEK", "STATUS", "VERDICT", "SLOTS", "FILE"), "bold"), soft_wrap=True)
    statuses: Counter[str] = Counter()
    for row in rows:
        statuses[row["status"]] += 1
        verdict = (row["verdict"] or "") + ("?" if row["status"] == "needs_review" else "")
        slots = "" if row["slots_satisfied"] is None else row["slots_satisfied"]
        line = layout.format(row["store"] or "", row["week_start"] or "", row["status"], verdict, slots, row["file"])
        colour = {"needs_review": "yellow", "error": "red"}.get(row["status"], "")
        console.print(Text(printable(line), colour), soft_wrap=True)
        for label, detail in _details(row):
            wrapped = textwrap.fill(
                printable(f"{label:<6} {detail}"),
                max(console.width, 40),
                initial_indent=" " * 4,
                subsequent_indent=" " * 11,
                break_on_hyphens=False,
            )
            console.print(Text(wrapped), soft_wrap=True)
    counts = f"{statuses['decided']} decided, {statuses['needs_review']} for a person, {statuses['error']} not read."
    console.print(f"\n{counts}" + (" A verdict with ? is provisional." if statuses["needs_review"] else ""))


def _details(row: Row) -> Iterator[tuple[str, str]]:
    if row["error"]:
        yield "error", row["error"]["message"]
    yield from (("review", question) for question in row["review"])
    yield from ((finding["rule"], finding["sentence"]) for finding in row["findings"][:MOST_FINDINGS_SHOWN])
    if (more := len(row["findings"]) - MOST_FINDINGS_SHOWN) > 0:
        yield "...", f"and {more} more; --format jsonl or csv lists every finding."
    yield from (("note", f'"{n["text"]}" {n["reason"]}.') for n in row["notes"] if n["reading"] == "applied")
    yield from (
        ("excuse", f'{each["rule"]} {each["sentence"]} "{each["words"]}"')
        for each in row["excuses"][:MOST_FINDINGS_SHOWN]
    )
    if (more := len(row["excuses"]) - MOST_FINDINGS_SHOWN) > 0:
        yield "...", f"and {more} more excused."
    signals = [signal["sentence"] for signal in row["signals"]]
    yield from (("signal", sentence) for sentence in signals)
    yield from (("remark", remark) for remark in row["remarks"] if remark not in signals)

import re
import textwrap
from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from kit import InputError
from kit.packs.blocks import BLOCKS
from kit.packs.parser import parse_pack, read_pack
from kit.packs.writer import print_pack
from kit.rules.facts import ClockDrift
from kit.rules.week import RangeRow
from tests.builders import MON, WED, result, week

NOTE = "The café's hot well was out of service on Wednesday - all day, as the engineer's sheet shows."
BULLETIN = RangeRow("RG-3", "COLD-HOLD-TEMP", "degF", Decimal("33.5"), Decimal("38.5"), WED, "BL-14")
WEEK = week(NOTE, "Quiet week.", ranges=[BULLETIN], previous=None, store_status="COMPLETE")
PACK = print_pack(WEEK)


def edited(pattern, replacement, text=PACK, count=1):
    changed = re.sub(pattern, replacement, text, count=count, flags=re.MULTILINE)
    assert changed != text
    return changed


SAVED = {
    "crlf": PACK.replace("\n", "\r\n").encode(),
    "cr": PACK.replace("\n", "\r").encode(),
    **{name: PACK.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")},
    "decomposed accents": edited("é", "e\u0301"),
    "tabs": edited(" {2,}", "\t", count=0),
    "single spaces": edited(" {2,}", " ", count=0),
    "trailing spaces": edited("$", " \t", count=0),
    "indented": textwrap.indent(PACK, "  "),
    "no-break spaces": edited(" ", "\xa0", count=0),
    "blank lines": edited("\n", "\n\n", count=0),
    "no last line end": PACK.rstrip(),
    "end-of-file mark": PACK + "\x1a",
    "dashes in titles": edited("^-- ", "— ", count=0),
    "dashes in windows": edited(r"(:\d\d)-", r"\1–", count=0),
    "small letters in the log": edited(r"^(E\d+ )(.*)", lambda row: row[1] + row[2].lower(), count=0),
    "small letters in titles": edited("^-- .*", lambda title: title[0].title(), count=0),
    "small letters in the header": edited("^(FILE|STORE|WEEK) ", lambda name: name[1].title() + ":", count=0),
    "small note prefix": edited("^NOTE:", "Note :", count=0),
    "wrapped note": edited(" on Wednesday ", "\n   on Wednesday\n"),
    "a line above": "Store week 24, as promised\n" + PACK,
    "a title above": "STORE WEEK PACK\nWEEK 24\nFILE COPY\n" + PACK,
    "a mail rule above": "-- Forwarded message --\n" + PACK,
    "another header line": edited("^WEEK", "STORE MANAGER     U-110\nWEEK"),
    "seconds": edited(r"^(E\d+ +\S+ +\d\d:\d\d)", r"\1:40", count=0),
    "decimal commas": edited(r"(\d)\.(\d)", r"\1,\2", count=0),
    "no recorders": edited(r" +U-\d+$", "", count=0),
    "numbered recorders": edited(r"U-(\d+)$", r"\1", count=0),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_pack_gives_the_same_week_however_it_was_saved(tmp_path, way):
    data = SAVED[way]
    (tmp_path / "pack.txt").write_bytes(data if isinstance(data, bytes) else data.encode())
    assert read_pack(tmp_path / "pack.txt") == WEEK


BROKEN = [
    (r"^(E5 +)2026-06-09", r"\g<1>2026-02-30", "the date '2026-02-30'"),
    (r"^(E5 +)2026-06-09", r"\g<1>06/09/2026", "the date '06/09/2026'"),
    (r"^(E5 .*)06:30", r"\g<1>25:10", "the time '25:10'"),
    (r"^(E5 .*)06:30", r"\g<1>6:30 pm", "24-hour"),
    (r"150\.5", "15O.5", "the value '15O.5'"),
    (r"150\.5", "NaN", "the value 'NaN'"),
    (r"150\.5", "1,505", "the value '1,505'"),
    (r"150\.5", "65.8 C", "a number alone"),
    (r"150\.5", "150 .5", "reading, recorder"),
    (r"150\.5", "     ", "reading, recorder"),
    (r"^(E5 .*)EQ-H1", r"\1", "the value 'U-111'"),
    (r"^STATUS", "NOTE: EQ-H1 was out on Monday.\nSTATUS", "a note outside the notes block"),
    (r"^(E5 .*)\n", r"\1 ", "reading, recorder"),
    (r"^E5 ", "e4 ", "E4 again"),
    (r"^S5 ", "S4 ", "S4 again"),
    (r"^RG-2", "RG-1", "RG-1 again"),
    (r"^(RG-1 .*)\n", r"\1 ", "effective, source"),
    (r"^(RG-1 .*)degF", r"\1    ", "scale"),
    (r"^(RG-1 .*) 33 ", r"\1 43 ", "a low of 43"),
    (r"^(RG-3 +)COLD", r"\1CLOD", "a bulletin for 'CLOD"),
    (r"^(S5 .*)10:30", r"\g<1>10:45", "the schedule's window"),
    (r"^(S5 .*)OPENING", r"\1BRUNCH", "a slot for BRUNCH"),
    (r"^(S5 +)2026-06-09", r"\g<1>2026-06-15", "a slot on 2026-06-15"),
    (r"^(S5 +)2026-06-09", r"\g<1>2026-06-08", "a second slot"),
    (r"^S4 .*\n", "", "no slot for 2026-06-09 OPENING COLD"),
    (r"SERVES\n", "SERVES ", "a row on the line of column headings"),
    (r"^EQ-H1", "     ", "a unit's code first"),
    (r"^CLOSING ", "OPENING ", "OPENING again"),
    (r"^(WEEK .*)14", r"\g<1>15", "seven days"),
    (r"^WEEK", "STORE             ST-2\nWEEK", "a second STORE"),
    (r"^-- STORE COMPLETION", "-- RECORDED CHECK LOG\n-- STORE COMPLETION", "a second RECORDED CHECK LOG"),
    (r"^-- STORE COMPLETION", "-- WASTE LOG\n-- STORE COMPLETION", "the block 'WASTE LOG'"),
    (r"-\nNOTE", "- NOTE", "a note on a block's title line"),
    (r"U-111", "U" * 600, "a very long row"),
    (r"Quiet week\.", "word " * 5000, "a very long note"),
]


@pytest.mark.parametrize(("pattern", "replacement", "cause"), BROKEN, ids=[f"{n}" for n in range(len(BROKEN))])
def test_a_broken_line_is_an_error_with_its_file_line_and_cause(pattern, replacement, cause):
    text = edited(pattern, replacement)
    first_change = next(
        n for n, (a, b) in enumerate(zip(PACK.split("\n"), text.split("\n"), strict=False), 1) if a != b
    )
    with pytest.raises(InputError, match=re.escape(cause)) as caught:
        parse_pack(text, path="pack.txt")
    assert (caught.value.file, caught.value.line) == ("pack.txt", first_change)


@pytest.mark.parametrize("block", BLOCKS)
def test_a_pack_that_lacks_a_block_is_an_error(block):
    with pytest.raises(InputError, match=f"no {block} block"):
        parse_pack(edited(rf"^-- {block}.*\n(.+\n)*", ""))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "none of a pack's blocks"),
        (edited("make line", "\nmake line"), "each unit on one line"),
        (edited("^CLOSING ", "".join(f"D{n} 01:00 02:00 C{n}\n" for n in range(200)) + "CLOSING "), "at most 200"),
        (PACK + PACK, "one pack to a file"),
        (edited("^STORE .*\n", ""), "no STORE line"),
        (edited("^EQ-H1 .*\n", ""), "no unit serves"),
        (edited(r"^S\d.*\n", "", count=0), "no rows under REQUIRED SLOTS"),
        (PACK + "NOTE: x\n" * 2000, "at most 2,000 lines"),
        (edited(r" {2,}", " ", edited(r"150\.5", "", SAVED["numbered recorders"]), 0), "reading, recorder"),
    ],
    ids=range(9),
)
def test_what_is_no_whole_pack_is_an_error(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_pack(text)


def test_an_empty_log_and_no_notes_may_say_so():
    parsed = parse_pack(edited(r"(^NOTE.*\n)+", "(none)\n", edited(r"(^E\d.*\n)+", "No entries.\n")))
    assert (parsed.entries, parsed.notes) == ((), ())


def test_a_day_without_slots_is_no_trading_day():
    row = result(parse_pack(edited(r"^S\d+ +2026-06-08.*\n", "", count=0)))
    assert (row["verdict"], row["slots_satisfied"], row["not_counted"]) == ("COMPLETE", 24, ["E0", "E1", "E2", "E3"])


@pytest.mark.parametrize(
    ("time", "discounted"), [("02:00", []), ("02:00:59", []), ("02:01", ["E2"]), ("18:59", ["E2"])]
)
def test_a_window_past_midnight_belongs_to_the_day_on_which_it_opened(time, discounted):
    text = edited(r"^(E2 .*)20:00", rf"\g<1>{time}", edited("23:30", "02:00", count=0))
    assert result(parse_pack(text))["not_counted"] == discounted


@pytest.mark.parametrize(("entry", "printed", "fast"), [("E0", "22:00", 720), ("E2", "08:00", -720)])
def test_a_clock_that_is_half_a_day_off_is_put_right_within_its_day(entry, printed, fast):
    parsed = parse_pack(edited(rf"^({entry} .*)\d\d:\d\d", rf"\g<1>{printed}"))
    assert entry not in result(parsed, ClockDrift(fast, (MON,)))["not_counted"]


@pytest.mark.parametrize(
    ("bound", "left", "expected"),
    [
        ("33.5", "-", (None, Decimal("38.5"))),
        ("33.5", "    ", (None, Decimal("38.5"))),
        ("38.5", "    ", (Decimal("33.5"), None)),
    ],
)
def test_a_bound_may_be_left_out(bound, left, expected):
    row = parse_pack(edited(bound, left)).ranges[-1]
    assert (row.low, row.high) == expected


@pytest.mark.parametrize(
    ("source", "is_bulletin"),
    [
        ("BSS-2026 Table 4a", False),
        ("bulletin 7, on table 3", True),
        ("memo M-4 on table 3", True),
        ("area letter", True),
    ],
)
def test_a_source_that_names_no_table_of_the_standard_is_a_bulletin(source, is_bulletin):
    assert bool(parse_pack(edited("bulletin BL-14", source)).ranges[-1].bulletin) == is_bulletin


def test_a_note_cannot_change_the_store_register():
    register = {("ST-1", date(2026, 6, 8)): {"COLD-HOLD-TEMP": Decimal(34)}}
    parsed = parse_pack(PACK + "NOTE: Last week's cold reading was really 39.\n", register)
    assert parsed.previous == {"COLD-HOLD-TEMP": 34}


@pytest.mark.parametrize(
    ("without", "status"), [((), "COMPLETE"), (["E0"], "NOT-RECORDED"), (["E0", "E1"], "DAYPART-MISSING")]
)
def test_the_printed_status_comes_from_counting_rows(without, status):
    late = week(without=without, change={"E9": {"minute": 0}})
    assert parse_pack(print_pack(late)).store_status == status
    assert parse_pack(print_pack(replace(late, store_status="FINE"))).store_status == "FINE"


def test_a_week_that_a_pack_cannot_hold_is_not_printed():
    with pytest.raises(InputError, match="E0 has no daypart"):
        print_pack(week(change={"E0": {"daypart": None}}))

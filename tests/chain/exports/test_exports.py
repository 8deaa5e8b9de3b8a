"""Files as people have them, and the account of their rows."""

import zipfile
from datetime import datetime

import duckdb
import pytest
from openpyxl import Workbook

from kit.base import limits
from kit.chain.exports import large_files
from tests.chain.desk import CLEAN, COLD, HOT, brief, drop, rows

HEADER = "entry,store,logged_at,check,unit,reading\n"


def text_of(table):
    return "".join(",".join(row.values()) + "\n" for row in table)


def unused(verification):
    return [(row.line, row.cause) for row in verification.unused_rows.itertuples()]


def workbook(desk, *sheets):
    book = Workbook()
    book.active.append(["Exported for the area desk"])
    for table in sheets:
        sheet = book.create_sheet()
        for row in [
            ["Weekly checks"],
            [],
            list(table[0]),
            *(list(row.values()) for row in table),
            [],
            ["Total", len(table)],
        ]:
            sheet.append(row)
    book.save(desk.folder / "log.xlsx")
    return "log.xlsx"


def typed(table):
    return [
        row | {"logged_at": datetime.fromisoformat(row["logged_at"]), "reading": float(row["reading"])} for row in table
    ]


@pytest.mark.parametrize(
    ("encoding", "delimiter", "end"),
    [("utf-8-sig", ",", "\r\n"), ("utf-16", "\t", "\r\n"), ("cp1252", ";", "\r"), ("utf-16-be", "|", "\n")],
)
def test_encodings_delimiters_and_line_ends_change_nothing(desk, encoding, delimiter, end):
    table = rows(E1={"reading": "38°F"})
    assert brief(desk.week(desk.write("log.txt", table, encoding, delimiter=delimiter, lineterminator=end))) == CLEAN


def test_columns_go_by_their_common_names_and_by_the_mapping(desk):
    desk.settings["exports"] = {"columns": {"reading": "Probe"}}
    desk.checks[COLD]["aliases"] = ["Fridge"]
    table = [
        {
            "Probe": r["reading"],
            "Result": "Pass",
            "TIME": r["logged_at"][11:],
            "Date": r["logged_at"][:10],
            "Store #": "st 1",
        }
        | {"Store Name": "High St", "Task": "fridge" if r["check"] == COLD else "Hot hold temp", "Unit": "°F"}
        | {"Equipment": "Cold Rail" if r["check"] == COLD else "eq-h1"}
        for r in rows()
    ]
    assert brief(desk.week(table)) == CLEAN


def test_two_columns_with_an_equal_claim_are_refused(desk):
    table = [row | {"Value": "1", "Temperature": "2"} for row in drop(rows(), "reading")]
    assert "'Value' and 'Temperature'" in desk.week(table)["error"]["found"]


def test_a_heading_can_declare_the_scale_or_utc(desk):
    table = [row | {"Temp (°C)": "57.2"} for row in drop(rows(), "reading")]
    assert "134.96" in desk.week(table)["findings"][1]["sentence"]
    table = [
        row | {"Timestamp (UTC)": row["logged_at"].replace("07:10", "12:10").replace("22:30", "24:00")}
        for row in rows()
    ]
    assert brief(desk.week(drop(table, "logged_at"))) == CLEAN


def test_every_row_is_used_a_duplicate_or_set_aside_with_its_line(desk):
    more = (
        f"\nX1,ST-9,soon,OIL,,ok\nX2,ST-1,2026-06-02 08:00,{COLD},EQ-C1,-\n{HEADER}{text_of(rows()[:1])}Total,,,,,29\n"
    )
    result = desk.command(
        "verify", desk.write("log.csv", f"Checks\n{HEADER}{text_of(rows())}{more}"), "--chain", "chain.yml"
    )
    assert result.exit_code == 0 and "Rows: 28 used, 1 duplicate, 6 set aside." in result.stderr
    assert sorted(unused(desk.verify("log.csv"))) == [
        (1, "a title or heading"),
        (31, "a blank row"),
        (32, "a check that chain.yml does not declare"),
        (33, "no reading"),
        (34, "a title or heading"),
        (35, "a duplicate"),
        (36, "a summary row"),
    ]


def test_exports_pasted_together_may_differ_in_column_order(desk):
    turned = [dict(reversed(row.items())) for row in rows()[12:]]
    assert (
        brief(
            desk.week(
                desk.write("log.csv", HEADER + text_of(rows()[:12]) + ",".join(turned[0]) + "\n" + text_of(turned))
            )
        )
        == CLEAN
    )


def test_a_workbook_is_read_from_every_sheet_that_has_a_log(desk):
    assert brief(desk.week(workbook(desk, typed(rows()[:9]), typed(rows()[9:])))) == CLEAN


def test_a_formula_with_no_saved_value_is_not_a_blank(desk):
    table = typed(rows())
    table[4]["reading"] = "=30+5"
    assert "no saved value" in desk.week(workbook(desk, table))["review"][0]


@pytest.mark.parametrize("when", [lambda at: at[:10], lambda at: at[:10] + " 00:00:00"])
def test_a_sheet_with_no_clock_times_is_refused_with_that_reason(desk, when):
    assert (
        "no clock times" in desk.week([row | {"logged_at": when(row["logged_at"])} for row in rows()])["error"]["found"]
    )


@pytest.mark.parametrize("large", [0, 2**30])
def test_parquet_keeps_its_types_and_zones(desk, monkeypatch, large):
    monkeypatch.setattr(large_files, "LARGE_FILE_BYTES", large)
    desk.write("log.csv", rows(E5={"reading": "41.1"}))
    cells = "timezone('America/Chicago', logged_at::TIMESTAMP) AS logged_at, reading::FLOAT AS reading"
    duckdb.connect().execute(f"COPY (SELECT * REPLACE ({cells}) FROM 'log.csv') TO 'log[1].parquet'")
    row = desk.week("log[1].parquet")
    assert brief(row) == ("decided", "READING-OUT-OF-RANGE", 28) and "reads 41.1 " in row["findings"][0]["sentence"]


@pytest.mark.parametrize(
    "extra",
    [
        "",
        "\n\n",
        f"\nX,ST-1,2026-06-02 08:00,{COLD},EQ-C1,x\n",
        f'X,ST-1,2026-06-02 08:00:07,{COLD},EQ-C1,"3\n5"\n',
        HEADER,
    ]
    + [
        "Total,,,,,28\n",
        f"X,ST-1,2026-06-02 08:00,{COLD},EQ-C1,35,5\n",
        f" E1 ,ST-1,2026-06-02 08:00,{COLD},EQ-C1,35\n",
    ]
    + [f"X,ST-1,2026-06-02 08:00,{COLD},EQ-C1,35,\n", f'X,ST-1,2026-06-02 08:00,{COLD},EQ-C1,"3""5\\"\n'],
)
def test_a_large_file_is_read_as_a_small_one_is(desk, monkeypatch, extra):
    desk.write("log.csv", "\ufeffTitle,,,,,\n" + HEADER + text_of(rows(E5={"reading": ""})) + extra)
    small = desk.verify("log.csv")
    monkeypatch.setattr(large_files, "LARGE_FILE_BYTES", 0)
    large = desk.verify("log.csv")
    assert large.rows == small.rows
    assert [row for row in unused(large) if row[1] != "a blank row"] == [
        row for row in unused(small) if row[1] != "a blank row"
    ]


def test_ambiguous_dates_name_the_setting_and_the_setting_settles_them(desk):
    table = [row | {"logged_at": f"06/{row['logged_at'][8:10]}/2026{row['logged_at'][10:]}"} for row in rows()]
    error = desk.week(table)["error"]
    assert error["line"] == 2 and "date_order" in error["expected"]
    desk.settings["exports"] = {"date_order": "mdy"}
    assert brief(desk.week(table)) == CLEAN


def test_a_reading_with_two_meanings_is_referred_only_if_they_differ_in_result(desk):
    whole = [row | {"reading": str(34 + n % 7 if row["check"] == COLD else 150 + n)} for n, row in enumerate(rows())]
    whole[0]["reading"] = "1,200"  # too cold or too warm: a finding either way
    assert brief(desk.week(whole)) == ("decided", "READING-OUT-OF-RANGE", 28)
    whole[1]["reading"] = "1,200"
    assert "decimal" in desk.week(whole)["review"][-1]


@pytest.mark.parametrize(
    "cells",
    [{"reading": "3B.5"}, {"logged_at": "2026-06-31 07:10"}, {"logged_at": "2026-06-02"}, {"check": ""}, {"unit": ""}],
)
def test_an_unreadable_row_holds_up_its_own_store_only(desk, cells):
    desk.add_stores("ST-2")
    verification = desk.verify(rows(E5=cells) + rows("ST-2"))
    assert [row["status"] for row in verification.rows] == ["needs_review", "decided"]
    assert not verification.all_read and unused(verification) == [(6, "not read")]


@pytest.mark.parametrize(
    "last",
    ["E28,ST-1,2026-06-0", f"E28,ST-1,2026-06-07 22:30,{HOT},EQ-H1", f"E28,ST-1,2026-06-07 22:30,{HOT},EQ-H1,150,5"],
)
def test_a_row_with_too_few_or_too_many_cells_is_not_guessed_at(desk, last):
    row = desk.week(desk.write("log.csv", HEADER + text_of(rows()[:27]) + last), through="2026-06-08")
    assert "cells under 6 headings" in row["review"][0]


def test_a_stray_quote_cannot_swallow_rows(desk):
    assert (
        "quotation mark"
        in desk.week(desk.write("log.csv", HEADER + text_of(rows(E5={"unit": '"EQ-C1'}))))["error"]["found"]
    )


def test_a_row_of_no_store_holds_up_every_store_in_its_week_and_the_exit_is_1(desk):
    desk.add_stores("ST-2")
    desk.write("log.csv", rows(days=14, E5={"store": ""}) + rows("ST-2", days=14))
    assert [row["status"] for row in desk.verify("log.csv").rows] == ["needs_review", "decided"] * 2
    result = desk.command("verify", "log.csv", "--chain", "chain.yml", "--format", "jsonl")
    assert (
        result.exit_code == 1 and "log.csv, line 6: no store" in result.stderr and len(result.stdout.splitlines()) == 4
    )


def test_a_whole_undeclared_store_holds_up_only_weeks_that_it_could_fill(desk):
    desk.add_stores("ST-2")
    log = rows() + rows("ST-2", without=[5]) + rows("ST-77")
    assert [row["status"] for row in desk.verify(log).rows] == ["decided", "needs_review"]
    desk.settings["exports"] = {"other_stores": ["ST-77"]}
    assert desk.verify(log).all_read


def test_a_file_that_cannot_be_read_is_reported_and_no_week_is_decided(desk):
    assert [row["status"] for row in desk.verify(rows(), "absent.csv").rows] == ["error", "needs_review"]


def test_overlapping_exports_agree_however_each_spells_a_row(desk):
    again = [row | {"reading": row["reading"] + "0", "logged_at": row["logged_at"] + ":30-05:00"} for row in rows()]
    verification = desk.verify(rows(), again, drop(again, "entry"))
    assert brief(verification.rows[0]) == CLEAN and {cause for _, cause in unused(verification)} == {"a duplicate"}
    assert len(unused(verification)) == 56


def test_made_up_ids_stay_the_same_when_rows_move(desk):
    table = drop(rows(E5={"logged_at": "2026-06-02 11:00"}), "entry")
    first = desk.week(table)
    assert first["not_counted"] and first == desk.week(table[::-1] + table[:3])


def test_an_export_with_no_unit_column_uses_the_registered_unit(desk):
    assert brief(desk.week(drop(rows(), "unit"))) == CLEAN


def test_a_wrong_unit_is_a_finding_but_a_unit_that_is_always_misnamed_is_a_question(desk):
    assert brief(desk.week(rows(E5={"unit": "EQ-X9"}))) == ("decided", "NOT-RECORDED", 27)
    assert (
        "aliases" in desk.week([row | {"unit": row["unit"].replace("EQ-C1", "Fridge")} for row in rows()])["review"][-1]
    )


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("MAX_LOG_BYTES", "more than 0 MB"), ("MAX_LOG_ROWS", "more than 5 rows"), ("MAX_WEEK_ROWS", "28 rows in one")]
    + [("MAX_LINE_LENGTH", "more than 5 characters"), ("MAX_COLUMNS", "6 columns")],
)
def test_a_log_past_a_limit_is_refused_by_name(desk, monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 5)
    assert cause in desk.week(rows())["error"]["found"]


def test_a_workbook_that_unpacks_too_large_is_refused_before_it_is_opened(desk, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 2**20)
    with zipfile.ZipFile(desk.folder / workbook(desk, rows()), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/media/padding", b" " * 2**21)
    assert "unpacks to 2 MB" in desk.week("log.xlsx")["error"]["found"]


@pytest.mark.parametrize(
    "data", [b"", b"PK\x03\x04junk", b"PAR1junk", b"\xd0\xcf\x11\xe0", bytes(range(256)), HEADER.encode()]
)
def test_a_file_that_is_no_log_is_an_error_row(desk, data):
    (desk.folder / "log.csv").write_bytes(data)
    assert desk.week("log.csv")["status"] == "error"


@pytest.mark.parametrize("name", ["#12", "Total Square", "Page 1", "Max"])
def test_a_store_whose_name_is_like_a_summary_is_a_store(desk, name):
    desk.settings["stores"] = desk.write("stores.csv", f"store,area\n{name},North\nTotal,1\n```\n")
    assert len(desk.week(rows(name), notes=[(name, "2026-06-01", "Total")])["notes"]) == 1
    assert brief(desk.week(rows(name))) == CLEAN

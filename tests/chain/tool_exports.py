"""One kitchen's week as real tools export it. Wednesday evening's hot well is missing, and Friday's rail is warm."""

import csv
from datetime import datetime, timedelta

from openpyxl import Workbook

STORE = "Dock Street"
ROUNDS = [datetime(2026, 6, 1 + n // 2, *((22, 30) if n % 2 else (7, 10))) for n in range(14)]
RAIL = [44.0 if n == 8 else 34 + n / 4 for n in range(14)]
WELL = ["" if n == 5 else 150 + n for n in range(14)]
WEEK = list(zip(ROUNDS, RAIL, WELL, strict=True))


def _write(path, *rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


def google_forms(folder):
    header = ["Timestamp", "Your name", "Which restaurant are you in?", "What does the cold rail read? (°F)"]
    header += ["What does the hot well read? (°F)", "Anything to add?"]
    rows = ([f"{at:%Y/%m/%d} {at.hour % 12}:{at:%M:%S %p} GMT-5", "Sam", STORE, a, b, ""] for at, a, b in WEEK)
    return [_write(folder / "Temperature log (Responses).csv", header, *rows)]


def microsoft_forms(folder):
    book = Workbook()
    book.active.append(
        ["ID", "Start time", "Completion time", "Email", "Name", "Store", "Cold rail temp", "Hot well temp", "Comments"]
    )
    for n, (at, a, b) in enumerate(WEEK, 1):
        book.active.append([n, at - timedelta(minutes=2), at, "anonymous", None, STORE, str(a), str(b), None])
    book.save(folder / "Line check.xlsx")
    return [folder / "Line check.xlsx"]


def _items(n, a, b):
    yield f"s{n}", "section", "Temperatures", "", "false"
    yield f"a{n}", "question", "Cold rail", a, "false"
    yield f"b{n}", "question", "Hot well", b, "false"
    yield f"c{n}", "question", "Hot well", 90, "true"
    yield f"d{n}", "text", "Completed by", "Sam", "false"


def safetyculture(folder):
    utc = [f"{at + timedelta(hours=5):%Y-%m-%dT%H:%M:%S}Z" for at in ROUNDS]
    audits = [[f"audit_{n}", "Line check", "site_7", at, at, "false"] for n, at in enumerate(utc)]
    audits.append(["audit_99", "Line check", "site_7", utc[5], utc[5], "true"])
    _write(
        folder / "inspections.csv", ["audit_id", "name", "site_id", "conducted_on", "modified_at", "deleted"], *audits
    )
    _write(folder / "sites.csv", ["site_id", "name", "deleted"], ["site_7", STORE, "false"])
    forms = [*enumerate(WEEK), (99, (None, 36, 150))]
    items = ([f"audit_{n}", *item, ""] for n, (_, a, b) in forms for item in _items(n, a, b))
    header = ["audit_id", "item_id", "type", "label", "response", "inactive", "comment"]
    return [_write(folder / "inspection_items.csv", header, *items)]


def safetyculture_flat(folder):
    header = ["ItemID", "ItemType", "Label", "Response", "Inactive", "Comment", "ConductedOn", "AuditSite", "AuditID"]
    rows = (
        [*item, "", f"{at:%d %B %Y %I:%M %p}", STORE, f"audit_{n}"]
        for n, (at, a, b) in enumerate(WEEK)
        for item in _items("", a, b)
    )
    return [_write(folder / "Line check.csv", header, *rows)]


def wide_sheet(folder):
    header = [
        "Site",
        "Date",
        "Time",
        "Cold rail °F",
        "Corrective action",
        "Hot well °F",
        "Corrective action",
        "Initials",
    ]
    rows = ([STORE, f"{at:%d %b %Y}", f"{at:%H:%M}", a, "", b, "", "SM"] for at, a, b in WEEK)
    return [_write(folder / "temps.csv", ["Kitchen temperature record"], [], header, *rows)]


def kobo(folder):
    header = ["start", "end", "store", "cold_rail", "hot_well", "_id", "_submission_time", "_validation_status"]
    stamps = [f"{at:%Y-%m-%dT%H:%M:%S}.000-05:00" for at in ROUNDS]
    rows = [[stamps[n], stamps[n], STORE, a, b, n, "2026-06-08T12:00:00", ""] for n, (_, a, b) in enumerate(WEEK)]
    rejected = [stamps[5], stamps[5], STORE, 36, 150, 99, "2026-06-08T12:00:00", "Not Approved"]
    return [_write(folder / "line_check.csv", header, *rows, rejected)]


def probes(folder):
    def logger(name, readings):
        header = ["#", "Date Time, GMT-04:00", "Temp, °F (LGR S/N: 20871, SEN S/N: 20871)", "End Of File"]
        pairs = enumerate(zip(ROUNDS, readings, strict=True), 1)
        rows = ([n, f"{at + timedelta(hours=1):%m/%d/%y %I:%M:%S %p}", value, ""] for n, (at, value) in pairs if value)
        return _write(folder / name, [f"Plot Title: {name}"], header, *rows)

    return [logger("cold rail.csv", RAIL), logger("hot well.csv", WELL)]


def paper_log(folder):
    rows = ([STORE, f"{at:%Y-%m-%d}", "Evening" if at.hour > 12 else "Morning", a, b] for at, a, b in WEEK)
    return [_write(folder / "typed up.csv", ["Store", "Date", "Shift", "Cold rail", "Hot well"], *rows)]


ALL = (google_forms, microsoft_forms, safetyculture, safetyculture_flat, wide_sheet, kobo, probes, paper_log)

"""One small chain that tests bend: two dayparts of two checks, every slot filled and in range."""

import csv
from datetime import date, timedelta

import yaml
from openpyxl import load_workbook
from typer.testing import CliRunner

import kit
from kit.cli import app
from kit.rules.answer import Answer, NoteReading

COLD, HOT = "COLD-HOLD-TEMP", "HOT-HOLD-TEMP"
MONDAY = date(2026, 6, 1)


def rows(store="ST-1", start=MONDAY, days=7, closing="22:30", without=(), prefix="E", **changes):
    """E1 to E28: four a day, cold before hot, opening before closing. `E5={...}` changes that row's cells."""
    found = []
    for n in range(1, days * 4 + 1):
        day, time = start + timedelta((n - 1) // 4), closing if (n - 1) % 4 > 1 else "07:10"
        check, unit, reading = (COLD, "EQ-C1", 34 + n % 50 / 10) if n % 2 else (HOT, "EQ-H1", 150 + n % 50 / 10)
        cells = {"entry": f"{prefix}{n}", "store": store, "logged_at": f"{day + timedelta(time < '05')} {time}"}
        if n not in without:
            found.append(cells | {"check": check, "unit": unit, "reading": f"{reading:.1f}"} | changes.get(f"E{n}", {}))
    return found


def drop(table, *columns):
    return [{name: cell for name, cell in row.items() if name not in columns} for row in table]


def brief(row):
    return row["status"], row["verdict"], row["slots_satisfied"]


def findings(row):
    return [[each["rule"], each["day"]] for each in row["findings"]]


CLEAN = ("decided", "COMPLETE", 28)


def reading_as(readings):
    """An arm that reads the given notes as it is told to, and leaves any other unread."""

    def arm(week):
        unread = {"reading": "unread", "reason": "is not known"}
        return Answer(notes=[NoteReading(note.text, **unread | readings.get(note.text, {})) for note in week.notes])

    return arm


class Desk:
    """A folder with a chain.yml, which is `settings` as they stand at each call."""

    def __init__(self, folder):
        self.folder = folder
        self.dayparts = {
            "OPENING": {"window": "05:30-10:30", "checks": [COLD, HOT]},
            "CLOSING": {"window": "19:00-23:30", "checks": [COLD, HOT]},
        }
        self.units = {
            "EQ-C1": {"description": "cold rail", "serves": COLD},
            "EQ-H1": {"description": "hot well", "serves": HOT},
        }
        self.checks = {COLD: {"scale": "degF", "low": 33, "high": 41}, HOT: {"scale": "degF", "low": 135}}
        self.stores = {"ST-1": {"pattern": "diner"}}
        self.settings = {
            "brand": "Harbour Grill",
            "timezone": "America/Chicago",
            "checks": self.checks,
            "patterns": {"diner": {"dayparts": self.dayparts, "units": self.units}},
            "stores": self.stores,
        }

    def add_stores(self, *names):
        self.stores.update({name: {"pattern": "diner"} for name in names})

    def chain(self):
        (self.folder / "chain.yml").write_text(yaml.safe_dump(self.settings, sort_keys=False))
        return self.folder / "chain.yml"

    def write(self, name, table, encoding="utf-8", **dialect):
        """A table is a list of rows, or the file's text."""
        with (self.folder / name).open("w", newline="", encoding=encoding) as file:
            if isinstance(table, str):
                file.write(table)
            else:
                writer = csv.DictWriter(file, list({name: None for row in table for name in row}), **dialect)
                writer.writeheader()
                writer.writerows(table)
        return name

    def verify(self, *logs, notes=None, facts=None, arm=None, **options):
        paths = [self.write(f"log{n or ''}.csv", log) if isinstance(log, list) else log for n, log in enumerate(logs)]
        if notes:
            options["notes"] = self.write(
                "notes.csv", [dict(zip(("store", "week", "note"), n, strict=True)) for n in notes]
            )
        if facts:
            options["facts"] = self.write("facts.csv", "store,fact,what,from,to\n" + facts)
        return kit.verify(paths, chain=self.chain(), arm=arm or reading_as({}), **options)

    def week(self, *logs, **options):
        (row,) = self.verify(*logs, **options).rows
        return row

    def command(self, *arguments):
        self.chain()
        return CliRunner().invoke(app, list(map(str, arguments)))

    def sheet(self, name, book="report/report.xlsx"):
        header, *body = load_workbook(self.folder / book)[name].values
        return [dict(zip(header, row, strict=False)) for row in body]

    def answer(
        self, answer, what=None, first=None, last=None, *, sheet="Review", row=0, book="report/report.xlsx", **more
    ):
        """Type into the workbook as a person would."""
        workbook = load_workbook(self.folder / book)
        header = [cell.value for cell in workbook[sheet][1]]
        for name, value in {"answer": answer, "what": what, "from": first, "to": last, **more}.items():
            workbook[sheet].cell(row + 2, header.index(name) + 1, value)
        workbook.save(self.folder / book)

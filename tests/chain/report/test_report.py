"""The desk report, and a run as a whole."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from openpyxl import load_workbook

import kit
from kit.base import workers
from kit.base.errors import InputError
from kit.base.files import shipped
from kit.chain.exports import sorted_log
from tests.chain.desk import rows


def three_stores(desk):
    desk.stores.update({"ST-1": {"area": "North"}, "ST-10": {"area": "North"}, "ST-2": {"area": "South"}})
    return [row | {"recorder": "Maria Lopez"} for row in rows(without=[5]) + rows("ST-2", without=[5, 6])]


def test_the_workbook_has_stores_by_id_and_a_findings_unit_and_reading(desk):
    desk.verify(three_stores(desk), report="report")
    assert [row["store"] for row in desk.sheet("Weeks")] == ["ST-1", "ST-2", "ST-10"]
    assert desk.sheet("Findings")[0]["evidence"] == "2026-06-02/OPENING/COLD-HOLD-TEMP"
    assert desk.sheet("Grids")[0]["Tue"] == "missing"
    desk.verify(rows(E5={"reading": "45"}), report="report", store="ST-1")
    assert [(row["unit"], row["reading"]) for row in desk.sheet("Findings")] == [("cold rail", "45")]


def test_no_recorder_is_named(desk):
    table = three_stores(desk)
    table[3]["reading"] = "?"
    desk.verify(table, report="report")
    cells = [str(row) for sheet in load_workbook("report/report.xlsx") for row in sheet.values]
    assert "Lopez" not in Path("report/index.html").read_text() + "".join(cells)


def test_a_cut_has_only_its_own_stores(desk):
    desk.verify(three_stores(desk), report="report", cut="area")
    assert {row["store"] for row in desk.sheet("Weeks", "report/area-North.xlsx")} == {"ST-1", "ST-10"}
    assert "ST-1" not in Path("report/area-South.html").read_text()
    desk.verify("log.csv", report="report", cut="store", area="south")
    assert [path.name for path in Path("report").glob("store-*.html")] == ["store-ST-2.html"]


def test_an_answer_in_a_cut_workbook_is_kept(desk):
    desk.verify(three_stores(desk), report="report", cut="area")
    desk.answer("stands", book="report/area-North.xlsx")
    assert desk.verify("log.csv", report="report").rows[2]["status"] == "decided"


def test_no_name_leads_a_file_outside_the_folder_or_onto_another(desk):
    names = ["../../up", "/tmp/root", "a/b", "a\\b", "A-B", "..", "店", "x" * 300]
    desk.add_stores(*names)
    desk.verify(rows(), report="out/report", cut="store")
    written = [path for path in desk.folder.rglob("*") if path.suffix == ".html"]
    assert {path.parent for path in written} == {desk.folder / "out/report"}
    assert len({path.name.casefold() for path in written}) == len(names) + 2


def test_a_users_text_is_never_a_formula_or_markup(desk):
    text = '=HYPERLINK("x")<script>alert(1)</script>\x1b[31m'
    desk.settings["brand"], desk.stores["ST-1"]["area"] = "=1+1", "@SUM(1)"
    desk.verify(rows(E5={"check": "=2+2"}), notes=[("ST-1", "2026-06-01", text)], report="report")
    cells = [cell for sheet in load_workbook("report/report.xlsx") for row in sheet for cell in row if cell.value]
    assert any(str(cell.value).startswith("=HYPERLINK") for cell in cells) and all(
        cell.data_type != "f" for cell in cells
    )
    assert "<script>alert" not in Path("report/index.html").read_text()
    result = desk.command(
        "verify", "log.csv", "--chain", "chain.yml", "--notes", "notes.csv", "--arm", "vocab", "--rows", "rows.csv"
    )
    assert "\x1b" not in result.output and "=2+2" in Path("rows.csv").read_text()


def test_a_file_that_no_report_wrote_is_not_replaced(desk):
    Path("site").mkdir()
    desk.write("site/index.html", "mine")
    with pytest.raises(InputError, match="no report wrote"):
        desk.verify(rows(), report="site")


def test_a_run_that_is_cut_short_leaves_the_last_report_whole(desk, monkeypatch):
    desk.verify(rows(), report="report")
    before = {path.name: path.read_bytes() for path in Path("report").iterdir()}

    def interrupted(path, data):
        path.write_text("half")
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_bytes", interrupted)
    with pytest.raises(KeyboardInterrupt):
        desk.verify(rows(without=[5]), report="report")
    assert {path.name: path.read_bytes() for path in Path("report").iterdir()} == before


def test_packs_have_a_report_too(desk):
    kit.verify(sorted(shipped("corpus/packs").iterdir())[:2], arm="vocab", report="report")
    assert len(desk.sheet("Weeks")) == 2 and "answer" not in desk.sheet("Notes")[0]


@pytest.mark.filterwarnings("ignore:.*fork")
def test_workers_give_the_results_of_one_process_in_the_same_order(desk, monkeypatch):
    desk.add_stores(*(f"ST-{n}" for n in range(2, 12)))
    expected = desk.verify(
        [row for n, store in enumerate(desk.stores) for row in rows(store, days=14, without=[n])]
    ).rows
    monkeypatch.setattr(sorted_log, "ROWS_IN_A_BATCH", 100)
    monkeypatch.setattr(workers, "_cores", lambda: 2)
    result = desk.command("verify", "log.csv", "--chain", "chain.yml", "--format", "jsonl", "--report", "report")
    assert list(map(json.loads, result.stdout.splitlines())) == expected and len(desk.sheet("Weeks")) == 22


def test_verifying_an_export_imports_no_heavy_library(desk):
    code = "import kit, sys; kit.verify('log.csv', chain='chain.yml'); print(*sys.modules)"
    desk.verify(rows())
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "duckdb" in loaded and not {"pandas", "scipy", "openai", "openpyxl", "papermill"} & set(loaded)

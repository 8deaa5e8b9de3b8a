"""Finding things on the report's page, its trends and a store's record, in a browser."""

import csv
import re
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

import kit
from kit.chain.report import web
from tests.chain.desk import MONDAY, rows
from tools.benchmarks.chain_week import write_chain


def cards(page, section=".list"):
    return page.locator(f"{section} .card:visible").evaluate_all("cards => cards.map(card => card.dataset.store)")


def listed(page):
    return page.locator("#directory a")


def exported(quarter, store=None):
    tables = (csv.DictReader(path.read_text().splitlines()) for path in sorted(quarter.parent.parent.glob("exports/*")))
    return [row for table in tables for row in table if store in (None, row["store"])]


def is_bad(row):
    return row["check"] == "FRIDGE-TEMP" and float(row["reading"]) > 41


def test_the_lists_come_in_order_of_need_and_in_plain_words(visit, quarter, width):
    page = visit(quarter, width=width)
    expect(page.locator(".list h2")).to_have_text(
        ["Concerns 1", "Questions 1", "Findings 3", "Findings that a note excused 1", "Weeks to audit 5"]
    )
    assert cards(page, "#findings") == ["ST-3", "ST-4", "ST-6"]
    expect(page.locator("#findings .card").first).to_contain_text("Provisional")
    expect(page.locator("#findings [data-store=ST-4]")).to_contain_text(
        re.compile(r"Old Harbour.*ST-4.*Prep fridge read 44.6 °F.*33 to 41 °F.*Door was left ajar.*W-4.*EQ-F2", re.S)
    )
    expect(page.locator("#questions td[data-marked]")).to_have_text(["missing"])


@pytest.mark.parametrize("link", ["", "store=ST-4", "view=trends", "view=record", "view=record&store=ST-4"])
def test_no_view_is_wider_than_a_phone(visit, quarter, link):
    assert visit(quarter, link, "phone").evaluate("document.documentElement.scrollWidth") <= 390


def test_each_filter_narrows_the_page_and_has_a_link(visit, quarter, width):
    page = visit(quarter, width=width)
    for label, value, stores in (
        ("Area", "North", ["Mill Road", "Lakeside"]),
        ("Status", "Decided, with findings", ["Old Harbour", "Fairview"]),
        ("Kind", "Out of range", ["Old Harbour"]),
        ("Unit", "Prep fridge", ["Union Square", "Old Harbour"]),
    ):
        page.locator(f"select[name={label.lower()}]").select_option(label=value)
        expect(listed(page)).to_have_text(stores)
        expect(listed(visit(quarter, page.url.partition("#")[2], width))).to_have_text(stores)
        page.go_back()
        expect(listed(page)).to_have_count(7)
        expect(page.locator(f"select[name={label.lower()}]")).to_have_value("")


def test_search_finds_a_store_or_any_word_by_keyboard(visit, quarter, width):
    page = visit(quarter, width=width)
    for _ in range(4):
        page.keyboard.press("Tab")
    page.keyboard.type("DAIRY")
    expect(listed(page)).to_have_text(["Old Harbour"])
    assert cards(page) == ["ST-4"]
    page.keyboard.press("Control+a")
    page.keyboard.type("lakeside\n")
    expect(page.locator("#chosen h2")).to_contain_text("Lakeside")
    expect(page.locator("#weeks .week")).to_have_count(1)
    assert page.url.endswith("#store=ST-2") and set(cards(page)) == {"ST-2"}


def test_a_link_to_what_the_report_lacks_says_so(visit, quarter):
    expect(visit(quarter, "store=ST-99&area=West").locator("#chosen")).to_have_text(
        "This report has no area “West” and no store “ST-99”."
    )


def test_without_scripts_the_lists_and_grids_can_still_be_read(browser, quarter):
    page = browser.new_page(java_script_enabled=False)
    page.goto(quarter.as_uri())
    assert page.locator("#findings .card:visible").count() == 3 and page.locator(".week:visible").count() == 7
    assert not page.locator("#filters").is_visible()
    page.close()


def test_every_store_of_a_large_chain_can_be_reached_and_all_its_findings_print(visit, tmp_path, width):
    write_chain(tmp_path, 250)
    found = kit.verify(tmp_path / "log.csv", chain=tmp_path / "chain.yml", arm="vocab", report=tmp_path / "report").rows
    page = visit(tmp_path / "report/index.html", width=width)
    with_findings = [row["store"] for row in found if row["findings"]]
    assert cards(page, "#findings") == with_findings[:20]
    page.emulate_media(media="print")
    assert cards(page, "#findings") == with_findings
    page.emulate_media(media="screen")
    while page.locator("#stores .more").is_visible():
        page.locator("#stores .more").press("Enter")
    assert listed(page).all_inner_texts() == [f"ST-{n}" for n in range(1, 251)]
    listed(page).last.press("Enter")
    expect(page.locator("#weeks .week h3")).to_contain_text("ST-250")


@pytest.mark.parametrize("cut", [None, "area"])
def test_a_chain_too_large_for_one_page_has_a_front_page_that_leads_to_its_areas(desk, visit, monkeypatch, cut):
    monkeypatch.setattr(web, "MOST_STORES", 2)
    desk.stores.update({"ST-1": {"area": "North"}, "ST-2": {"area": "North"}, "ST-3": {"area": "South"}})
    desk.verify(rows() + rows("ST-2") + rows("ST-3", without=[5]), report="report", cut=cut)
    page = visit("report/index.html", width="phone")
    expect(page.locator("#areas tbody tr")).to_have_text(["North0002", "South0010"])
    page.get_by_role("link", name="South").click()
    expect(page.locator("#findings .card")).to_contain_text("ST-3")
    expect(visit("report/index.html", "store=ST-2").locator("#weeks .week h3")).to_contain_text("ST-2")


def test_trends_count_what_the_exports_hold_with_stores_by_id(visit, quarter, width):
    page = visit(quarter, "view=trends", width)
    log = exported(quarter)
    late = sum(row["logged_at"][11:13] == "11" for row in log)
    missed = 13 * (7 * 42 - 6) - len(log) - 1  # one store is closed on Mondays, and one gap is excused
    totals = [len(log) - late, late, missed, sum(map(is_bad, log)), 1, 2]
    expect(page.locator("#trends figcaption small")).to_contain_text([f"· {total:,} in all" for total in totals])
    expect(page.locator("section:has(h2:text('keep failing')) tbody th")).to_have_text(
        [re.compile("ST-4.*Prep fridge")]
    )
    expect(page.locator("section:has(h2:text('By store')) tbody small")).to_have_text([f"ST-{n}" for n in range(1, 8)])
    page.locator("[name=last]").focus()
    page.keyboard.press("Home")
    expect(page.locator("section:has(h2:text('By week')) tbody tr")).to_have_count(4)
    expect(page.locator("[name=last]")).to_be_focused()
    page.get_by_role("link", name="North").press("Enter")
    expect(page.locator("section:has(h2:text('By store')) tbody small")).to_have_text(["ST-1", "ST-2"])
    page.emulate_media(media="print")
    expect(page.locator("#trends figure:visible")).to_have_count(6)


def test_a_week_with_no_log_is_not_drawn_or_listed_as_one_with_nothing_wrong(desk, visit):
    later = MONDAY.replace(day=15)
    desk.verify(rows(), rows(start=later, prefix="F"), report="report")
    page = visit("report/index.html", "view=trends")
    weeks = page.locator("section:has(h2:text('By week')) tbody tr").all_inner_texts()
    assert [week.split("\t")[2] for week in weeks] == ["28", "?", "28"]
    page.get_by_role("link", name="Store record").click()
    expect(page.locator("#record .notice")).to_contain_text("no log for 8 Jun 2026 to 14 Jun 2026")


def test_a_stores_record_has_every_check_of_any_span(visit, quarter, width):
    page = visit(quarter, "view=record", width)
    page.get_by_role("link", name="Old Harbour").press("Enter")
    expect(page.locator(".lines tbody tr[class]")).to_have_count(13 * 42)
    readings = page.locator(".lines td:nth-child(3):not(:empty)").all_inner_texts()
    assert Counter(each.split()[0] for each in readings) == Counter(row["reading"] for row in exported(quarter, "ST-4"))
    page.get_by_role("button", name="90 days").press("Enter")
    expect(page.locator("#record h2")).to_have_text("Record of checks, 2 Jun 2026 to 30 Aug 2026")
    page.get_by_label("From").fill("2026-08-25")
    page.get_by_label("To", exact=True).fill("2026-08-25")
    page.keyboard.press("Enter")
    expect(page.locator(".lines tbody tr[class]")).to_have_count(6)
    expect(page.locator(".lines tr.range")).to_contain_text(re.compile("44.6.*Out of range.*Door was left ajar"))
    excused = visit(quarter, "view=record&store=ST-1", width).locator(".lines tr.waived")
    expect(excused).to_contain_text("The hot well was out of service on Wednesday.")


@pytest.mark.parametrize(("link", "marks"), [("view=record&store=ST-4", "#record .out"), ("store=ST-4", "circle.out")])
def test_printing_keeps_the_points_that_are_out_of_range_and_drops_the_controls(visit, quarter, link, marks):
    page = visit(quarter, link)
    page.emulate_media(media="print")
    bad = sum(map(is_bad, exported(quarter, "ST-4"))) if "record" in link else 1
    expect(page.locator(f"{marks}:visible")).to_have_count(bad)
    expect(page.locator("button:visible, input:visible, #views:visible")).to_have_count(0)
    printed = len(page.pdf())
    page.locator(marks).evaluate_all("marks => marks.forEach(mark => mark.remove())")
    assert len(page.pdf()) < printed


def test_a_stores_files_hold_nothing_of_another_store(desk):
    desk.add_stores("ST-2", "ST-3")
    stray = rows("ST-404", days=1, E1={"reading": "39.87"})[:1]
    desk.verify(rows() + rows("ST-2", E4={"reading": "hot?"}) + rows("ST-3") + stray, report="report", cut="store")
    assert "ST-404" in Path("report/index.html").read_text()
    book = "report/store-ST-1.xlsx"
    cells = [desk.sheet(name, book) for name in ("Review", "Weeks", "Notes", "Rows", "Kept answers", "About")]
    assert not re.search(r"ST-[234]|39\.87|hot\?", Path("report/store-ST-1.html").read_text() + str(cells))
    assert [row["store"] for row in desk.sheet("Rows", "report/store-ST-2.xlsx")] == ["ST-2"]

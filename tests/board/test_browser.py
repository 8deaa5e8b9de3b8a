"""The committed board, rendered by Quarto and read in Chromium from its files."""

import csv
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from kit.base.files import shipped
from kit.board.pages import pages
from kit.board.site import copy_project, render_site
from tests.board.workspaces import PHONE, chromium, visit

PAGES = [page.name for page in pages(shipped("notebooks")) if page.name != "graders/grader"]
WEEK = ".explorer section:not([hidden])"
LINKS = ".explorer nav a:visible"
# Each chart's count of data marks that take up room.
MARKS = """() => [...document.querySelectorAll('.chart')].map(chart =>
    [...chart.querySelectorAll('.role-mark :is(path, line)')].filter(mark => {
        const box = mark.getBoundingClientRect();
        return box.width + box.height > 2;
    }).length)"""
HALF_AN_HOUR_EACH = r"""() => {
    const text = document.querySelector('.chart svg .mark-text.role-mark text').textContent.replaceAll(',', '');
    const [, weeks, time, unit] = text.match(/(\d+) to review \((\d+) (\w+)\)/);
    return Math.abs(time / {h: 1, min: 60, s: 3600}[unit] - weeks / 2) <= 1;
}"""
# Text that would vanish on a dark page. The chosen week's link is dark on light.
TOO_DARK = r"""() => [...document.querySelectorAll('main *:not(script, style, [aria-current])')].filter(each =>
    [...each.childNodes].some(node => node.nodeType == Node.TEXT_NODE && node.data.trim())
    && getComputedStyle(each).color.match(/^rgb\((.*)\)/)?.[1].split(',').every(part => part < 110)
).map(each => each.outerHTML.slice(0, 80))"""
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll('.sheet, .chart, pre, .sw')]
    .filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.textContent.slice(0, 60))"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return render_site(copy_project(tmp_path_factory.mktemp("committed") / "board"))


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


def address(site, name):
    return (site / f"notebooks/{name}.html").as_uri()


def test_the_site_has_home_fourteen_steps_six_graders_and_receipts(site):
    rendered = {path.relative_to(site / "notebooks").with_suffix("").as_posix() for path in site.glob("*/**/*.html")}
    assert rendered == set(PAGES) and len(PAGES) == 1 + 14 + 6 + 1
    assert "notebooks/index.html" in (site / "index.html").read_text()


@pytest.mark.parametrize("name", PAGES)
def test_a_page_works_offline_on_a_phone_in_the_dark(site, browser, name):
    with visit(browser, address(site, name), PHONE, color_scheme="dark") as page:
        text = page.inner_text("main")
        assert re.search(r"^For ", text, re.MULTILINE) and "What this does not establish" in text
        assert not re.search(r"\b(nan|NaN|undefined)\b|<NA>", text)
        assert page.locator(".answer, .said, .unmeasured").count() > 0
        assert "could not be drawn" not in text and 0 not in page.evaluate(MARKS)
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert page.evaluate(TOO_WIDE) == [] and page.evaluate(TOO_DARK) == []
        for link in page.eval_on_selector_all("a[href]", "links => [...new Set(links.map(link => link.href))]"):
            scheme, _, path, _, fragment = urlsplit(link)
            if scheme != "data":
                target = Path(unquote(path))
                target = target / "index.html" if target.is_dir() else target
                assert scheme == "file" and target.suffix == ".html" and target.is_file(), link
                assert not fragment or f'id="{fragment}"' in target.read_text(), link


def choose(page, name, option):
    """By keyboard alone."""
    select = page.locator(f"select[name={name}]")
    select.focus()
    for _ in range(select.locator("option").all_text_contents().index(option)):
        page.keyboard.press("ArrowDown")


def test_the_explorer_opens_on_a_success_and_then_a_failure(site, browser):
    with visit(browser, address(site, "03-explorer")) as page:
        assert page.inner_text(WEEK).startswith("A success.")
        page.focus(".explorer nav a[aria-current]")
        page.keyboard.press("ArrowRight")
        assert page.inner_text(WEEK).startswith("A failure")


def test_the_explorer_is_filtered_by_keyboard_and_says_when_nothing_matches(site, browser):
    with visit(browser, address(site, "03-explorer")) as page:
        choose(page, "verdict", "IDENTICAL-RUN")
        assert page.inner_text("[role=status]").startswith("2 of 64")
        page.locator(LINKS).last.press("Enter")
        assert page.locator(f"{WEEK} td.run").count() >= 4
        choose(page, "arm", "modal")
        assert page.locator(f"{WEEK} tr[data-arm]:visible").count() == 1
        choose(page, "outcome", "referred")
        assert page.inner_text("[role=status]").startswith("No week matches") and page.locator(WEEK).count() == 0


def test_the_explorer_filters_by_case(site, browser):
    with visit(browser, address(site, "03-explorer")) as page:
        choose(page, "planted", "outage")
        assert page.locator(LINKS).count() == 6
        for link in page.locator(LINKS).all():
            link.press("Enter")
            assert "Case: outage." in page.inner_text(WEEK) and page.url.endswith(link.get_attribute("href"))


def test_each_week_has_its_own_link_and_fits_a_phone(site, browser):
    with visit(browser, address(site, "03-explorer") + "#week-FSW-0042", PHONE) as page:
        assert "FSW-0042" in page.inner_text(WEEK)
        page.evaluate("document.querySelectorAll('.explorer section').forEach(each => each.hidden = false)")
        assert page.evaluate(TOO_WIDE) == []


def test_the_volume_controls_scale_the_figures(site, browser):
    def wrong(page):
        return [int(n.replace(",", "")) for n in re.findall(r"([\d,]+) wrong", page.text_content(".chart svg"))]

    with visit(browser, address(site, "09-volume")) as page:
        at_1000 = wrong(page)
        page.focus("input[name=stores]")
        page.keyboard.press("End")
        page.wait_for_function("document.querySelector('.chart svg').textContent.includes('40,000')")
        assert max(at_1000) > 0 and wrong(page) == pytest.approx([40 * n for n in at_1000], abs=20)
        page.press("input[name=minutes]", "End")
        page.wait_for_function(HALF_AN_HOUR_EACH)
        for control in ("notes", "card"):
            before = page.text_content(".chart svg")
            page.press(f".chart [name={control}]", "End")
            page.wait_for_function("before => document.querySelector('.chart svg').textContent != before", arg=before)


def test_the_theme_switch_darkens_the_page_and_its_charts_and_is_remembered(site, browser):
    def brightness(page, selector, name):
        colour = page.eval_on_selector(selector, f"each => getComputedStyle(each).{name}")
        return int(re.findall(r"\d+", colour)[1])

    is_dark = "getComputedStyle(document.documentElement).colorScheme == 'dark'"
    with visit(browser, address(site, "index"), color_scheme="light") as page:
        assert brightness(page, "body", "backgroundColor") > 200 > brightness(page, ".chart text", "fill")
        page.focus(".quarto-color-scheme-toggle")
        page.keyboard.press("Enter")
        page.wait_for_function(is_dark)
        assert brightness(page, "body", "backgroundColor") < 60 < 200 < brightness(page, ".chart text", "fill")
        page.goto(address(site, "04-corpus"))
        page.wait_for_function(is_dark)


def test_a_table_downloads_as_csv(site, browser):
    with visit(browser, address(site, "04-corpus")) as page:
        with page.expect_download() as started:
            page.locator(".sheet", has_text="16 cases").locator("text=Download CSV").click()
        rows = list(csv.DictReader(started.value.path().read_text().splitlines()))
        assert started.value.suggested_filename.endswith(".csv")
        assert len(rows) == 16 and sum(int(row["weeks"]) for row in rows) == 64

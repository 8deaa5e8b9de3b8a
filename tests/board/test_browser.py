"""The committed board, rendered by Quarto and read in Chromium from its files."""

import csv
import re
from codecs import BOM_UTF8
from itertools import product
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from kit.base.files import shipped
from kit.board import open_board
from kit.board.pages import pages
from kit.board.site import copy_project, render_site
from tests.board.workspaces import DESKTOP, PHONE, chromium, drawn, visit

PAGES = [page.name for page in pages(shipped(""))]
WEEK = ".explorer .week"
# Each chart's count of data marks that take up room.
MARKS = """() => [...document.querySelectorAll('.chart')].map(chart =>
    [...chart.querySelectorAll('.role-mark :is(path, line)')].filter(mark => {
        const box = mark.getBoundingClientRect();
        return box.width + box.height > 2;
    }).length)"""
# Text and lines that would vanish on a dark page.
TOO_DARK = r"""() => [...document.querySelectorAll('main *:not(script, style)')].filter(each => {
    const hasText = [...each.childNodes].some(node => node.nodeType == Node.TEXT_NODE && node.data.trim());
    const ink = each.matches('.role-mark line') ? 'stroke' : hasText && 'color';
    return ink && getComputedStyle(each)[ink].match(/^rgb\((.*)\)/)?.[1].split(',').every(part => part < 110);
}).map(each => each.outerHTML.slice(0, 80))"""
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll('.sheet, .chart, pre, .sw')]
    .filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.textContent.slice(0, 60))"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return render_site(copy_project(shipped(""), tmp_path_factory.mktemp("committed") / "board"), shipped(""))


@pytest.fixture(scope="module")
def board():
    return open_board(shipped(""))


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
                is_a_view = target.stem == "03-explorer" and fragment.startswith("run=")
                assert not fragment or is_a_view or f'id="{fragment}"' in target.read_text(), link


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desk"])
def test_the_first_screen_has_the_decision_and_the_worst_figure_beside_the_best(site, browser, board, viewport):
    tests = board.track_record.eval("share = wrong / cases")
    best, worst = board.subject.iloc[0], tests.loc[tests.share.idxmax()]
    assert best.live and best.wordings == "unseen" and "mislead" in " ".join(tests.test)
    decision = "HOLD" if "HOLD" in set(tests.decision) else "ACCEPT"
    with visit(browser, address(site, "index"), viewport) as page:
        cards = page.locator(".figures").first
        shown = [f"{best.hidden} of {best.weeks}", f"{worst.wrong} of {worst.cases}", decision]
        assert cards.locator("b").all_inner_texts()[:3] == shown and worst.test in cards.inner_text()
        assert (box := cards.bounding_box())["y"] + box["height"] <= viewport["height"]


def test_each_headline_figure_leads_to_a_receipt_that_has_it(site, browser):
    with visit(browser, address(site, "index")) as page:
        cards = page.locator(".figures").first.locator("b").count()
        for place in range(cards):
            link = page.locator(".figures b").nth(place).locator("a")
            numbers = re.findall(r"\d[\d,]*", link.inner_text())
            link.click()
            receipt = page.inner_text("tr:target")
            assert re.search("[0-9a-f]{64}", receipt) and all(f"= {number}" in receipt for number in numbers)
            page.go_back()
        assert cards == 4


def choose(page, **choices):
    for name, value in choices.items():
        page.select_option(f"select[name={name}]", value)
        drawn(page)


def view_of(page):
    """The explorer's controls, and what it draws."""
    drawn(page)
    controls = page.eval_on_selector_all(".explorer select", "all => all.map(each => [each.name, each.value])")
    return dict(controls), page.inner_text(WEEK)


def test_the_explorer_opens_on_a_success_and_leads_to_a_failure(site, browser):
    with visit(browser, address(site, "03-explorer")) as page:
        assert page.locator(".outcome.right").count() == 1
        page.press("a:has-text('got wrong')", "Enter")
        assert "≠" in page.inner_text(f"{WEEK}:has(.outcome.wrong) .beside")


def test_the_explorer_draws_the_chosen_arms_answer_beside_the_key(site, browser):
    with visit(browser, address(site, "03-explorer") + "#run=corpus-tuned&week=FSW-0002") as page:
        assert page.locator(".beside tbody tr").first.locator("td").all_inner_texts() == ["COMPLETE", "COMPLETE"]
        assert "waived" in page.inner_text(".sw") and "NOT-RECORDED" not in page.inner_text(".sw-verdict")
        choose(page, run="corpus-modal")
        assert page.locator(".beside tbody tr").first.locator("td").all_inner_texts() == ["≠ NOT-RECORDED", "COMPLETE"]
        assert "waived" not in page.inner_text(".sw") and "NOT-RECORDED" in page.inner_text(".sw-verdict")


def test_the_explorer_has_every_wrong_week_of_every_run(site, browser, board):
    weeks = board.weeks.query("not cut")
    assert board.arms.live.any()
    with visit(browser, address(site, "03-explorer")) as page:
        for run_id, own in weeks.groupby("run_id"):
            page.evaluate("link => location.hash = link", f"run={run_id}&outcome=wrong")
            page.wait_for_function("run => document.querySelector('select[name=run]').value == run", arg=run_id)
            drawn(page)
            offered = page.eval_on_selector_all("select[name=week] option", "all => all.map(each => each.value)")
            assert sorted(offered) == sorted(own.file[own.outcome == "wrong"])
            assert page.locator(".outcome.wrong").count() == bool(offered)


def test_the_explorer_is_filtered_by_keyboard_and_says_when_nothing_matches(site, browser):
    def press(name, option):
        select = page.locator(f"select[name={name}]")
        for _ in range(select.locator("option").all_text_contents().index(option)):
            select.press("ArrowDown")
        drawn(page)

    with visit(browser, address(site, "03-explorer") + "#run=corpus-modal") as page:
        press("verdict", "IDENTICAL-RUN")
        assert page.inner_text("[role=status]").startswith("2 of 64") and page.locator(f"{WEEK} td.run").count() >= 4
        press("outcome", "referred")
        assert page.inner_text("[role=status]").startswith("No week matches") and page.inner_text(WEEK) == ""


def test_the_explorer_steps_through_a_case(site, browser):
    with visit(browser, address(site, "03-explorer")) as page:
        choose(page, case="outage")
        seen = set()
        for _ in range(7):
            page.press(".explorer button:has-text('Next')", "Enter")
            controls, week = view_of(page)
            assert week.startswith(controls["week"]) and "Case: outage." in week
            seen.add(controls["week"])
        assert len(seen) == 6


def test_a_copied_link_and_back_both_restore_the_explorers_view(site, browser):
    with visit(browser, address(site, "03-explorer"), PHONE) as page:
        choose(page, set="0", run="final-live-modal", outcome="wrong", case="vague")
        page.click(".explorer button:has-text('Next')")
        view, link = view_of(page), page.url
        assert view[0]["run"] == "final-live-modal" and "Case: vague." in view[1] and page.evaluate(TOO_WIDE) == []
        page.goto(address(site, "04-corpus"))
        page.go_back()
        assert view_of(page) == view
    with visit(browser, link, PHONE) as page:
        assert view_of(page) == view and page.inner_text("[role=alert]") == ""


def test_a_link_says_what_the_board_lacks_and_an_older_link_still_works(site, browser):
    with visit(browser, address(site, "03-explorer") + "#run=gone&case=none&week=<b>X") as page:
        said = page.inner_text("[role=alert]")
        assert all(part in said for part in ("no run “gone”", "no case “none”", "“<b>X” is not in this set"))
    with visit(browser, address(site, "03-explorer") + "#week-FSW-0042") as page:
        assert page.inner_text(WEEK).startswith("FSW-0042")


def volume(page):
    """Once they are drawn for the controls as they stand: each arm's weeks to review, minutes, weeks wrong and cost."""
    page.wait_for_function("document.querySelector('.chart svg .mark-text.role-mark text')")
    page.evaluate("() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    text = "\n".join(page.locator(".chart").first.locator(".mark-text.role-mark text").all_text_contents())
    text = text.replace(",", "")
    people = re.findall(r"(\d+) to review \((\d+) (\w+)\) · (\d+) wrong", text)
    return {
        "review": [int(row[0]) for row in people],
        "hours": [int(row[1]) / {"h": 1, "min": 60, "s": 3600}[row[2]] for row in people],
        "wrong": [int(row[3]) for row in people],
        "dollars": [float(each) for each in re.findall(r"\$([\d.]+)", text)],
    }


def test_each_figure_of_volume_follows_each_choice(site, browser, board):
    arms = board.arms.query("headline and (subject or arm not in ['store', 'vocab', 'tuned'])")
    with visit(browser, address(site, "09-volume")) as page:
        page.fill("input[name=stores]", "12345")
        page.fill("input[name=minutes]", "30")
        for (name, own), (card, prices) in product(arms.groupby("set"), board.prices.groupby("card")):
            page.select_option("select[name=notes]", name)
            page.select_option("select[name=card]", card)
            shown, review = volume(page), 12345 * own.to_person / own.weeks
            cost = own.run_id.map(prices.set_index("run_id").peak).where(own.is_model, 0).dropna() * 12.345
            assert shown["review"] == pytest.approx(list(review), abs=0.51)
            assert shown["hours"] == pytest.approx(list(review / 2), abs=0.51)
            assert shown["wrong"] == pytest.approx(list(12345 * own.wrong / own.weeks), abs=0.51)
            assert shown["dollars"] == pytest.approx(list(cost), abs=0.01)


def test_after_back_the_controls_and_figures_of_volume_agree(site, browser):
    with visit(browser, address(site, "09-volume")) as page:
        at_first = volume(page)
        page.fill("input[name=stores]", "250")
        page.select_option("select[name=notes]", "The 64 designed weeks")
        chosen = volume(page)
        page.goto(address(site, "04-corpus"))
        page.go_back()
        drawn(page)
        assert volume(page) == chosen != at_first
        assert [page.input_value(f"[name={name}]") for name in ("stores", "notes")] == ["250", "The 64 designed weeks"]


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


def downloaded(page, title):
    with page.expect_download() as started:
        page.locator(".sheet", has_text=title).first.locator("text=Download CSV").click()
    data = started.value.path().read_bytes()
    assert started.value.suggested_filename.endswith(".csv") and data.startswith(BOM_UTF8)
    return list(csv.DictReader(data.decode("utf-8-sig").splitlines()))


def test_a_table_downloads_as_csv_with_its_units(site, browser, board):
    with visit(browser, address(site, "14-deployment")) as page:
        rows = downloaded(page, "The benchmark of a whole chain")
        assert [float(row["time (s)"]) for row in rows] == list(board.speed.seconds) and "memory (MB)" in rows[0]
        assert [row["work"] for row in rows] == list(board.speed.work)
        assert downloaded(page, "Packs or exports")[0]["Work"] == "kit verify"

"""Answers given on the report's page, in a browser."""

import json
import shutil
from contextlib import chdir
from pathlib import Path

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

import kit
from kit.cli import app
from tests.chain.desk import CLEAN, Desk, brief, reading_as, rows
from tests.released.test_stored import RELEASES

NOTE = ("ST-1", "2026-06-01", "The well was poorly.")


def press(within, name):
    within.get_by_role("button", name=name).first.press("Enter")


def save(page, folder="report"):
    with page.expect_download() as download:
        press(page, "Save answers")
    download.value.save_as(path := Path(folder) / download.value.suggested_filename)
    return path


def test_a_question_is_answered_by_keyboard_survives_a_reload_and_is_taken_from_the_folder(desk, visit, width):
    given = {"notes": [NOTE], "report": "report"}
    assert desk.week(rows(without=[10]), **given)["status"] == "needs_review"
    page = visit("report/index.html", width=width)
    page.locator("#questions h3 a").focus()
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_text("It excuses the marked gap")
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.type("Engineer's visit")
    page.reload()
    expect(page.locator("#questions .draft input")).to_have_value("Engineer's visit")
    expect(page.locator("#drafted")).to_have_text("1 answer to save")
    saved = save(page)
    expect(page.locator("#handing")).to_contain_text("Put it in the report's folder")
    assert brief(desk.week("log.csv", **given)) == ("decided", "COMPLETE", 27) and not saved.exists()
    assert json.loads(Path("answers.jsonl").read_text())["why"] == "Engineer's visit"
    page.reload()
    expect(page.locator("#excuses .badge")).to_have_text("Read by a person")
    expect(page.locator("#tray")).to_be_hidden()


def test_a_picker_states_facts_and_refuses_what_is_incomplete(desk, visit, width):
    desk.verify(rows(without=[10, 12, 14, 16, 19, 20]), notes=[NOTE], report="report")
    page = visit("report/index.html", width=width)
    question = page.locator("#questions")
    press(question, "Something else")
    press(question, "Give this answer")
    expect(question.get_by_role("alert")).to_contain_text("Choose at least one")
    question.get_by_label("Hot well").press("Space")
    question.get_by_label("First day").fill("2026-06-03")
    question.get_by_label("Last day").fill("2026-06-04")
    press(question, "Give this answer")
    press(question, "Add to it")
    question.get_by_label("What happened").select_option("not traded")
    question.get_by_label("Closing").check()
    for label in ("First day", "Last day"):
        question.get_by_label(label).fill("2026-06-05")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    press(question, "Give this answer")
    assert desk.command("answer", save(page, "."), "--chain", "chain.yml").exit_code == 0
    assert brief(desk.week("log.csv", notes=[NOTE])) == ("decided", "COMPLETE", 22)


def test_a_finding_is_corrected_and_the_correction_withdrawn(desk, visit, width):
    before = desk.week(rows(without=[10]), report="report")
    page = visit("report/index.html", width=width)
    press(page.locator("#findings"), "Make a correction")
    press(page, "Hot well was out of service that day")
    save(page)
    assert desk.week("log.csv", report="report")["verdict"] == "COMPLETE"
    page.reload()
    press(page.locator("#kept"), "Withdraw this answer")
    save(page)
    assert desk.week("log.csv", report="report")["findings"] == before["findings"]
    page.reload()
    expect(page.locator("#tray")).to_be_hidden()


def test_an_excuse_is_confirmed_and_then_its_reading_is_corrected(desk, visit):
    given = {"notes": [("ST-1", "2026-06-01", "The hot well was out of service on Wednesday.")], "arm": "vocab"}
    desk.verify(rows(without=[10, 12]), **given, report="report")
    page = visit("report/index.html")
    press(page, "Confirm the excuse")
    save(page)
    row = desk.week("log.csv", **given, report="report")
    assert (row["verdict"], row["notes"][0]["by"]) == ("COMPLETE", "person")
    page.reload()
    press(page, "Correct how it was read")
    press(page, "It changes no check")
    save(page)
    assert len(desk.week("log.csv", **given, report="report")["findings"]) == 2


def test_an_audit_is_confirmed_and_an_answer_that_is_undone_is_not_saved(desk, visit):
    desk.verify(rows(), report="report")
    page = visit("report/index.html")
    press(page, "The result is wrong")
    press(page, "Undo")
    expect(page.locator("#tray")).to_be_hidden()
    press(page, "The result is right")
    save(page)
    assert brief(desk.week("log.csv", report="report")) == CLEAN
    page.reload()
    expect(page.locator("#audit .badge")).to_have_text("Confirmed by a person")


def test_an_answer_that_was_changed_and_saved_again_replaces_the_first(desk, visit):
    desk.verify(rows(without=[10]), notes=[NOTE], report="report")
    page = visit("report/index.html")
    press(page, "It excuses the marked gap")
    first = save(page, "first")
    press(page, "Undo")
    press(page, "It changes no check")
    for path in (save(page, "second"), first):
        assert desk.command("answer", path, "--chain", "chain.yml").exit_code == 0
    assert brief(desk.week("log.csv", notes=[NOTE])) == ("decided", "NOT-RECORDED", 27)


def test_two_tabs_lose_no_draft(desk, visit):
    desk.add_stores("ST-2")
    desk.verify(rows() + rows("ST-2"), report="report")
    tabs = [visit("report/index.html", f"store={store}") for store in desk.stores]
    for tab in tabs:
        press(tab, "The result is right")
        expect(tabs[0].locator("#tray")).to_be_visible()
    expect(tabs[0].locator("#drafted")).to_have_text("2 answers to save")


def test_users_text_stays_text_on_the_page_and_in_the_saved_answers(desk, visit):
    text = """</script><img src=x onerror=alert(1)>'"&amp; <!-- =1+1 {{x}} 店"""
    desk.settings["brand"] = text
    desk.stores["ST-1"] |= {"name": text, "area": text}
    desk.units["EQ-H1"]["description"] = text
    table = rows(without=[10], E2={"reading": "100", "comment": text})
    arm = reading_as({})
    desk.verify(table, notes=[("ST-1", "2026-06-01", text)], arm=arm, report="report")
    page = visit("report/index.html")
    expect(page.locator("h1")).to_have_text(text)
    expect(page.locator("#findings blockquote")).to_have_text(text)
    press(page.locator("#questions"), "Something else")
    expect(page.locator(".picker fieldset label").last).to_have_text(text)
    press(page, "Cancel")
    press(page.locator("#questions"), "It changes no check")
    page.locator("#questions .draft input").fill(text)
    page.locator("#drafted").click()
    page.locator("#by").fill(text)
    for view in ("Trends", "Store record"):
        page.get_by_role("link", name=view).click()
    expect(page.locator(".lines tr.range td").last).to_have_text(text)
    assert page.locator("img").count() == 0
    (row,) = json.loads(save(page).read_text())["answers"][0]["rows"]
    assert (row["why"], row["by"], row["words"]) == (text, text, text)


def on_the_page(visit):
    page = visit("report/index.html")
    question = page.locator("#questions [data-store=ST-1]")
    press(question, "Something else")
    question.get_by_label("Hot well").check()
    for label in ("First day", "Last day"):
        question.get_by_label(label).fill("2026-06-03")
    press(question, "Give this answer")
    press(page.locator("#questions [data-store=ST-3]"), "Keep")
    question = page.locator("#questions [data-store=ST-4]")
    press(question, "Something else")
    question.get_by_role("textbox").fill("38")
    press(question, "Give this answer")
    press(page.locator("#audit [data-store=ST-7]"), "The result is right")
    return save(page, "sent")


def in_a_workbook(book):
    desk = Desk(Path())
    for sheet, store, *answer in (
        ("Review", "ST-1", "out of service", "EQ-H1", "2026-06-03"),
        ("Review", "ST-3", "keep", 1),
        ("Review", "ST-4", "reads", 38),
        ("Audit", "ST-7", "confirmed"),
    ):
        row = [each["store"] for each in desk.sheet(sheet, book)].index(store)
        desk.answer(*answer, sheet=sheet, row=row, book=book)
    return book


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_the_page_the_workbook_and_a_released_workbook_give_the_same_results(release, tmp_path, visit):
    given, results = {"chain": "chain.yml", "notes": "notes.csv", "through": "2026-06-07"}, []
    ways = (lambda: on_the_page(visit), lambda: in_a_workbook("report/report.xlsx"))
    for n, answer in enumerate((*ways, lambda: in_a_workbook("unanswered.xlsx"))):
        with chdir(shutil.copytree(release, tmp_path / str(n), ignore=shutil.ignore_patterns("answers*", "report"))):
            before = kit.verify("log.csv", **given, report="report").rows
            assert CliRunner().invoke(app, ["answer", str(answer()), "--chain", "chain.yml"]).exit_code == 0
            results.append(kit.verify("log.csv", **given).rows)
    assert results[0] == results[1] == results[2]
    assert [new["store"] for old, new in zip(before, results[0], strict=True) if old != new] == [
        f"ST-{n}" for n in (1, 3, 4, 7)
    ]

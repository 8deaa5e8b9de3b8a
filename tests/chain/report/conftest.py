from pathlib import Path

import pytest

import kit
from tests.board.workspaces import chromium
from tools.example_weeks import LAST_WEEK, write_example

WIDTHS = {"phone": {"width": 390, "height": 844}, "desk": {"width": 1280, "height": 800}}


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    """Opens a report offline. By the test's end it must have logged no error and fetched nothing."""
    context, faults = browser.new_context(offline=True), []
    context.set_default_timeout(30_000)

    def opened(path, link="", width="desk"):
        page = context.new_page()
        page.set_viewport_size(WIDTHS[width])
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("request", lambda request: request.url.startswith(("file:", "blob:")) or faults.append(request.url))
        page.goto(f"{Path(path).resolve().as_uri()}#{link}")
        page.wait_for_selector("body.ready")
        return page

    yield opened
    context.close()
    assert faults == []


@pytest.fixture(params=WIDTHS)
def width(request):
    return request.param


@pytest.fixture(scope="session")
def quarter(tmp_path_factory):
    """The page of the last of 13 weeks."""
    write_example(folder := tmp_path_factory.mktemp("quarter"))
    given = {"chain": folder / "chain.yml", "notes": folder / "notes.csv", "week": str(LAST_WEEK)}
    kit.verify(folder / "exports", **given, report=folder / "report")
    return folder / "report/index.html"

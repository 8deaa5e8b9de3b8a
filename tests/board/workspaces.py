"""Small workspaces to publish, and a browser to read them with."""

import json
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from kit.base.files import shipped
from kit.rules.answer import Answer
from tools.environment import BROWSERS

PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}


def small_corpus(folder, weeks=12, **about):
    """The first few of the designed weeks."""
    (folder / "packs").mkdir(parents=True)
    key = shipped("corpus/key.jsonl").read_text().splitlines()[:weeks]
    for line in key:
        shutil.copy(shipped(f"corpus/packs/{json.loads(line)['file']}.txt"), folder / "packs")
    shutil.copy(shipped("corpus/stores.json"), folder)
    (folder / "key.jsonl").write_text("\n".join(key) + "\n")
    (folder / "about.json").write_text(json.dumps(about))
    return folder


def ask(week):
    return Answer(review=["What happened?"])


@contextmanager
def chromium():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        pytest.fail("The browser tests need Chromium on PATH, such as from `sudo apt-get install chromium`.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@contextmanager
def visit(browser, address, viewport=DESKTOP, **options):
    """A page with its charts drawn. On leaving, it must have logged no error and asked for nothing outside the site."""
    page, faults = browser.new_page(viewport=viewport, offline=True, **options), []
    page.set_default_timeout(90_000)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("requestfailed", lambda request: faults.append(request.url))
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url))
    try:
        page.goto(address)
        page.wait_for_function("!document.querySelector('.chart:not([data-drawn])')")
        yield page
        assert faults == []
    finally:
        page.close()

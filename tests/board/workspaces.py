"""Small workspaces to publish, and a browser to read them with."""

import json
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

import kit
from kit.base.files import shipped
from kit.grading.exchange import import_replies
from kit.rules.answer import Answer
from tests.grading.model_server import ModelServer, completion, file_in, right_reply
from tools.environment import browser_program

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


def imported(workspace, run_id, **changes):
    """The fixture's replies on the 64 weeks."""
    source = next(shipped("data/fixtures").rglob("source.json"))
    (workspace / "source.json").write_text(json.dumps(json.loads(source.read_text()) | changes))
    import_replies(run_id, source.with_name("replies.jsonl"), workspace / "source.json", shipped("corpus"), workspace)


def model_run(workspace, run_id, wrong=(), arm="model_pack", model="Tiny-1B", **options):
    """Through the real client. model_pack gets the key's answer but on `wrong` weeks, and model_notes "none"."""
    server = ModelServer()

    def respond(body):
        if arm == "model_notes":
            notes = re.findall(r"^Note \d+", body["messages"][-1]["content"], re.MULTILINE)
            return completion(json.dumps({"notes": ["none"] * len(notes)}))
        file = file_in(body)
        return completion("I cannot say." if file in wrong else right_reply(file))

    server.respond = respond
    try:
        with pytest.MonkeyPatch.context() as patch:
            for name, value in {"BASE_URL": server.url, "MODEL": model, "API_KEY": "none"}.items():
                patch.setenv(name, value)
            return kit.run_arm(run_id, arm, workspace=workspace, confirm=True, **options)
    finally:
        server.close()


@contextmanager
def chromium():
    program = browser_program()
    if program is None:
        pytest.fail("The browser tests need Chromium on PATH, such as from `sudo apt-get install chromium`.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


def drawn(page):
    page.wait_for_function("!document.querySelector(':is(.chart, .explorer):not([data-drawn])')")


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
        drawn(page)
        yield page
        assert faults == []
    finally:
        page.close()

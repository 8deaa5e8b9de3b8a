"""The README's picture, taken from the example's desk report: `python -m tools.pictures`."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import kit
from tools.environment import ROOT, browser_program
from tools.example_weeks import LAST_WEEK, write_example

PICTURE = ROOT / "docs/img/report.png"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        write_example(folder := Path(scratch))
        chain, notes, report = folder / "chain.yml", folder / "notes.csv", folder / "report"
        kit.verify(folder / "exports", chain=chain, notes=notes, week=str(LAST_WEEK), report=report)
        browser = playwright.chromium.launch(executable_path=browser_program())
        page = browser.new_page(viewport={"width": 1640, "height": 808})
        week, trends = (f"{(report / 'index.html').as_uri()}#{link}" for link in ("area=South&q=Union", "view=trends"))
        frames = "".join(f'<iframe src="{link}" scrolling="no"></iframe>' for link in (week, trends))
        style = "body { display: flex; gap: 12px; height: 790px } iframe { flex: 1; border: 1px solid #ccc }"
        (folder / "both.html").write_text(f"<!doctype html><style>{style}</style>{frames}", encoding="utf-8")
        page.goto((folder / "both.html").as_uri())
        for frame in page.frames[1:]:
            frame.wait_for_selector("body.ready")
        page.screenshot(path=PICTURE)
    print(f"Wrote {PICTURE.relative_to(ROOT)}.")


if __name__ == "__main__":
    main()

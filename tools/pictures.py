"""The README's pictures, taken from the rendered board: `python -m tools.pictures`."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from tools.environment import BROWSERS, ROOT

PAGES = ROOT / "reports/site/notebooks"
MARGIN = 16
# Each picture's page, and the elements at its top and its foot.
PICTURES = {
    "headline": ("index.html", ".chart >> nth=1", ".chart >> nth=1"),
    "explorer": ("03-explorer.html", ".sw", ".sw-strips"),
}


def main(folder: Path = ROOT / "docs/img") -> None:
    folder.mkdir(exist_ok=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, BROWSERS))))
        page = browser.new_page(viewport={"width": 1280, "height": 3200}, device_scale_factor=1.5)
        for name, (file, first, last) in PICTURES.items():
            page.goto((PAGES / file).as_uri())
            page.add_style_tag(content=".code-fold { display: none } .explorer .week { border: 0 !important }")
            page.wait_for_function("!document.querySelector(':is(.chart, .explorer):not([data-drawn])')")
            top, foot = (page.locator(selector).first.bounding_box() for selector in (first, last))
            assert top and foot
            page.screenshot(
                path=folder / f"{name}.png",
                clip={
                    "x": top["x"] - MARGIN,
                    "y": top["y"] - MARGIN / 2,
                    "width": top["width"] + 2 * MARGIN,
                    "height": foot["y"] + foot["height"] - top["y"] + MARGIN,
                },
            )
            print(f"Wrote docs/img/{name}.png.")


if __name__ == "__main__":
    main()

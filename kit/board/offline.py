"""Making a rendered site work with no network and no server."""

import os
import re
import shutil
from pathlib import Path

import vl_convert

# Quarto adds requirejs and jQuery from a CDN for any HTML output, and modules that no browser loads from a file.
_UNWANTED = re.compile(
    r'<script src="https?://[^>]*></script>\n?'
    r"|<script [^>]*>define\('jquery'.*?</script>\n?"
    r'|<script src="[^"]*site_libs/quarto-html/[^"]*" type="module"></script>\n?'
)
_SKIP = '<a class="skip" href="#quarto-document-content">Skip to the page</a>'


def make_offline(site: Path, theme: Path) -> None:
    """One Vega bundle and one script of our own serve every page."""
    scripts = site / "site_libs" / "board"
    scripts.mkdir(parents=True, exist_ok=True)
    bundle = vl_convert.javascript_bundle()  # type: ignore[call-arg]  # its stub omits the default
    (scripts / "vega.js").write_text(bundle, encoding="utf-8")
    shutil.copyfile(theme / "board.js", scripts / "board.js")
    for page in (site / "notebooks").rglob("*.html"):
        head, end, body = page.read_text(encoding="utf-8").partition("</head>")
        if "board/board.js" in head:
            continue
        folder = Path(os.path.relpath(scripts, page.parent)).as_posix()
        names = ["vega.js", "board.js"] if '<figure class="chart' in body else ["board.js"]
        ours = "".join(f'<script defer src="{folder}/{name}"></script>\n' for name in names)
        body = re.sub("<body[^>]*>", lambda tag: tag[0] + _SKIP, body, count=1)
        page.write_text(
            f'{_UNWANTED.sub("", head)}{ours}<link rel="icon" href="data:,">\n{end}{body}', encoding="utf-8"
        )

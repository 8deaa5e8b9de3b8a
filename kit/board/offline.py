"""Making a rendered site work with no network and no server."""

import os
import re
import shutil
from pathlib import Path

import vl_convert

from kit.board.explorer import write_weeks
from kit.board.published import Published

# Quarto adds requirejs and jQuery from a CDN for any HTML output, and modules that no browser loads from a file.
_UNWANTED = re.compile(
    r'<script src="https?://[^>]*></script>\n?'
    r"|<script [^>]*>define\('jquery'.*?</script>\n?"
    r'|<script src="[^"]*site_libs/quarto-html/[^"]*" type="module"></script>\n?'
)
_SKIP = '<a class="skip" href="#quarto-document-content">Skip to the page</a>'
# Each script, and the markup of a page that needs it.
_SCRIPTS = {"vega.js": '<figure class="chart', "board.js": "", "explorer.js": '<div class="explorer'}


def make_offline(site: Path, board: Published) -> None:
    """One Vega bundle, our own scripts and the explorer's weeks serve every page."""
    scripts = site / "site_libs" / "board"
    shutil.rmtree(scripts / "weeks", ignore_errors=True)
    write_weeks(board, scripts / "weeks")
    bundle = vl_convert.javascript_bundle()  # type: ignore[call-arg]  # its stub omits the default
    (scripts / "vega.js").write_text(bundle, encoding="utf-8")
    for script in Path(__file__).with_name("scripts").glob("*.js"):
        shutil.copyfile(script, scripts / script.name)
    for page in (site / "notebooks").rglob("*.html"):
        head, end, body = page.read_text(encoding="utf-8").partition("</head>")
        if "board/board.js" in head:
            continue
        folder = Path(os.path.relpath(scripts, page.parent)).as_posix()
        names = [name for name, markup in _SCRIPTS.items() if markup in body]
        ours = "".join(f'<script defer src="{folder}/{name}"></script>\n' for name in names)
        body = re.sub("<body[^>]*>", lambda tag: tag[0] + _SKIP, body, count=1)
        page.write_text(
            f'{_UNWANTED.sub("", head)}{ours}<link rel="icon" href="data:,">\n{end}{body}', encoding="utf-8"
        )

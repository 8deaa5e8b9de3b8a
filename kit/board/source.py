"""The package's own modules, read from their source without importing them."""

import ast
from pathlib import Path

import pandas as pd

import kit

# In running order. A module belongs to the first stage that has its name or its folder.
STAGES = {
    "Start": ["kit/__init__.py", "kit/__main__.py", "kit/cli/", "kit/verification/"],
    "Read a week": ["kit/packs/", "kit/chain/tables/", "kit/chain/config/", "kit/chain/exports/"],
    "Read its notes": ["kit/notes/", "kit/arms/"],
    "Apply the rules": ["kit/rules/"],
    "Ask and report": ["kit/chain/", "kit/view/"],
    "Grade the arms": ["kit/grading/"],
    "Publish": ["kit/board/"],
    "Shared": ["kit/"],
}


def modules() -> pd.DataFrame:
    """Each module's `stage`, and its `job`, which is the first line of its docstring."""
    package = Path(kit.__file__).parent
    places = [(stage, start) for stage, starts in STAGES.items() for start in starts]
    rows = []
    for path in package.rglob("*.py"):
        name = path.relative_to(package.parent).as_posix()
        if "_shipped" not in name:
            place = next(n for n, (_, start) in enumerate(places) if name.startswith(start))
            job = (ast.get_docstring(ast.parse(path.read_bytes())) or "").partition("\n")[0]
            rows.append((place, places[place][0], name, job))
    return pd.DataFrame([row[1:] for row in sorted(rows)], columns=["stage", "module", "job"])

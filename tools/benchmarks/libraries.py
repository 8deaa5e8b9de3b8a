"""What each dependency costs to install and to import, for the board: `python -m tools.benchmarks.libraries`."""

import json
import os
import platform
import re
import subprocess
import sys
import tomllib
from importlib.metadata import distribution
from pathlib import Path

from kit.base.files import write_text

ROOT = Path(__file__).parents[2]
MODULES = {"pyyaml": "yaml", "python-dotenv": "dotenv", "vl-convert-python": "vl_convert"}
_TIMED = "import time; started = time.process_time(); import {}; print(time.process_time() - started)"


def measure(library: str) -> dict[str, object]:
    paths = (Path(str(file.locate())) for file in distribution(library).files or () if file.suffix != ".pyc")
    command = [sys.executable, "-c", _TIMED.format(MODULES.get(library, library.replace("-", "_")))]
    return {
        "library": library,
        "version": distribution(library).version,
        "megabytes": round(sum(path.stat().st_size for path in paths if path.is_file()) / 1e6, 1),
        "import_seconds": round(min(float(subprocess.check_output(command)) for _ in range(3)), 4),
    }


def main() -> None:
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    record = {
        "format_version": 1,
        "command": "python -m tools.benchmarks.libraries",
        "hardware": f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}",
        "libraries": [measure(re.split(r"[^\w-]", line)[0]) for line in declared],
    }
    write_text(ROOT / "data/benchmarks/libraries.json", json.dumps(record, indent=1) + "\n")


if __name__ == "__main__":
    main()

"""The project's sets under corpus/built are not in git. A checkout builds each when it is first needed."""

import subprocess
import sys
from pathlib import Path

from kit.base.errors import InputError


def built(folder: Path) -> Path:
    """The folder, which is written first if it is a published set that this checkout lacks."""
    place = folder.resolve().parent
    checkout = place.parent.parent
    if (
        folder.exists()
        or place.parts[-2:] != ("corpus", "built")
        or not Path(__file__).is_relative_to(checkout / "kit")
    ):
        return folder
    from filelock import FileLock

    place.mkdir(exist_ok=True)
    with FileLock(place / ".lock"):
        if not folder.exists():
            command = [sys.executable, "-m", "corpus.build", folder.name]
            done = subprocess.run(command, cwd=checkout, capture_output=True, text=True)
            if done.returncode:
                raise InputError(done.stderr.strip().splitlines()[-1], file=str(folder))
    return folder

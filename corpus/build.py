"""Write the frozen sets, or those named, as corpora under corpus/built: python -m corpus.build [NAME...]"""

import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from corpus.live import sets as live
from corpus.wordings import build as wordings

BUILT = Path(__file__).parent / "built"


def main(names: Sequence[str] = (), built: Path = BUILT) -> None:
    writers = wordings.writers() | live.writers()
    if unknown := sorted(set(names) - writers.keys()):
        sys.exit(f"no set is named {unknown[0]}; there are {', '.join(writers)}")
    built.mkdir(exist_ok=True)
    for name in names or writers:
        # A set appears whole or not at all.
        with tempfile.TemporaryDirectory(prefix=".", dir=built) as scratch:
            writers[name](Path(scratch) / name)
            shutil.rmtree(built / name, ignore_errors=True)
            (Path(scratch) / name).rename(built / name)


if __name__ == "__main__":
    main(sys.argv[1:])

"""Quarto runs this after it renders."""

import os
from pathlib import Path

from kit.board.offline import make_offline
from kit.board.published import open_published

make_offline(Path(os.environ["QUARTO_PROJECT_OUTPUT_DIR"]), open_published())

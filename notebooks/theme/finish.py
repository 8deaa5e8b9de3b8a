"""Quarto runs this after it renders."""

import os
from pathlib import Path

from kit.board.offline import make_offline

make_offline(Path(os.environ["QUARTO_PROJECT_OUTPUT_DIR"]), Path(__file__).parent)

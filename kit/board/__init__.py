"""What a notebook needs to be a page of the board. Only the names in `__all__` are public.

    board = open_board()
    alt.Chart(board.arms).mark_bar().encode(x="wrong", y="label")

Importing it gives Altair the board's theme, whose charts show in JupyterLab and on a site with no network.
"""

from kit.board.frames import Board, open_board
from kit.board.show import answer, figures, quoted, say, stations, tiles
from kit.board.tables import table
from kit.board.theme import colours, use_theme
from kit.board.wording import dollars, duration, interval, listed, percent, rate, shares

__all__ = [
    "Board",
    "answer",
    "colours",
    "dollars",
    "duration",
    "figures",
    "interval",
    "listed",
    "open_board",
    "percent",
    "quoted",
    "rate",
    "say",
    "shares",
    "stations",
    "table",
    "tiles",
]

use_theme()

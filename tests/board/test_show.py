import re
from urllib.parse import unquote

import pytest

from kit.board.show import rows, say, table
from kit.board.wording import dollars, duration, percent, rate


def test_what_is_not_known_is_never_shown_as_zero():
    html = table(rows("arm, tokens", ("a", 0), ("b", None)), "Tokens").markup
    assert "<td>0</td>" in html and "<td><i>not measured</i></td>" in html


def test_the_csv_has_plain_values_and_no_formula():
    html = table(rows("note, share", ("=1+1", -0.125)), "Notes", formats={"share": "{:.0%}"}).markup
    assert unquote(re.search('utf-8,(.*?)"', html)[1]) == "note,share\n'=1+1,-0.125\n"


def test_a_cell_is_text_and_a_sentence_links_only_to_the_board():
    assert "<td>**a** &lt;b&gt;</td>" in table(rows("note", ("**a** <b>",)), "Notes").markup
    assert say("[a](06-evals.ipynb) [b](https://example.org)").markup.count("<a ") == 1


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        (rate(1, 300), "1 of 300 (0.3%)"),
        (percent(1 / 5000), "under 0.1%"),
        (percent(299 / 300), "99.7%"),
        (dollars(0.00042), "$0.00042"),
        (dollars(2496.2), "$2,496"),
        (duration(0.0044), "4.4 ms"),
        (duration(7200), "2.0 h"),
    ],
)
def test_a_small_number_is_not_rounded_away(said, expected):
    assert said == expected

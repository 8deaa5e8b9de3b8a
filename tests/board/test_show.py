import json
import re
from html import unescape
from urllib.parse import unquote_to_bytes

import altair as alt
import pandas as pd
import pytest

from kit.board import answer, dollars, duration, figures, percent, rate, say, shares, table


def csv_of(shown):
    return unquote_to_bytes(unescape(re.search('utf-8,(.*?)"', shown.markup)[1]))


def drawn(chart):
    return alt.renderers.get()(chart.to_dict())


def test_what_is_not_known_is_never_shown_as_zero():
    tokens = pd.DataFrame({"arm": ["a", "b"], "tokens": [0, None], "weeks": 4})
    html = table(tokens, "Tokens").markup
    assert "<td>0</td>" in html and "<td><i>not measured</i></td>" in html
    assert list(shares(tokens, "tokens").said) == ["0 of 4 (0%)"]
    assert {rate(None, 4), dollars(float("nan")), duration(pd.NA), percent(None)} == {"not measured"}
    assert "Not measured." in answer("", otherwise="No run.").markup


def test_the_csv_has_units_in_its_headings_and_is_marked_as_utf_8():
    frame = pd.DataFrame({"limit": ["41 °F"], "share": 0.125, "cost": 1234.5, "time": 7200, "size": 3, "gain": -0.02})
    shown = table(frame, "Costs", units={"share": "%", "cost": "$", "time": "s", "size": "MB", "gain": "points"})
    heads = "limit,share (%),cost (US$),time (s),size (MB),gain (percentage points)"
    assert csv_of(shown) == f"{heads}\n41 °F,12.5,1234.5,7200,3,-2\n".encode("utf-8-sig")
    assert all(f"<td>{cell}</td>" in unescape(shown.markup) for cell in ("12%", "$1,234", "2.0 h", "3 MB"))


def test_the_csv_has_no_formula_and_none_of_our_markup():
    frame = pd.DataFrame({"=head": ["=1+1"], "ours": ["`a` **b**"], "theirs": ["`a`"]})
    assert csv_of(table(frame, "Notes", prose=["ours"])).decode("utf-8-sig") == "'=head,ours,theirs\n'=1+1,a b,`a`\n"


def test_a_cell_is_text_and_a_link_leads_only_to_the_board():
    notes = pd.DataFrame({"note": ["**a** <b>", "c"], "to": ["https://example.org", "06-evals.ipynb"]})
    html = table(notes, "Notes", link="to").markup
    assert "<td>**a** &lt;b&gt;</td>" in html and '<a href="06-evals.ipynb">c</a>' in html and "example" not in html
    assert say("[a](06-evals.ipynb) [b](https://example.org)").markup.count("<a ") == 1
    assert "<a " not in figures((1, "week", "https://example.org")).markup


def test_a_chart_publishes_only_the_columns_that_it_draws():
    frame = pd.DataFrame({"arm": ["a"], "wrong": [1], "private_note": ["A name"]})
    bundle = drawn(alt.Chart(frame, title="Wrong").mark_bar().encode(x="wrong:Q", y="arm:N"))
    assert bundle["application/vnd.vegalite.v5+json"]["datasets"] == {"data-0": [{"arm": "a", "wrong": 1}]}
    assert "A name" not in json.dumps(bundle)


def test_a_chart_may_have_a_row_for_every_answer():
    bundle = drawn(alt.Chart(pd.DataFrame({"wrong": range(6000)})).mark_bar().encode(x="sum(wrong):Q"))
    assert len(bundle["application/vnd.vegalite.v5+json"]["datasets"]["data-0"]) == 6000


def test_a_chart_of_nothing_says_not_measured():
    bundle = drawn(alt.Chart(pd.DataFrame({"wrong": []}), title="Weeks wrong").mark_bar().encode(x="wrong:Q"))
    assert "Not measured." in bundle["text/html"] and "Weeks wrong" in bundle["text/html"]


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

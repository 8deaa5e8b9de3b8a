"""The charts that several pages share. Each returns an Altair chart, which a notebook can change further."""

from typing import Any

import altair as alt
import pandas as pd

from kit.board.palette import ACCENT, ARM_COLOURS, GLOSSED, GREY, OUTCOME_COLOURS, SECOND_LINE
from kit.board.theme import colours, use_theme
from kit.board.wording import FOR_A_PERSON, rate
from kit.grading.graders import OUTCOMES
from kit.grading.statistics import wilson
from kit.rules.standard import VERDICTS

use_theme()

_FIT = {"type": "fit-x", "contains": "padding"}
_LINES = f"split(datum.label, '{SECOND_LINE}')"


def down(field: str) -> alt.Y:
    """Names down the side, in the frame's order."""
    axis = alt.Axis(labelExpr=_LINES, labelOffset=alt.ExprRef(f"-6 * (length({_LINES}) - 1)"))
    return alt.Y(f"{field}:N", sort=None, axis=axis)


def titled(chart: Any, title: str, subtitle: str = "", **size: Any) -> Any:
    """A chart as wide as the page. The title says what it shows, and the subtitle how to read it."""
    return chart.properties(title={"text": title, "subtitle": subtitle}, width="container", autosize=_FIT, **size)


def named_rows(frame: pd.DataFrame, by: str = "label") -> alt.Chart:
    """A chart with a row for each value of `by`. An arm's name says little, so a few words go under it."""
    chart: alt.Chart = alt.Chart(frame.assign(**{by: frame[by].replace(GLOSSED)})).encode(y=down(by))
    return chart


def _above(base: alt.Chart) -> Any:
    """Each row's figures in words, so that nothing rests on colour."""
    return base.mark_text(align="left", dy=-10).encode(x=alt.value(0), text="said:N")


def outcomes(frame: pd.DataFrame, title: str, subtitle: str = "", by: str = "label") -> Any:
    """Whole weeks right, referred and wrong: one bar for each row of the frame."""
    said = [" · ".join(f"{row[name]:,.0f} {name}" for name in OUTCOMES) for _, row in frame.iterrows()]
    base = named_rows(frame[[by, *OUTCOMES]].assign(said=said), by)
    bars = (
        base.transform_fold(list(OUTCOMES), as_=["outcome", "weeks"])
        .transform_calculate(place=f"indexof({list(OUTCOMES)}, datum.outcome)")
        .mark_bar(height=15, yOffset=7)
        .encode(
            x=alt.X("weeks:Q", stack="normalize", axis=None),
            color=alt.Color("outcome:N", scale=colours(OUTCOME_COLOURS)),
            order="place:Q",
            tooltip=["outcome:N", "weeks:Q"],
        )
    )
    return titled(bars + _above(base), title, subtitle, height=alt.Step(42))


def bars(
    frame: pd.DataFrame,
    value: str,
    by: str,
    title: str,
    subtitle: str = "",
    *,
    said: Any = "{:,.0f}".format,
    colour: str | None = None,
    palette: dict[str, str] = ARM_COLOURS,
    most: float | None = None,
) -> Any:
    """One bar for each row, with its value in words: `said` is a function of the value, or a column's name."""
    words = frame[said] if isinstance(said, str) else frame[value].map(said)
    data = frame[list(dict.fromkeys([by, value, colour or by]))].astype({value: float}).assign(said=words)
    base = named_rows(data, by)
    fill = alt.Color(f"{colour}:N", scale=colours(palette, data[colour]), legend=None) if colour else alt.value(ACCENT)
    scale = alt.Scale(domain=[0, most or float(data[value].max()) or 1])
    drawn: Any = base.mark_bar(height=12, yOffset=5).encode(x=alt.X(f"{value}:Q", axis=None, scale=scale), color=fill)
    if most:  # the whole, of which each bar is a share
        whole = base.transform_calculate(whole=str(most)).mark_bar(height=12, yOffset=5, color=GREY, opacity=0.2)
        drawn = whole.encode(x=alt.X("whole:Q", axis=None, scale=scale)) + drawn
    return titled(drawn + _above(base), title, subtitle, height=alt.Step(38))


def intervals(frame: pd.DataFrame, count: str, title: str, subtitle: str = "", by: str = "label") -> Any:
    """`count` as a share of `weeks`, with Wilson's 95% interval."""
    pairs = list(zip(frame[count], frame["weeks"], strict=True))
    low, high = zip(*(wilson(*pair) for pair in pairs), strict=True)
    data = frame[list(dict.fromkeys([by, "arm"]))].assign(
        share=frame[count] / frame["weeks"], low=low, high=high, said=[rate(*pair) for pair in pairs]
    )
    base = named_rows(data.round(4), by)
    colour = alt.Color("arm:N", scale=colours(ARM_COLOURS, data["arm"]), legend=None)
    x = alt.X("low:Q", title=None, axis=alt.Axis(format="%"), scale=alt.Scale(domain=[0, 1]))
    line = base.mark_rule(strokeWidth=3, yOffset=5, opacity=0.55).encode(x=x, x2="high:Q", color=colour)
    dot = base.mark_circle(size=90, opacity=1, yOffset=5).encode(x="share:Q", color=colour)
    return titled(line + dot + _above(base), title, subtitle, height=alt.Step(38))


def differences(contests: pd.DataFrame, title: str, subtitle: str = "") -> Any:
    """Paired differences in the share of weeks right, each with its interval, about a line at none."""
    said = [f"{row.result}: fixes {row.fixed}, breaks {row.broken}" for row in contests.itertuples()]
    data = contests[["label", "arm", "difference", "low", "high"]].assign(said=said)
    base = named_rows(data)
    colour = alt.Color("arm:N", scale=colours(ARM_COLOURS, data["arm"]), legend=None)
    x = alt.X("low:Q", title=None, axis=alt.Axis(labelExpr="datum.value ? format(100 * datum.value, '+.0f') : 0"))
    none = alt.Chart(pd.DataFrame({"low": [0]})).mark_rule(color=GREY, strokeDash=[3, 3]).encode(x=x)
    line = base.mark_rule(strokeWidth=3, yOffset=5, opacity=0.55).encode(x=x, x2="high:Q", color=colour)
    dot = base.mark_circle(size=90, opacity=1, yOffset=5).encode(x="difference:Q", color=colour)
    return titled(none + line + dot + _above(base), title, subtitle, height=alt.Step(38))


def grid(frame: pd.DataFrame, across: str, by: str, shade: str, text: str, title: str, subtitle: str = "") -> Any:
    """A table of cells, each with its `text` and tinted by `shade`, which runs from 0 to 1.

    Where the frame has a column `outcome`, a cell takes the colour of right, referred or wrong.
    """
    # Headings that would collide are turned on their side. Room is set aside before `width` loses the row names.
    longest = max(len(line) for name in frame[across] for line in str(name).split(SECOND_LINE))
    tight = f"min(width, containerSize()[0] - 200) / {frame[across].nunique()} < {6.2 * longest:.0f}"
    top = alt.Axis(
        orient="top",
        labelExpr=_LINES,
        labelAngle=alt.ExprRef(f"{tight} ? 270 : 0"),
        labelAlign=alt.ExprRef(f"{tight} ? 'left' : 'center'"),
        labelBaseline=alt.ExprRef(f"{tight} ? 'middle' : 'bottom'"),
        labelOffset=alt.ExprRef(f"{tight} ? -6 * (length({_LINES}) - 1) : 0"),
        labelPadding=alt.ExprRef(f"{tight} ? 6 : {13 * max(str(n).count(SECOND_LINE) for n in frame[across]) + 6}"),
        minExtent=alt.ExprRef(f"{tight} ? {6.2 * longest:.0f} : 0"),
        labelFontSize=11,
        labelLineHeight=13,
    )
    columns = dict.fromkeys([across, by, shade, text, *({"outcome"} & set(frame))])
    base = named_rows(frame[list(columns)], by).encode(x=alt.X(f"{across}:N", sort=None, title=None, axis=top))
    tint = alt.Opacity(f"{shade}:Q", scale=alt.Scale(domain=[0, 1], range=[0.04, 0.6]), legend=None)
    hue = alt.Color("outcome:N", scale=colours(OUTCOME_COLOURS), legend=None)
    cells = base.mark_rect(cornerRadius=3, width=alt.ExprRef("bandwidth('x') - 3"), height=31).encode(
        opacity=tint, color=hue if "outcome" in frame else alt.value(ACCENT)
    )
    chart = (cells + base.mark_text().encode(text=f"{text}:N")).configure_scale(bandPaddingInner=0)
    return titled(chart, title, subtitle, height=alt.Step(34))


def confusion(key: "pd.Series[str]", said: "pd.Series[str]", title: str, subtitle: str = "") -> Any:
    """Weeks by the key's verdict (down) and what was said (across). Agreement is green, and a referral amber."""
    counts = pd.crosstab(key, said)
    order = list(dict.fromkeys([*VERDICTS, FOR_A_PERSON, *counts.index, *counts.columns]))
    cells = pd.DataFrame(
        {"key": row, "said": column, "weeks": counts.loc[row, column]}
        for row in order
        for column in order
        if row in counts.index and column in counts.columns
    )
    outcome = cells.said.map({FOR_A_PERSON: "referred"}).fillna("wrong").mask(cells.key == cells.said, "right")
    # One wrong week must catch the eye beside a hundred right ones.
    shade = (0.35 + 0.65 * cells.weeks / cells.weeks.max()).where(cells.weeks > 0, 0)
    shown = cells.assign(outcome=outcome, shade=shade, text=cells.weeks.astype(str).replace("0", ""))
    shown["said"] = shown.said.str.replace("READING-", f"READING-{SECOND_LINE}")
    return grid(shown, "said", "key", "shade", "text", title, subtitle)

"""The one Altair theme, its colours, and a renderer whose charts show in JupyterLab and on a site with no network."""

import json
from collections.abc import Iterable
from typing import Any

import altair as alt
from markupsafe import Markup

from kit.board.markup import render

ACCENT, GREY = "#3578d4", "#8d96a3"
OUTCOME_COLOURS = {"right": "#279c78", "referred": "#eab543", "wrong": "#d5392f"}
VERDICT_COLOURS = {
    "COMPLETE": "#1f9d6b",
    "DAYPART-MISSING": "#b0362e",
    "NOT-RECORDED": "#e0483e",
    "OUT-OF-WINDOW": "#e0a010",
    "READING-OUT-OF-RANGE": "#d6479b",
    "IDENTICAL-RUN": "#8465e0",
}
ARM_COLOURS = {
    "reader": ACCENT,
    "cascade": "#8465e0",
    "model_notes": "#d6479b",
    "model_pack": "#e07b39",
    "tuned": "#4fa8a8",
    "vocab_dates": "#a07c3b",
    "vocab": "#c4ab7c",
    "modal": "#74808f",
    "store": "#a6adb7",
}
SECOND_LINE = " · "  # in an axis label, what follows this goes on a line of its own

# Text and rules take the page's own colour, so that switching between light and dark draws nothing again.
_INK = "currentColor"
_CONFIG = {
    "background": "transparent",
    "font": "system-ui, sans-serif",
    "view": {"stroke": None},
    "mark": {"color": ACCENT},
    "text": {"color": _INK, "fontSize": 12},
    "title": {"color": _INK, "subtitleColor": _INK, "anchor": "start"},
    "axis": {
        **dict.fromkeys(("labelColor", "titleColor", "gridColor"), _INK),
        **{"labelFontSize": 12, "titleFontSize": 12, "titleFontWeight": 400, "labelPadding": 8},
        **{"gridOpacity": 0.1, "domain": False, "ticks": False, "tickCount": 5},
    },
    "axisYDiscrete": {"title": None, "labelLimit": 240, "labelLineHeight": 13},
    "legend": {"labelColor": _INK, "labelFontSize": 12, "labelLimit": 220, "orient": "top", "title": None},
}


def colours(palette: dict[str, str], names: Iterable[str] | None = None) -> alt.Scale:
    """A palette as a scale, over the names given or all of its own. A user's arm is grey."""
    domain = list(dict.fromkeys(palette if names is None else names))
    return alt.Scale(domain=domain, range=[palette.get(name, GREY) for name in domain])


def _steady(value: Any) -> Any:
    """Six figures, so that a stored chart does not change with a machine's last digit."""
    if isinstance(value, dict):
        return {name: _steady(each) for name, each in value.items()}
    if isinstance(value, list):
        return [_steady(each) for each in value]
    return float(f"{value:.6g}") if isinstance(value, float) else value


def _named_in_order(spec: dict[str, Any]) -> dict[str, Any]:
    """Altair names data by a hash of its unrounded values."""
    text = json.dumps(spec, sort_keys=True)
    for number, name in enumerate(spec.get("datasets", ())):
        text = text.replace(f'"{name}"', f'"data-{number}"')
    return dict(json.loads(text))


def _bundle(spec: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Vega-Lite for JupyterLab, and for Quarto the same in a raw block that notebooks/theme/board.js draws."""
    spec = _named_in_order(_steady({name: value for name, value in spec.items() if name != "$schema"}))
    title = spec.get("title", "")
    title = title if isinstance(title, dict) else {"text": title}
    text = json.dumps({name: value for name, value in spec.items() if name != "title"}, separators=(",", ":"))
    inert = Markup(text.replace("<", "\\u003c").replace("`", "\\u0060"))
    figure = render("chart.html", title=title["text"], subtitle=title.get("subtitle"), spec=inert)
    return {
        "application/vnd.vegalite.v5+json": spec,
        "text/markdown": f"```{{=html}}\n{figure}\n```",
        "text/plain": "<Chart>",
    }


def use_theme() -> None:
    chart: Any = {"config": _CONFIG, "usermeta": {"embedOptions": {"renderer": "svg"}}}
    alt.theme.register("storeweek", enable=True)(lambda: chart)
    alt.renderers.register("storeweek", _bundle)
    alt.renderers.enable("storeweek")

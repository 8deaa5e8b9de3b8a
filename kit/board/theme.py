"""The one Altair theme, and a renderer whose charts show in JupyterLab and on a site with no network."""

import json
from collections.abc import Iterable
from typing import Any

import altair as alt
from markupsafe import Markup

from kit.board.palette import ACCENT, GREY
from kit.view.markup import render

# Text and rules take the page's own colour, so that switching between light and dark draws nothing again.
_INK = "currentColor"
_CONFIG = {
    "background": "transparent",
    "font": "-apple-system, Segoe UI, Roboto, Arial, sans-serif",
    "view": {"stroke": None},
    "mark": {"color": ACCENT},
    "text": {"color": _INK, "fontSize": 12.5},
    "title": {"color": _INK, "subtitleColor": _INK, "anchor": "start"},
    "axis": {
        **dict.fromkeys(("labelColor", "titleColor", "gridColor"), _INK),
        **{"labelFontSize": 12.5, "titleFontSize": 12, "titleFontWeight": 400, "labelPadding": 8},
        **{"gridOpacity": 0.1, "domain": False, "ticks": False, "tickCount": 4, "labelFlush": False},
    },
    "axisYDiscrete": {"title": None, "labelLimit": 240, "labelLineHeight": 14, "labelPadding": 12, "minExtent": 156},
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
    figure = render("kit.board", "chart.html", title=title["text"], subtitle=title.get("subtitle"), spec=inert)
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

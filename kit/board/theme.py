"""The one Altair theme, and a renderer whose charts show in JupyterLab and on a site with no network."""

import json
from collections.abc import Iterable
from itertools import cycle
from typing import Any

import altair as alt
from markupsafe import Markup

from kit.base.json_text import Row
from kit.board.show import not_measured
from kit.board.wording import FOR_A_PERSON, NOT_MEASURED, SECOND_LINE
from kit.view.markup import render

_ACCENT, _GREY = "#3578d4", "#8d96a3"
_SPARE = (_ACCENT, "#e07b39", "#4fa8a8", "#8465e0", "#d6479b", "#a07c3b", "#74808f")
_PALETTE = {
    **{"right": "#279c78", "referred": "#eab543", "wrong": "#d5392f", FOR_A_PERSON: _GREY, NOT_MEASURED: _GREY},
    **{"COMPLETE": "#1f9d6b", "DAYPART-MISSING": "#b0362e", "NOT-RECORDED": "#e0483e", "OUT-OF-WINDOW": "#e0a010"},
    **{"READING-OUT-OF-RANGE": "#d6479b", "IDENTICAL-RUN": "#8465e0"},
    **{"reader": _ACCENT, "cascade": "#8465e0", "model_notes": "#d6479b", "model_pack": "#e07b39", "tuned": "#4fa8a8"},
    **{"vocab_dates": "#a07c3b", "vocab": "#c4ab7c", "modal": "#74808f", "store": "#a6adb7"},
}
# Text and rules take the page's own colour, so that switching between light and dark draws nothing again.
_INK = "currentColor"
_LINES = f"split(datum.label, '{SECOND_LINE}')"
_CONFIG = {
    "background": "transparent",
    "font": "-apple-system, Segoe UI, Roboto, Arial, sans-serif",
    "view": {"stroke": None, "continuousHeight": 260, "discreteHeight": {"step": 44}},
    "mark": {"color": _ACCENT},
    "bar": {"discreteBandSize": 12},
    "rect": {"cornerRadius": 3},
    "rule": {"color": _ACCENT, "strokeWidth": 3, "opacity": 0.55},
    "circle": {"size": 90, "opacity": 1},
    "text": {"color": _INK, "fontSize": 12.5},
    "style": {"above": {"align": "left", "dy": -15}, "below": {"align": "left", "dy": 16}},
    "scale": {"rectBandPaddingInner": 0.06, "minOpacity": 0.06, "maxOpacity": 0.6},
    "range": {"category": list(_SPARE)},
    "title": {"color": _INK, "subtitleColor": _INK, "anchor": "start"},
    "header": {"labelColor": _INK, "titleColor": _INK},
    "axis": {
        **dict.fromkeys(("labelColor", "titleColor", "gridColor"), _INK),
        **{"labelFontSize": 12.5, "titleFontSize": 12, "titleFontWeight": 400, "labelPadding": 8},
        **{"gridOpacity": 0.1, "domain": False, "ticks": False, "tickCount": 4, "labelFlush": False},
    },
    "axisYDiscrete": {
        **{"title": None, "labelLimit": 260, "labelLineHeight": 14, "labelPadding": 12, "minExtent": 156},
        **{"labelExpr": _LINES, "labelOffset": {"expr": f"-7 * (length({_LINES}) - 1)"}},
    },
    "axisXDiscrete": {"title": None, "labelAngle": 0, "labelFontSize": 11, "labelLineHeight": 13, "labelExpr": _LINES},
    "legend": {"labelColor": _INK, "labelFontSize": 12, "labelLimit": 220, "orient": "top", "title": None},
}


def colours(values: Iterable[str]) -> alt.Scale:
    """A colour scale for these values. Each outcome, verdict and arm has the same colour on every page."""
    domain = list(dict.fromkeys(values))
    taken = {_PALETTE.get(name) for name in domain}
    spare = cycle([colour for colour in _SPARE if colour not in taken] or _SPARE)
    return alt.Scale(domain=domain, range=[_PALETTE.get(name) or next(spare) for name in domain])


def _steady(value: Any) -> Any:
    """Six figures, so that a stored chart does not change with a machine's last digit."""
    if isinstance(value, dict):
        return {name: _steady(each) for name, each in value.items()}
    if isinstance(value, list):
        return [_steady(each) for each in value]
    return float(f"{value:.6g}") if isinstance(value, float) else value


def _with_lean_data(spec: Row) -> Row:
    """Only the columns that the chart names, in data that is named by its place and not by a hash of all of it."""
    datasets = spec.pop("datasets", {})
    text = json.dumps(spec, sort_keys=True)
    names = {old: f"data-{number}" for number, old in enumerate(sorted(datasets, key=text.find))}
    for old, new in names.items():
        text = text.replace(f'"{old}"', f'"{new}"')
    wanted = json.dumps({n: part for n, part in json.loads(text).items() if n != "config"}, ensure_ascii=False)
    wanted = wanted.replace("\\", "")  # Vega-Lite escapes a dot in a column's name

    def lean(row: Any) -> Any:
        whole = not isinstance(row, dict) or '"content": "data"' in wanted
        return row if whole else {name: value for name, value in row.items() if name.replace("\\", "") in wanted}

    kept = {
        new: list(map(lean, rows)) if isinstance(rows := datasets[old], list) else rows for old, new in names.items()
    }
    return {**json.loads(text), "datasets": kept}


def _bundle(given: Row, **_: Any) -> Row:
    """Vega-Lite for JupyterLab, and for Quarto the same in a raw block that board.js draws."""
    spec = _with_lean_data(_steady({name: value for name, value in given.items() if name != "$schema"}))
    titles = [part.pop("title") for part in (spec, *spec.get("layer", ())) if "title" in part]
    title = next((each if isinstance(each, dict) else {"text": each} for each in titles), {"text": ""})
    heading, subtitle = (" ".join(t) if isinstance(t := title.get(n, ""), list) else t for n in ("text", "subtitle"))
    if spec["datasets"] and not any(spec["datasets"].values()):
        return {
            "text/html": str(not_measured(f"No run on this board gives: {heading}.").markup),
            "text/plain": "<HTML>",
        }
    if ("mark" in spec or "layer" in spec) and not {"row", "column", "facet"} & spec.get("encoding", {}).keys():
        spec = {"width": "container", "autosize": {"type": "fit-x", "contains": "padding"}, **spec}
    inert = Markup(json.dumps(spec, separators=(",", ":")).replace("<", "\\u003c").replace("`", "\\u0060"))
    figure = render("kit.board", "chart.html", title=heading, subtitle=subtitle, spec=inert)
    return {
        "application/vnd.vegalite.v5+json": spec | {"title": title},
        "text/markdown": f"```{{=html}}\n{figure}\n```",
        "text/plain": "<Chart>",
    }


def use_theme() -> None:
    chart: Any = {"config": _CONFIG, "usermeta": {"embedOptions": {"renderer": "svg"}}}
    alt.theme.register("storeweek", enable=True)(lambda: chart)
    alt.renderers.register("storeweek", _bundle)
    alt.renderers.enable("storeweek")
    alt.data_transformers.disable_max_rows()  # `Board.weeks` can pass Altair's 5,000

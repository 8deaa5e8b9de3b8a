"""A page's cells run in this process, which is quick enough to try every page on many kinds of board."""

import ast
import json

import altair as alt


def code_cells(path):
    return [cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code"]


def shown_by(page, workspace, runs=()):
    """All that the page shows, as markup."""
    shown = []
    names = {"display": shown.append}
    for cell in code_cells(page.source):
        *statements, last = ast.parse("".join(cell["source"])).body
        value = isinstance(last, ast.Expr)
        exec(compile(ast.Module(statements if value else [*statements, last], []), page.name, "exec"), names)
        if value:
            shown.append(eval(compile(ast.Expression(last.value), page.name, "eval"), names))
        if "parameters" in cell["metadata"].get("tags", ()):
            names |= {"workspace": workspace, "runs": runs, "grader": page.grader}
    return "\n".join(map(_markup, shown))


def _markup(output):
    if isinstance(output, alt.TopLevelMixin):
        bundle = alt.renderers.get()(output.to_dict(validate=False))
        return bundle.get("text/markdown") or bundle["text/html"]
    return output.markup

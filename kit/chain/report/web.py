"""The report as one HTML file, with no script and nothing fetched."""

from markupsafe import Markup

from kit.chain.report.page import MOST_GRIDS, Contents
from kit.rules.standard import WORDS
from kit.view.markup import templates
from kit.view.week_view import STATE_OF_RULE, week_css

MOST_LISTED = 2000  # weeks in each list of the page; the workbook has them all


def report_html(contents: Contents, workbook: str) -> str:
    numbered = list(enumerate(contents.pages))
    grids = len(numbered) <= MOST_GRIDS and any(page.html for page in contents.pages)
    template = templates("kit.chain.report", "").get_template("desk.html")
    return template.render(
        contents=contents,
        workbook=workbook,
        for_a_person=[(n, page) for n, page in numbered if page.row["status"] != "decided"],
        with_findings=[(n, page) for n, page in numbered if page.row["status"] == "decided" and page.row["findings"]],
        grids=[(n, page, Markup(page.html)) for n, page in numbered if page.html] if grids else [],
        most=MOST_LISTED,
        most_grids=MOST_GRIDS,
        state_of_word={WORDS[rule]: state for rule, state in STATE_OF_RULE.items()},
        week_css=Markup(week_css()),
    )

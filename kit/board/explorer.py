"""The explorer: every week of a set, with each arm's answer beside the key."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from markupsafe import Markup

from kit.base.json_text import Row
from kit.board.palette import GLOSSED, VERDICT_COLOURS
from kit.board.published import Board
from kit.board.show import Html
from kit.board.wording import FOR_A_PERSON
from kit.grading.graders import answered_fields, missed
from kit.grading.scoring import Scored
from kit.view.markup import render
from kit.view.week_view import week_css, week_html

MOST_WEEKS = 100


class Answered(NamedTuple):
    label: str
    outcome: str
    raw: str
    rechecked: str
    differences: list[str]
    replies: list[str]


def most_telling(results: Iterable[Scored]) -> Scored | None:
    """A week that was got right, and if possible one in which a note excuses one gap and leaves another."""

    def telling(each: Scored) -> tuple[bool, ...]:
        outcome, week = each.result.outcome, each.case.week
        if outcome is None or week is None:
            return ()
        waived, findings = bool(outcome.readings.waived), bool(outcome.findings)
        return not each.result.referrals, waived and findings, waived, findings, len(week.slots) <= 42

    return max((each for each in results if each.score["outcome"] == "right"), key=telling, default=None)


def week_view(each: Scored) -> Html:
    """One graded week as its arm read it, for a notebook."""
    return Html(f"<style>{week_css()}</style>{week_html(each.result)}")


class Explorer:
    """The board's main set, drawn as `board.main_run` read it. The failure is drawn as the arm that failed read it."""

    def __init__(self, board: Board) -> None:
        self.results = {str(row.label): board.runs[str(row.run_id)].results() for row in board.main.itertuples()}
        self.drawn_by = board.main.label[board.main.run_id == board.main_run.id].item()
        self.drawn = self.results[self.drawn_by]
        success = most_telling(self.drawn.values())
        self.success = success.case.file if success else None
        # The drawing arm's own failure, or else that of the nearest rival that has one.
        rivals = board.main[board.main.kind != "ceiling"].sort_values(["wrong", "label"])
        failures = ((label, file) for label in (self.drawn_by, *rivals.label) for file in self._wrong(label))
        first: tuple[str | None, str | None] = next((p for p in failures if p[1] != self.success), (None, None))
        self.failed_by, self.failure = first

    def _wrong(self, label: str) -> list[str]:
        """A false COMPLETE first, and then any other wrong verdict."""
        scores = {file: each.score for file, each in self.results[label].items() if each.score["outcome"] == "wrong"}
        return sorted(scores, key=lambda f: (not scores[f]["false_complete"], "verdict" not in scores[f]["missed"]))

    @property
    def files(self) -> list[str]:
        """The success and the failure, then the rest. Of a large set, the weeks that were not right are kept first."""
        first = [file for file in (self.success, self.failure) if file]
        rest = sorted(
            (f for f in self.drawn if f not in first), key=lambda f: self.drawn[f].score["outcome"] == "right"
        )
        return first + sorted(rest[: MOST_WEEKS - len(first)])

    def anchor(self, file: str) -> str:
        plain = re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]*", file)
        return f"week-{file}" if plain else f"week.{list(self.drawn).index(file) + 1}"

    def week(self, file: str) -> Html:
        """One week, for a notebook."""
        return week_view(self.drawn[file])

    def all_weeks(self) -> Html:
        """On the site it has filters. In JupyterLab, which runs no script of ours, it shows the first two weeks."""
        weeks = [self._week(file) for file in self.files]
        page = render(
            "kit.board",
            "explorer.html",
            weeks=weeks,
            labels=list(self.results),
            verdicts=[v for v in (*VERDICT_COLOURS, FOR_A_PERSON) if any(week["verdict"] == v for week in weeks)],
            cases=sorted({week["case"] for week in weeks if week["case"]}),
            colours=VERDICT_COLOURS,
        )
        # A line for each week, so that a change to one shows as such in a diff.
        return Html(f"<style>{week_css()}</style>" + str(page).replace("<section", "\n<section"))

    def _week(self, file: str) -> Row:
        drawn_by = self.failed_by if self.failed_by and file == self.failure else self.drawn_by
        drawn = self.results[drawn_by][file]
        remark = {self.success: "A success.", self.failure: "A failure."}.get(file, "")
        return {
            "file": file,
            "number": list(self.drawn).index(file) + 1,
            "anchor": self.anchor(file),
            "remark": remark,
            "drawn_by": drawn_by,
            "outcome": drawn.score["outcome"],
            "same_verdict": drawn.score["verdict"] == drawn.score["key_verdict"],
            "case": drawn.score["case"] or "",
            "verdict": drawn.score["key_verdict"] or FOR_A_PERSON,
            "view": Markup(week_html(drawn.result)),
            "answers": [_answered(GLOSSED.get(label, label), results[file]) for label, results in self.results.items()],
        }


def _answered(label: str, each: Scored) -> Answered:
    raw, rechecked = answered_fields(each.answer, each.result)
    score, key = each.score, each.case.key or {}
    differences = [score["failure"]] if score["failure"] else []
    if score["status"] == "needs_review":
        differences += [referral.question for referral in each.result.referrals[:1]]
    elif rechecked and key["status"] == "decided":
        differences += _differences(rechecked, key)
    if raw != rechecked and key["status"] == "decided":
        differences.append(f"Before the recheck it missed: {', '.join(missed(raw, key)) or 'nothing'}")
    said = [
        FOR_A_PERSON if score["status"] == "needs_review" else score[v] or "none" for v in ("raw_verdict", "verdict")
    ]
    return Answered(label, score["outcome"] or "", said[0], said[1], differences, list(each.answer.raw))


def _differences(fields: Row, key: Row) -> Iterator[str]:
    wrong = missed(fields, key)
    if absent := [name for name in wrong if name not in fields]:
        yield f"gives no {', '.join(absent)}"
    for name in (name for name in wrong if name in fields and name not in ("verdict", "exceptions")):
        if isinstance(key[name], list):
            given, keyed = set(fields[name]), set(key[name])
            changes = (("adds", sorted(given - keyed)), ("lacks", sorted(keyed - given)))
            yield from (f"{name} {verb} {_few(ids)}" for verb, ids in changes if ids)
        else:
            yield f"{name} is {fields[name]}, not {key[name]}"
    if wrong == ["exceptions"]:
        yield f"exceptions are {', '.join(fields['exceptions']) or 'none'}"


def _few(ids: list[str]) -> str:
    return ", ".join(ids) if len(ids) <= 3 else f"{ids[0]} and {len(ids) - 1} more"

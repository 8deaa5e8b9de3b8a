"""The explorer: every week of every set, with each arm's answer beside the key.

The weeks are too many for a notebook to store. They are drawn when the site is built, into files beside its scripts.
"""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from markupsafe import Markup

from kit.base.errors import InputError
from kit.base.files import write_text
from kit.base.json_text import Row, digest
from kit.board.published import Published
from kit.board.show import Html, shown
from kit.board.wording import FOR_A_PERSON
from kit.grading.comparison import guards
from kit.grading.graders import answered_fields, missed
from kit.grading.scoring import Scored
from kit.rules.answer import THREE_READINGS
from kit.rules.facts import describe, fact_from_dict
from kit.rules.findings import SIX_FIELDS
from kit.view.markup import render
from kit.view.week_view import week_css, week_html

MOST_ALL_RIGHT = 1000  # of a set's weeks that every arm got right; every other week is always kept
_WEEKS_A_FILE = 25


def opened_at(board: Published, run_id: str, file: str) -> Html:
    arms = board.arms[~board.arms.cut].set_index("run_id")
    if run_id not in arms.index:
        raise InputError(f"the run {run_id!r}", f"one of {', '.join(arms.index)}")
    results = board.results(board.runs[run_id])
    if file not in results:
        raise InputError(f"the week {file!r}", f"one of those of {run_id}, such as {next(iter(results))}")
    panel = _panel(str(arms.label[run_id]), results[file])
    return Html(
        f"<style>{week_css()}</style>{render('kit.board', 'explorer.html', run=run_id, week=file, panel=panel)}"
    )


def write_weeks(board: Published, folder: Path) -> None:
    """As scripts, since a page that is opened from a file may fetch nothing else."""
    same_weeks: dict[str, list[Any]] = {}  # a run on a sample stands with the arms of the whole set
    for arm in board.arms[~board.arms.cut].itertuples():
        same_weeks.setdefault(digest(guards(board.runs[str(arm.run_id)])), []).append(arm)
    sets = [_write_set(board, arms, folder, number) for number, arms in enumerate(same_weeks.values())]
    _write(folder, "index", sets)


def _write_set(board: Published, arms: Sequence[Any], folder: Path, number: int) -> Row:
    labels = [arm.label if arm.set == arms[0].set else f"{arm.label}, on {arm.weeks} weeks" for arm in arms]
    results = [board.results(board.runs[arm.run_id]) for arm in arms]
    files = list(dict.fromkeys(file for each in results for file in each))
    all_right = [file for file in files if all(r[file].score["outcome"] == "right" for r in results if file in r)]
    left_out = set(all_right[MOST_ALL_RIGHT:])
    files, weeks = [file for file in files if file not in left_out], []
    for start in range(0, len(files), _WEEKS_A_FILE):
        name = f"{number}-{start}"
        drawn: list[Row] = []
        for file in files[start : start + _WEEKS_A_FILE]:
            answers = [each.get(file) for each in results]
            score = next(each.score for each in answers if each)
            about = {"file": file, "case": score["case"] or "", "verdict": score["key_verdict"] or FOR_A_PERSON}
            outcomes = [each.score["outcome"] if each else None for each in answers]
            weeks.append(about | {"outcomes": outcomes, "part": name, "place": len(drawn)})
            drawn.append(_drawn(labels, [arm.run_id for arm in arms], answers))
        _write(folder, name, drawn)
    named = [{"run": arm.run_id, "label": label} for arm, label in zip(arms, labels, strict=True)]
    return {"title": arms[0].set, "basis": arms[0].basis, "arms": named, "weeks": weeks, "leftOut": len(left_out)}


def _write(folder: Path, name: str, content: Any) -> None:
    packed = b64encode(gzip.compress(json.dumps(content).encode(), compresslevel=6, mtime=0)).decode()
    write_text(folder / f"{name}.js", f'packedWeeks["{name}"] = "{packed}";\n')


def _drawn(labels: Sequence[str], run_ids: Sequence[str], answers: Sequence[Scored | None]) -> Row:
    named = list(zip(labels, run_ids, answers, strict=True))
    rows = [(label, run_id, each.score["outcome"], *_verdicts(each)) for label, run_id, each in named if each]
    panels = [_panel(label, each) if each else None for label, _, each in named]
    return {"panels": panels, "others": render("kit.board", "every-arm.html", rows=rows)}


def _verdicts(each: Scored) -> list[str]:
    """Raw, and rechecked."""
    score = each.score
    given = (score["raw_verdict"], score["verdict"])
    return [FOR_A_PERSON if score["status"] == "needs_review" else verdict or "none" for verdict in given]


def _panel(label: str, each: Scored) -> Markup:
    answer, key = each.answer, each.case.key or {}
    raw, rechecked = answered_fields(answer, each.result)
    # The rules' own reading of the week is not this arm's answer, if it states a verdict and nothing else.
    bare = bool(rechecked) and not all(name in rechecked for name in THREE_READINGS)
    before = missed(raw, key) if raw != rechecked and each.score["key_verdict"] and not each.case.store else None
    return render(
        "kit.board",
        "answer.html",
        label=label,
        score=each.score,
        rows=list(_beside_the_key(each, rechecked)),
        before=before,
        view=None if bare else Markup(week_html(each.result)),
        notes=each.case.week.notes if each.case.week else (),
        replies=answer.raw,
    )


def _beside_the_key(each: Scored, fields: Mapping[str, Any]) -> Iterator[tuple[str, str, str, bool]]:
    """What is compared, the arm's, the key's, and whether that counts against the arm."""
    score, key = each.score, each.case.key or {}
    given, keyed = _verdicts(each)[1], score["key_verdict"] or FOR_A_PERSON
    yield "Verdict", given, keyed, given != keyed
    decided = score["status"] == "decided"
    if score["key_verdict"] and each.case.store:
        findings = each.result.outcome.findings if each.result.outcome else ()
        found = [(f.rule, str(f.day), f.daypart or "", f.check or "") for f in findings]
        lists = (sorted({" ".join(filter(None, parts)) for parts in side}) for side in (found, key["findings"]))
        ours, theirs = ("; ".join(lines) or "none" for lines in lists)
        yield "Findings" if decided else "Findings, provisional", ours, theirs, decided and bool(score["missed"])
    for name in (name for name in SIX_FIELDS if name in score["missed"] and name != "verdict" and decided):
        yield name, shown(fields.get(name, "not given")), shown(key[name]), True
    if isinstance(key.get("facts"), list):
        read = "; ".join(map(describe, each.answer.typed_facts())) or "none given"
        yield "Facts in the notes", read, "; ".join(map(_described, key["facts"])) or "none", False


def _described(fact: Any) -> str:
    try:
        return describe(fact_from_dict(fact))
    except InputError:  # a key's facts are not checked when it is read
        return str(fact)

"""Every run of a board in one frame: what it is, what it is called, and which set of weeks it ran on."""

from collections.abc import Sequence

import pandas as pd

from kit.base.json_text import Row, digest
from kit.board.wording import SECOND_LINE
from kit.grading import records
from kit.grading.comparison import guards, under_test
from kit.grading.runs import Run, Runs

# In the order in which a reader should trust them. A corpus that does not say what it is counts as the user's own.
WORDINGS = {"unseen": "unseen", "own": "own", "designed": "known", "practice": "practice"}
# In the order in which pages show them, each with a few words, since its name says little.
ARMS = {
    "reader": "storeweek, offline",
    "cascade": "",
    "model_notes": "",
    "model_pack": "",
    "tuned": "ceiling on known notes",
    "vocab_dates": "word list and dates",
    "vocab": "word list",
    "modal": "ignores every note",
    "store": "the store's word alone",
}
_MONEY = ("cost", "cost_at_least", "cost_at_most", "estimated_cost")


def history_of(runs: Runs) -> pd.DataFrame:
    every = list(runs.values())
    described = pd.DataFrame(map(_described, every))
    frame = runs.overview.astype(dict.fromkeys(_MONEY, float)).assign(role=_roles(every), set=_set_titles(every))
    frame = frame.join(described)
    twins = (frame.role == "arm") & frame.duplicated(["set", "label", "role"], keep=False)
    return told_apart(frame, twins).sort_values("arm", key=place, kind="stable", ignore_index=True)


def told_apart(frame: pd.DataFrame, twins: "pd.Series[bool]") -> pd.DataFrame:
    """Where two arms of a set would have one name, the run's id is added."""
    return frame.assign(
        label=frame.label.mask(twins, frame.label + SECOND_LINE + frame.run_id),
        called=frame.called.mask(twins, frame.called + " in " + frame.run_id),
    )


def place(arms: "pd.Series[str]") -> "pd.Series[float]":
    """A user's own arm comes first."""
    return arms.map({arm: n for n, arm in enumerate(ARMS)}).astype(float).fillna(-1)


def _described(run: Run) -> Row:
    manifest, corpus, source = run.manifest, run.manifest["corpus"], run.manifest.get("source", {})
    arm, kind = manifest["arm"], manifest["kind"]
    # Such a model only adds a suggestion to a referral, so its score is the reader's by construction.
    suggests = arm == "cascade" and not manifest["settings"].get("decide")
    # A model is named wherever its arm is, without its owner or a remark in brackets.
    model = (run.model or "").partition(" (")[0].rpartition("/")[2]
    remark = f"{model} {'suggests' if suggests else 'decides'}" if model and arm == "cascade" else model
    remark = {"fixture": "a fixture, not a model's replies", "ceiling": "a ceiling"}.get(kind, remark)
    gloss = ARMS.get(arm) if kind in ("reader", "floor", "ceiling") else ""
    return {
        "label": SECOND_LINE.join(filter(None, [arm, gloss or remark])),
        "called": f"`{arm}` ({remark})" if remark else f"`{arm}`",
        "wordings": WORDINGS.get(corpus["kind"], "own"),
        "synthetic": corpus["path"].startswith("kit:") or corpus["kind"] == "designed",
        "live": "hidden" in run.summary,
        "sampled": "sample" in corpus,
        "is_model": run.model is not None or "usage" in run.summary,
        "suggests": suggests,
        "hosted": kind == "model" and not (manifest["model"] or {}).get("local"),
        "obtained": source.get("how", ""),
        "caveat": source.get("unknown") or manifest.get("remark", ""),
        **{f"{name}_hash": manifest["hashes"].get(name) for name in ("corpus", "key", "standard", "prompt")},
        "grader": manifest["grader"],
        "receipt": f"receipts.ipynb#{run.id}",
    }


def _roles(runs: Sequence[Run]) -> list[str]:
    roles, seen = {}, set()
    for run in sorted(runs, key=lambda run: (run.manifest["date"], run.id)):
        manifest = run.manifest
        identity = digest([guards(run), under_test(run), manifest["canary"]])
        tests = {
            "unfinished": not manifest["complete"],
            "superseded": records.SUPERSEDED in run.id,
            "fixture": manifest["kind"] == "fixture",
            "ungraded": "right" not in run.summary,
            "injection": manifest.get("experiment") == "injection",
            "repeat": identity in seen,
            "canary": manifest["canary"],
        }
        roles[run.id] = next((role for role, holds in tests.items() if holds), "arm")
        if roles[run.id] in ("arm", "canary"):
            seen.add(identity)
    if "arm" not in roles.values():
        roles = {run_id: "arm" if role == "canary" else role for run_id, role in roles.items()}
    return [roles[run.id] for run in runs]


def _set_titles(runs: Sequence[Run]) -> list[str]:
    """Runs share a set only where every guard agrees, so that any two in one set may be subtracted."""
    versions: dict[str, list[str]] = {}
    titles = []
    for run in runs:
        marks = {"hostile notes": run.manifest.get("experiment"), "canary": run.manifest["canary"]}
        title = ", ".join([str(run.manifest["corpus"]["title"]), *(mark for mark, holds in marks.items() if holds)])
        known, version = versions.setdefault(title, []), digest(guards(run))
        if version not in known:
            known.append(version)
        titles.append(title if version == known[0] else f"{title} (version {known.index(version) + 1})")
    return titles

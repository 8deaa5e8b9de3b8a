"""The runs that a board publishes, sorted into arms, sets of weeks and everything that is not an arm."""

import json
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from kit.base.errors import InputError
from kit.base.files import read_text
from kit.base.json_text import digest
from kit.base.validation import Strict, checked
from kit.base.yaml_text import read_yaml
from kit.board.palette import ARM_COLOURS, SECOND_LINE
from kit.grading import records
from kit.grading.comparison import guards, under_test
from kit.grading.corpus import Corpus
from kit.grading.graders import OUTCOMES
from kit.grading.rescoring import inputs_of
from kit.grading.runs import Run, Runs, load_runs
from kit.rules.standard import Standard

DECLARATION, FORMAT = "data/board.yml", 1
# In the order in which a reader should trust them. A corpus that does not say what it is counts as the user's own.
WORDINGS = {"unseen": "unseen", "own": "own", "designed": "known", "practice": "practice"}
_COUNTS = ["weeks", "decided", "to_person", *OUTCOMES, "raw_right", "false_complete", "false_finding"]


class Declaration(Strict):
    format_version: int = FORMAT
    runs: tuple[str, ...]
    evidence: dict[str, str] = {}


class Board:
    """`history` has a row for every run and `arms` those that count as an arm's score. `runs` has the records."""

    def __init__(self, workspace: Path, runs: Runs, evidence: Mapping[str, str]) -> None:
        self.workspace, self.runs = workspace, runs
        self.evidence_files = {name: path for name, path in evidence.items() if (workspace / path).is_file()}
        self.unmeasured = set(evidence.values()) - set(self.evidence_files.values())

    def evidence(self, name: str) -> Any:
        """A measurement other than a run, or None where this board has none."""
        if name not in self.evidence_files:
            return None
        path = self.workspace / self.evidence_files[name]
        try:
            return json.loads(read_text(path))
        except ValueError:
            raise InputError("damaged JSON", "a record", str(path)) from None

    @cached_property
    def history(self) -> pd.DataFrame:
        """`role` is arm, or else what the run is: a repeat, canary, first score, injection, fixture and so on."""
        runs = list(self.runs.values())
        frame = self.runs.overview.assign(
            role=_roles(runs),
            decided=pd.array([run.summary.get("decided") for run in runs], "Int64"),
            to_person=pd.array([run.summary.get("needs_review") for run in runs], "Int64"),
            wordings=[WORDINGS.get(run.manifest["corpus"]["kind"], "own") for run in runs],
            set=_set_titles(runs),
            synthetic=[_is_ours(run.manifest["corpus"]) for run in runs],
            live=["hidden" in run.summary for run in runs],
            is_model=[run.model is not None for run in runs],
            # Such a model only adds a suggestion to a referral, so its score is the reader's by construction.
            suggests=[r.manifest["arm"] == "cascade" and not r.manifest["settings"].get("decide") for r in runs],
        )
        frame["label"] = [_label(run) for run in runs]
        twins = (frame.role == "arm") & frame.duplicated(["set", "label", "role"], keep=False)
        frame.loc[twins, "label"] = [_label(self.runs[run_id], run_id) for run_id in frame.run_id[twins]]
        return frame.assign(name=[_in_a_sentence(label) for label in frame.label])

    @cached_property
    def arms(self) -> pd.DataFrame:
        """Unseen wordings first, and within those the larger set."""
        frame = self.history[self.history.role == "arm"].astype(dict.fromkeys(_COUNTS, int))
        trust = list(WORDINGS.values())
        keys = frame.assign(trust=frame.wordings.map(trust.index), place=_place(frame.arm))
        order = keys.sort_values(
            ["trust", "weeks", "set", "place", "run_id"], ascending=[True, False, True, True, True]
        )
        return frame.loc[order.index].reset_index(drop=True)

    @cached_property
    def headline(self) -> pd.DataFrame:
        """The arms without their practice scores, unless there are no others."""
        tests = self.arms[self.arms.wordings != "practice"]
        return self.arms if tests.empty else tests

    @cached_property
    def subject(self) -> pd.DataFrame:
        """The rows of the arm that the pages speak of: `reader`, or else the one that is right most often."""
        arms = self.headline
        arms = arms.assign(first=arms.arm == "reader", fair=arms.kind != "ceiling", free=~arms.is_model)
        arms["widest"] = arms.set == self.headline.set.iloc[0]
        best = arms.sort_values(["first", "fair", "free", "widest", "right"], ascending=False, kind="stable").iloc[0]
        return self.headline[self.headline.label == str(best.label)]

    @cached_property
    def main(self) -> pd.DataFrame:
        """The arms on the set whose weeks the pages open: a user's own, the designed one, or that with most arms."""
        arms = self.headline
        among = next(each for each in (arms[arms.wordings == "own"], arms[arms.wordings == "known"], arms) if len(each))
        return among[among.set == among.groupby("set", sort=False).size().idxmax()]

    @cached_property
    def main_run(self) -> Run:
        """The subject's run on the main set, or else the best there."""
        main = self.main.assign(subject=self.main.run_id.isin(self.subject.run_id), fair=self.main.kind != "ceiling")
        return self.runs[main.sort_values(["subject", "fair", "right"], ascending=False, kind="stable").run_id.iloc[0]]

    @cached_property
    def _inputs(self) -> tuple[Corpus, Standard]:
        return inputs_of(self.main_run.manifest, self.workspace)

    @property
    def corpus(self) -> Corpus:
        return self._inputs[0]

    @property
    def standard(self) -> Standard:
        return self._inputs[1]

    @cached_property
    def styles(self) -> pd.DataFrame:
        """The subject on its most trusted wordings: the widest set in each style of writing."""
        trusted: pd.DataFrame = self.subject[self.subject.wordings == self.subject.wordings.iloc[0]]
        return trusted.drop_duplicates("style")

    def having(self, role: str) -> pd.DataFrame:
        """The runs in one role, in the order in which the pages show their arms."""
        return self.history[self.history.role == role].sort_values("arm", key=_place, kind="stable")

    def frame(self, name: str, of: pd.DataFrame) -> pd.DataFrame:
        """The `weeks`, `fields`, `refusals`, `timings`, `calls` or `trials` of the runs in `of`, with their labels."""
        rows: pd.DataFrame = getattr(Runs(self.runs[run_id] for run_id in of.run_id), name)
        return rows.astype({"run_id": str}).merge(of[["run_id", "label", "name", "set"]].astype(str), on="run_id")

    def left_out(self) -> list[str]:
        """The workspace's runs that are not on this board."""
        manifests = records.runs_folder(self.workspace).glob(f"*/{records.MANIFEST}")
        return sorted({path.parent.name for path in manifests} - set(self.runs))

    def check(self) -> None:
        if self.arms.empty:
            found = ", ".join(f"{row.run_id} ({row.role})" for row in self.history.itertuples())
            raise InputError(f"nothing to publish in {found}", "a finished run of an arm on a corpus with a key")
        if self.corpus.key_hash != self.main_run.manifest["hashes"]["key"]:
            expected = f"`kit run --run-id {self.main_run.id} --rescore --supersede`, and the same for its fellows"
            raise InputError(f"the key has changed since {self.main_run.id} was scored", expected)


def _is_ours(corpus: Mapping[str, Any]) -> bool:
    """One of the project's sets, or one that its generator made."""
    return bool(corpus["path"].startswith("kit:") or corpus["kind"] == "designed")


def _place(arms: "pd.Series[str]") -> "pd.Series[float]":
    """A user's own arm comes first."""
    return arms.map({arm: n for n, arm in enumerate(ARM_COLOURS)}).astype(float).fillna(-1)


def basis(row: Any, *, titled: bool = True) -> str:
    """What a row of `Board.arms` was measured on, as a sentence."""
    tuning = {
        "unseen": " No arm was tuned on these notes.",
        "known": " The arms were written with these notes in view.",
        "practice": " A practice score: an arm may have learned from these notes.",
    }
    size = f"{row.weeks:,} weeks"
    if titled:
        size = row.set if f" {row.weeks} " in row.set else f"{row.set}: {size}"
    return f"{size}.{tuning.get(row.wordings, '')}"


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
            "first score": run.id.startswith("first-") and manifest["corpus"]["round"] is not None,
            "repeat": identity in seen,
            "canary": manifest["canary"],
        }
        roles[run.id] = next((role for role, holds in tests.items() if holds), "arm")
        if roles[run.id] in ("arm", "canary"):
            seen.add(identity)
    if "arm" not in roles.values():
        roles = {run_id: "arm" if role in ("canary", "first score") else role for run_id, role in roles.items()}
    return [roles[run.id] for run in runs]


def _set_titles(runs: Sequence[Run]) -> list[str]:
    """Runs share a set only where every guard agrees, so that any two in one set may be subtracted."""
    versions: dict[str, list[str]] = {}
    titles = []
    for run in runs:
        title = str(run.manifest["corpus"]["title"])
        title += ", hostile notes" * bool(run.manifest.get("experiment")) + ", canary" * run.manifest["canary"]
        known, version = versions.setdefault(title, []), digest(guards(run))
        if version not in known:
            known.append(version)
        titles.append(title if version == known[0] else f"{title} (version {known.index(version) + 1})")
    return titles


def _label(run: Run, run_id: str = "") -> str:
    """A model is named wherever its arm is, and so is a ceiling or a fixture."""
    kind = run.manifest["kind"]
    if kind == "fixture":
        return f"fixture{SECOND_LINE}not a model's replies"
    remark = run.model.rpartition("/")[2] if run.model else "a ceiling" if kind == "ceiling" else ""
    return SECOND_LINE.join(filter(None, [run.manifest["arm"], remark, run_id]))


def _in_a_sentence(label: str) -> str:
    arm, *remarks = label.split(SECOND_LINE)
    return f"`{arm}` ({', '.join(remarks)})" if remarks else f"`{arm}`"


def open_board(workspace: str | Path | None = None, runs: Sequence[str] = ()) -> Board:
    """The runs named, or else those that data/board.yml declares, or else all.

    With no workspace, it is the nearest folder that has data/runs/. Evidence goes only with the declared runs.
    """
    here = Path.cwd()
    nearest = (folder for folder in (here, *here.parents) if records.runs_folder(folder).is_dir())
    folder = Path(workspace) if workspace else next(nearest, here)
    declared = Declaration(runs=(runs,) if isinstance(runs, str) else tuple(runs))
    if not runs and (folder / DECLARATION).is_file():
        declared = _read_declaration(folder / DECLARATION)
    loaded = load_runs(*declared.runs, workspace=folder)
    if not loaded:
        raise InputError(
            "no runs", "some; `kit run --run-id ID --arm reader` makes one", str(records.runs_folder(folder))
        )
    return Board(folder, loaded, declared.evidence)


def _read_declaration(path: Path) -> Declaration:
    given = read_yaml(path)
    version = str(given.get("format_version", "")) if isinstance(given, dict) else ""
    if version.isdecimal() and int(version) > FORMAT:
        raise InputError(f"board format {version}", f"format {FORMAT}; upgrade storeweek to read it", str(path))
    return checked(Declaration, given, str(path))

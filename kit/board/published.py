"""The runs and other records that a board publishes, as its workspace declares them."""

import json
import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import pandas as pd

from kit.base.errors import InputError
from kit.base.files import read_text
from kit.base.validation import Strict, checked
from kit.base.yaml_text import read_yaml
from kit.board.arms import arms_of
from kit.board.history import history_of
from kit.grading import records
from kit.grading.corpus import Corpus
from kit.grading.rescoring import cases_of, inputs_of, score_answers
from kit.grading.runs import Run, Runs, load_runs
from kit.grading.scoring import Scored
from kit.rules.standard import Standard

DECLARATION, FORMAT = "data/board.yml", 1
BEING_BUILT = "STOREWEEK_BOARD"  # `kit report` names its workspace and runs here, for a page with no parameters


class Declaration(Strict):
    format_version: int = FORMAT
    runs: tuple[str, ...]
    evidence: dict[str, str] = {}


class Published:
    """What `Board` makes its frames from."""

    def __init__(self, workspace: Path, runs: Runs, evidence: Mapping[str, str]) -> None:
        self.workspace, self.runs = workspace, runs
        self.evidence_files = {name: path for name, path in evidence.items() if (workspace / path).is_file()}
        self._inputs: dict[tuple[str, ...], tuple[Corpus, Standard]] = {}

    def evidence(self, name: str) -> Any:
        if name not in self.evidence_files:
            return {}
        path = self.workspace / self.evidence_files[name]
        try:
            return json.loads(read_text(path))
        except ValueError:
            raise InputError("damaged JSON", "a record", str(path)) from None

    @cached_property
    def history(self) -> pd.DataFrame:
        return history_of(self.runs)

    @cached_property
    def arms(self) -> pd.DataFrame:
        arms = arms_of(self.history, self.runs)
        if arms.empty:
            found = ", ".join(f"{row.run_id} ({row.role})" for row in self.history.itertuples())
            raise InputError(f"nothing to publish in {found}", "a finished run of an arm on a corpus with a key")
        return arms

    @cached_property
    def subject(self) -> pd.DataFrame:
        return self.arms[self.arms.subject & self.arms.headline & ~self.arms.cut].reset_index(drop=True)

    @cached_property
    def weeks(self) -> pd.DataFrame:
        scored = Runs(self.runs[run_id] for run_id in self.arms.run_id.unique()).weeks.drop(columns=["arm", "corpus"])
        scored["link"] = list(map(explorer_link, scored.run_id, scored.file))
        weeks = self.arms[["set", "label", "arm", "run_id", "subject", "main", "cut"]].merge(scored, on="run_id")
        return weeks.merge(weeks.loc[~weeks.cut, ["set", "file"]].drop_duplicates(), on=["set", "file"])

    @cached_property
    def main_run(self) -> Run:
        """The subject's run on the main set, or else the best there."""
        main = self.arms[self.arms.main].assign(fair=lambda arms: arms.kind != "ceiling")
        return self.runs[main.sort_values(["subject", "fair", "right"], ascending=False, kind="stable").run_id.iloc[0]]

    def inputs(self, run: Run) -> tuple[Corpus, Standard]:
        """Runs on one corpus share the reading of it."""
        manifest = run.manifest
        same = (manifest["corpus"]["path"], manifest["hashes"]["corpus"], manifest["standard"]["path"])
        if same not in self._inputs:
            self._inputs[same] = inputs_of(manifest, self.workspace)
        return self._inputs[same]

    def results(self, run: Run) -> dict[str, Scored]:
        corpus, standard = self.inputs(run)
        return {each.case.file: each for each in score_answers(run.folder, cases_of(run.manifest, corpus), standard)}

    def left_out(self) -> list[str]:
        """The workspace's runs that are not on this board."""
        manifests = records.runs_folder(self.workspace).glob(f"*/{records.MANIFEST}")
        return sorted({path.parent.name for path in manifests} - set(self.runs))

    def check(self) -> None:
        """The explorer draws every arm's weeks again, and must find them as they were scored."""
        for run in (self.runs[run_id] for run_id in self.arms.run_id):
            if self.inputs(run)[0].key_hash != run.manifest["hashes"]["key"]:
                expected = f"`kit run --run-id {run.id} --rescore --supersede`, and the same for its fellows"
                raise InputError(f"the key has changed since {run.id} was scored", expected)


def explorer_link(run_id: str, file: str) -> str:
    return f"03-explorer.ipynb#{urlencode({'run': run_id, 'week': file})}"


def being_built(workspace: Path, run_ids: Sequence[str]) -> dict[str, str]:
    """The environment in which a page, or Quarto, works for `kit report`."""
    return {BEING_BUILT: json.dumps([str(workspace), list(run_ids)])}


def open_published(workspace: str | Path | None = None, runs: Sequence[str] = ()) -> Published:
    if not workspace and BEING_BUILT in os.environ:
        workspace, of_the_site = json.loads(os.environ[BEING_BUILT])
        runs = runs or of_the_site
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
    return Published(folder, loaded, declared.evidence)


def _read_declaration(path: Path) -> Declaration:
    given = read_yaml(path)
    version = str(given.get("format_version", "")) if isinstance(given, dict) else ""
    if version.isdecimal() and int(version) > FORMAT:
        raise InputError(f"board format {version}", f"format {FORMAT}; upgrade storeweek to read it", str(path))
    return checked(Declaration, given, str(path))

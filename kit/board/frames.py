"""`Board`: published runs as the tidy frames that notebooks read."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from kit.board import contests, explorer, graded, main_set, measurements, receipts, reference, spending
from kit.board.published import Published, open_published
from kit.board.show import Html


class Board:
    """What `open_board` gives. A frame is the caller's to change, and what was not measured is missing, never 0.

    `runs` is what `kit.load_runs` gives for the board's runs, with their `timings`, `calls`, `trials` and `bands`.
    In any frame, `label` names an arm on an axis, `called` names it in a sentence, and `receipt` is a link.
    """

    def __init__(self, published: Published) -> None:
        self._published = published
        self.workspace, self.runs = published.workspace, published.runs

    def __repr__(self) -> str:
        return f"<A board of {len(self.runs)} runs: .arms .weeks .subject .paired .prices, and see help(Board)>"

    @property
    def history(self) -> pd.DataFrame:
        """A row for each run. Its `role` is arm, or else repeat, canary, injection, fixture, unfinished and so on."""
        return self._published.history.copy()

    @property
    def arms(self) -> pd.DataFrame:
        """A row for each arm on each `set` of weeks, the most trusted set first.

        Of its `weeks`, so many are `clear`, `decided`, `to_person`, `right`, `referred`, `wrong`, `false_complete`,
        `false_finding` and, if they are `live`, `hidden` and `invented`. `basis` says what they were measured on.
        `subject` marks the arm that the pages speak of, `main` the set that they open, and `headline` all but practice
        sets. Beside a `sampled` run, every other arm has a row that is `cut` down to the same weeks.
        """
        return self._published.arms.copy()

    @property
    def subject(self) -> pd.DataFrame:
        """The rows of `arms` for the arm that the pages speak of: `reader`, or else the best free one."""
        return self._published.subject.copy()

    @property
    def weeks(self) -> pd.DataFrame:
        """A row for each week of each row of `arms`, with its `outcome` and its `link` in the explorer."""
        return self._published.weeks.copy()

    @property
    def track_record(self) -> pd.DataFrame:
        """The subject on each `test` that it was not tuned on: `cases`, `referred`, `wrong` and any `decision`."""
        return measurements.track_record(self._published)

    @property
    def paired(self) -> pd.DataFrame:
        """The other rows of `arms`, each against the subject on the same weeks.

        It has the weeks `fixed` and `broken`, the `difference` in the share right with its `low`, `high`, `mid_p` and
        `result`, and the weeks `not_referred` and `not_hidden` that the subject did refer or hide. A model has its
        `tokens` a week, and the dollars for 1,000 weeks on the `cheapest` and the `dearest` rate card.
        """
        return contests.against_subject(self._published)

    def is_a_model_worth_it(self) -> list[str]:
        """The answer that `paired` gives, and then the evidence for it."""
        return contests.is_a_model_worth_it(self._published)

    @property
    def caveats(self) -> list[str]:
        """What must be said beside that answer: what each model's record leaves unknown, and if no API was called."""
        return contests.caveats(self._published)

    @property
    def tokens(self) -> pd.DataFrame:
        """A row for each model run whose tokens are known. Their `basis` is measured, estimated or counted."""
        return spending.token_use(self._published)

    @property
    def prices(self) -> pd.DataFrame:
        """Dollars for 1,000 weeks, for each row of `tokens` on each rate `card`: `peak`, `cached` and `off_peak`."""
        return spending.prices(self._published)

    @property
    def speed(self) -> pd.DataFrame:
        """A row for each timed `entry` of the chain benchmark: its `work`, `seconds`, `peak_mb` and ratios."""
        return measurements.speed(self._published)

    @property
    def key(self) -> pd.DataFrame:
        """A row for each week of the main set: the key's `verdict`, `case` and `traps`, and what the `store_says`."""
        return main_set.key_of(self._published)

    @property
    def example(self) -> "pd.Series[Any]":
        """One week of the main set, with what each station made of it."""
        return main_set.example_of(self._published)

    def graded(self, grader: str) -> pd.DataFrame:
        """A row for each case that a grader saw: what was `given` and `expected`, and the `outcome`."""
        return graded.graded(self._published, grader)

    @property
    def receipts(self) -> pd.DataFrame:
        """A row for each figure: its `value`, `file`, `field`, `sha256`, `command` and the `name` of its receipt."""
        return pd.DataFrame(receipts.figures(self._published), dtype=object)

    @property
    def hashes(self) -> pd.DataFrame:
        """The `sha256` of each `file` that a figure rests on."""
        found = receipts.fingerprints(self._published) | receipts.settings(self._published)
        return pd.DataFrame(found.items(), columns=["file", "sha256"])

    def reference(self, name: str) -> pd.DataFrame:
        """A table read from the package and its settings.

        The names are attacks, findings, graders, libraries, modules, prompts, rate_cards, refusals, settings and
        thresholds.
        """
        return reference.reference(self._published, name)

    def evidence(self, name: str) -> Any:
        """A JSON record that data/board.yml names under `evidence`. It is empty where this board has none."""
        return self._published.evidence(name)

    def explorer(self, run_id: str, file: str) -> Html:
        """One week as a run answered it, beside the key. On the site it has controls that lead to every other."""
        return explorer.opened_at(self._published, run_id, file)


def open_board(workspace: str | Path | None = None, runs: Sequence[str] = ()) -> Board:
    """The runs named, or else those that data/board.yml declares, or else all. Evidence goes only with declared runs.

    With no workspace, it is the one that `kit report` is publishing, or else the nearest folder that has data/runs/.
    """
    return Board(open_published(workspace, runs))

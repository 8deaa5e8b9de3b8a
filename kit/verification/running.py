"""One call of `kit verify` or `kit.verify`, from its options to its results and its report."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from kit.arms import DEFAULT_ARM, free_arm, reader_with_words
from kit.base.watching import Watch, unwatched
from kit.chain.config.chain import Chain
from kit.chain.config.chain_yml import read_chain
from kit.chain.exports.row_account import RowAccount
from kit.packs.parser import pack_paths
from kit.packs.register import Register, read_register
from kit.rules.answer import THREE_READINGS, Answer, Arm
from kit.rules.judge import Result
from kit.rules.standard import Standard, load_standard
from kit.rules.week import StoreWeek
from kit.verification.exports import open_run
from kit.verification.job import Job
from kit.verification.packs import verify_packs

if TYPE_CHECKING:
    from kit.chain.report.desk import Desk

T = TypeVar("T")
_NO_NOTES = Answer()


@dataclass(frozen=True)
class Running(Generic[T]):
    """Take `results` first. Then `finish` writes the report and the corpus, and returns what to tell the user."""

    results: Iterable[T]
    expected: int
    inputs: Sequence[Path]
    all_read: Callable[[], bool]
    finish: Callable[[], list[str]]
    account: RowAccount | None = None


@contextmanager
def running(
    job: Job,
    render: Callable[[Result], T],
    parallel: bool = False,
    watch: Watch = unwatched,
) -> Iterator[Running[T]]:
    """`render` makes of each result what the caller wants. `watch` sees files go by, for a progress bar."""
    job.refuse_wrong_call()
    register = read_register(job.register) if job.register else None
    with ExitStack() as stack:
        yield (
            _exports(job, render, register, parallel, stack, watch)
            if job.chain
            else _packs(job, render, register, watch)
        )


def _arm(arm: str | Arm, vocabulary: Path | None) -> Arm:
    if vocabulary and arm == DEFAULT_ARM:
        return reader_with_words(vocabulary)
    if arm == DEFAULT_ARM:
        return _reader
    return partial(_with_whole_claims, free_arm(arm) if isinstance(arm, str) else arm)


def _reader(week: StoreWeek) -> Answer:
    """It is not even imported until a week has a note."""
    return free_arm(DEFAULT_ARM)(week) if week.notes else _NO_NOTES


def _with_whole_claims(arm: Arm, week: StoreWeek) -> Answer:
    """A grader takes a reading that is left out as empty. Here that would put no limit in force, and hide findings."""
    answer = arm(week)
    if answer.claims_readings and not (set(THREE_READINGS) <= set(answer.claimed) and answer.claimed["ranges"]):
        return replace(answer, failure=f"it must claim all of {', '.join(THREE_READINGS)} or none, and some range")
    return answer


def _desk(chain: Chain | None, standard: Standard, job: Job, parallel: bool, watch: Watch) -> "Desk":
    from kit.chain.report.desk import Desk, Wishes

    of_some = bool(job.store and not job.area)
    return Desk(
        chain, standard, Wishes(job.report, job.cut, job.corpus, job.audit, job.history, of_some, parallel, watch)
    )


def _packs(job: Job, render: Callable[[Result], T], register: Register | None, watch: Watch) -> Running[T]:
    standard, packs = load_standard(job.standard), pack_paths(job.paths)
    inputs = [*packs, *filter(None, (job.register, job.standard, job.vocabulary))]
    results = verify_packs(watch(packs, len(packs), "Verifying"), _arm(job.arm, job.vocabulary), standard, register)
    all_read = not any(result.error for result in results)
    if not job.report:
        return Running(map(render, results), 0, inputs, lambda: all_read, list)
    desk = _desk(None, standard, job, False, watch)
    rendered = desk.collect(map(desk.renderer(render, len(results)), results))
    return Running(rendered, 0, inputs, lambda: all_read, desk.finish)


def _exports(
    job: Job, render: Callable[[Result], T], register: Register | None, parallel: bool, stack: ExitStack, watch: Watch
) -> Running[T]:
    assert job.chain
    chain, desk = read_chain(job.chain), None
    standard = load_standard(job.standard or chain.files.get("standard"))
    arm = _arm(job.arm, job.vocabulary or chain.files.get("vocabulary"))
    if job.report or job.corpus:
        desk = _desk(chain, standard, job, parallel, watch)
    run = stack.enter_context(open_run(chain, job, standard, arm, register, watch))

    def finish() -> list[str]:
        return run.account.summary() + (desk.finish(run.account, run.known.answers) if desk else [])

    if desk:
        results = desk.collect(
            run.results(desk.renderer(render, run.expected_weeks, run.export.week, run.chain_notes), parallel)
        )
    else:
        results = run.results(render, parallel)
    inputs = [
        *(source.path for source in run.export.log.sources),
        *job.paths,
        *job.notes,
        *job.facts,
        *chain.files.values(),
    ]
    inputs += (path.parent / join.file for path in list(inputs) for join in chain.exports.of(path).join)
    inputs += filter(None, (job.chain, job.register, job.standard, job.vocabulary))
    return Running(results, run.expected_weeks, inputs, lambda: run.all_read, finish, run.account)

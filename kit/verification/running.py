"""One call of `kit verify` or `kit.verify`, from its options to its results and its report."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from kit.arms import DEFAULT_ARM, free_arm
from kit.chain.config.chain_yml import read_chain
from kit.chain.exports.row_account import RowAccount
from kit.packs.parser import pack_paths
from kit.packs.register import Register, read_register
from kit.rules.answer import Arm
from kit.rules.judge import Result
from kit.rules.standard import load_standard
from kit.verification.exports import open_run
from kit.verification.job import Job
from kit.verification.packs import verify_packs

T = TypeVar("T")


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
    watch: Callable[[list[Path]], Iterable[Path]] = iter,
) -> Iterator[Running[T]]:
    """`render` makes of each result what the caller wants. `watch` sees the packs go by, for a progress bar."""
    job.refuse_wrong_call()
    register = read_register(job.register) if job.register else None
    with ExitStack() as stack:
        yield _exports(job, render, register, parallel, stack) if job.chain else _packs(job, render, register, watch)


def _arm(arm: str | Arm, vocabulary: Path | None) -> Arm:
    if vocabulary and arm == DEFAULT_ARM:
        from kit.notes.reader import reader_with

        return reader_with(vocabulary)
    return free_arm(arm) if isinstance(arm, str) else arm


def _packs(
    job: Job, render: Callable[[Result], T], register: Register | None, watch: Callable[[list[Path]], Iterable[Path]]
) -> Running[T]:
    standard, packs = load_standard(job.standard), pack_paths(job.paths)
    inputs = [*packs, *filter(None, (job.register, job.standard, job.vocabulary))]
    results = verify_packs(watch(packs), _arm(job.arm, job.vocabulary), standard, register)
    all_read = not any(result.error for result in results)
    if not job.report:
        return Running(map(render, results), 0, inputs, lambda: all_read, list)
    from kit.chain.report.desk import Desk

    desk = Desk(None, standard, job.report, job.cut, None)
    rendered = desk.collect(map(desk.renderer(render, len(results)), results))
    return Running(rendered, 0, inputs, lambda: all_read, lambda: desk.finish(job.audit))


def _exports(
    job: Job, render: Callable[[Result], T], register: Register | None, parallel: bool, stack: ExitStack
) -> Running[T]:
    assert job.chain
    chain, desk = read_chain(job.chain), None
    standard = load_standard(job.standard or chain.files.get("standard"))
    arm = _arm(job.arm, job.vocabulary or chain.files.get("vocabulary"))
    if job.report or job.corpus:
        from kit.chain.report.desk import Desk

        desk = Desk(chain, standard, job.report, job.cut, job.corpus)
    run = stack.enter_context(open_run(chain, job, standard, arm, register))

    def finish() -> list[str]:
        return run.account.summary() + (desk.finish(job.audit, run.account, run.known.answers) if desk else [])

    if desk:
        results = desk.collect(run.results(desk.renderer(render, run.expected_weeks, run.chain_notes), parallel))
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

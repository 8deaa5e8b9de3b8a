"""One call of `kit verify` or `kit.verify`, on packs or on a chain's exports."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from kit.answer import Arm
from kit.arms import DEFAULT_ARM, free_arm
from kit.errors import InputError
from kit.judge import Result, judge
from kit.sources.pack import pack_name, pack_paths, read_pack
from kit.sources.register import Register, read_register
from kit.standard import Standard, load_standard
from kit.week import Referral

if TYPE_CHECKING:
    from kit.chain.ledger import Ledger

T = TypeVar("T")
AUDIT_SIZE = 10
_FOR_A_CHAIN = ("notes", "facts", "week", "since", "through", "area", "store", "corpus")


@dataclass(frozen=True, kw_only=True)
class Job:
    """The options of `kit verify`, under their own names. Dates and times are as the user wrote them."""

    paths: Sequence[Path]
    register: Path | None = None
    standard: Path | None = None
    arm: str | Arm = DEFAULT_ARM
    vocabulary: Path | None = None
    chain: Path | None = None
    notes: Sequence[Path] = ()
    facts: Sequence[Path] = ()
    week: str | None = None
    since: str | None = None
    through: str | None = None
    area: Sequence[str] = ()
    store: Sequence[str] = ()
    report: Path | None = None
    cut: str | None = None
    audit: int = AUDIT_SIZE
    corpus: Path | None = None


@dataclass(frozen=True)
class Running(Generic[T]):
    """Take `results` first. Then `finish` writes the report and the corpus, and returns what to tell the user."""

    results: Iterable[T]
    expected: int
    inputs: Sequence[Path]
    all_read: Callable[[], bool]
    finish: Callable[[], list[str]]
    account: Ledger | None = None


@contextmanager
def running(
    job: Job,
    render: Callable[[Result], T],
    parallel: bool = False,
    watch: Callable[[list[Path]], Iterable[Path]] = iter,
) -> Iterator[Running[T]]:
    """`render` makes of each result what the caller wants. `watch` sees the packs go by, for a progress bar."""
    _refuse_wrong_call(job)
    register = read_register(job.register) if job.register else None
    with ExitStack() as stack:
        yield _exports(job, render, register, parallel, stack) if job.chain else _packs(job, render, register, watch)


def _refuse_wrong_call(job: Job) -> None:
    if not job.chain:
        for option in (name for name in _FOR_A_CHAIN if getattr(job, name)):
            raise InputError(f"--{option} without --chain", "both, or neither")
        if job.paths and all(path.suffix.lower() in (".csv", ".tsv", ".xlsx", ".parquet") for path in job.paths):
            raise InputError("an export without --chain", "--chain chain.yml; `kit init --log FILE` drafts one")
    if job.vocabulary and job.arm != DEFAULT_ARM:
        raise InputError("a vocabulary for another arm", f"it with the arm {DEFAULT_ARM}")
    if job.cut and (job.cut not in ("area", "store") or not job.report):
        raise InputError(f"--cut {job.cut}", "area or store, together with --report")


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
    results = judge_packs(watch(packs), _arm(job.arm, job.vocabulary), standard, register)
    all_read = not any(result.error for result in results)
    if not job.report:
        return Running(map(render, results), 0, inputs, lambda: all_read, list)
    from kit.chain.desk import Desk

    desk = Desk(None, standard, job.report, job.cut, None)
    rendered = desk.collect(map(desk.renderer(render, len(results)), results))
    return Running(rendered, 0, inputs, lambda: all_read, lambda: desk.finish(job.audit))


def _exports(
    job: Job, render: Callable[[Result], T], register: Register | None, parallel: bool, stack: ExitStack
) -> Running[T]:
    from kit.chain.config import read_chain
    from kit.chain.run import open_run

    assert job.chain
    chain, desk = read_chain(job.chain), None
    standard = load_standard(job.standard or chain.files.get("standard"))
    arm = _arm(job.arm, job.vocabulary or chain.files.get("vocabulary"))
    if job.report or job.corpus:
        from kit.chain.desk import Desk

        desk = Desk(chain, standard, job.report, job.cut, job.corpus)
    run = stack.enter_context(open_run(chain, job, standard, arm, register))

    def finish() -> list[str]:
        return run.ledger.summary() + (desk.finish(job.audit, run.ledger, run.context.answers) if desk else [])

    if desk:
        results = desk.collect(run.results(desk.renderer(render, run.expected_weeks, run.chain_notes), parallel))
    else:
        results = run.results(render, parallel)
    inputs = [*(source.path for source in run.log.sources), *job.paths, *job.notes, *job.facts, *chain.files.values()]
    inputs += filter(None, (job.chain, job.register, job.standard, job.vocabulary))
    return Running(results, run.expected_weeks, inputs, lambda: run.all_read, finish, run.ledger)


def judge_packs(files: Iterable[Path], arm: Arm, standard: Standard, register: Register | None) -> list[Result]:
    results = []
    for path in files:
        try:
            week = read_pack(path, register)
        except InputError as error:
            results.append(Result(pack_name(path), error=error))
        else:
            results.append(judge(week, arm(week), standard))
    return list(_mark_repeats(results))


def _mark_repeats(results: list[Result]) -> Iterator[Result]:
    """A store-week given twice is remarked on where the results agree, and referred where they do not."""
    copies: dict[tuple[str, date], list[Result]] = {}
    for result in results:
        if result.week:
            copies.setdefault((result.week.store.upper(), result.week.start), []).append(result)
    for result in results:
        week = result.week
        same = copies[week.store.upper(), week.start] if week else []
        if week is None or len(same) == 1:
            yield result
            continue
        said = f"This store-week is given {len(same)} times ({', '.join(copy.file for copy in same)})"
        fields = [(copy.status, copy.outcome and copy.outcome.six_fields()) for copy in same]
        if all(each == fields[0] for each in fields):
            yield replace(result, week=replace(week, remarks=(*week.remarks, f"{said}, with the same result.")))
        else:
            referral = Referral("repeated_week", week.file, f"{said}, with different results. Which pack stands?")
            yield replace(result, referrals=(*result.referrals, referral))

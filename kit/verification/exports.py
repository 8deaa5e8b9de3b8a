"""Verifying a chain's exports: a stream of results in the order of store and week."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, nullcontext
from dataclasses import dataclass, field
from datetime import date, datetime, time
from functools import cached_property, partial
from typing import Generic, TypeVar

from kit.arms import DEFAULT_ARM
from kit.base.dates import NoClockTime, read_date, read_moment
from kit.base.errors import InputError, reported_at
from kit.base.files import shipped
from kit.base.names import WHOLE_CHAIN, Names, nearest
from kit.base.watching import Watch
from kit.base.workers import in_order
from kit.chain.config.chain import Chain
from kit.chain.exports import row_account
from kit.chain.exports.history.cache import FILE, Cache, Cached
from kit.chain.exports.history.far_weeks import handed_on_to
from kit.chain.exports.opening import Extent, open_export
from kit.chain.exports.row_account import Aside, RowAccount
from kit.chain.exports.rows import Cells, unpacked
from kit.chain.exports.store_weeks import Export, StoreWeeks
from kit.chain.review.answers import read_answers
from kit.chain.review.fact_table import Statement, read_fact_table
from kit.packs.register import Register
from kit.rules.answer import Arm
from kit.rules.judge import Result
from kit.rules.standard import Standard
from kit.verification.cached_readings import CachedReader
from kit.verification.earlier_weeks import EarlierWeeks
from kit.verification.job import Job
from kit.verification.pipeline import Known, verify_store

T = TypeVar("T")


@dataclass
class _Batch(Generic[T]):
    rendered: list[T] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)
    used: int = 0
    unlisted: int = 0
    errors: int = 0
    cached: list[Cached] = field(default_factory=list)


@dataclass
class ExportRun:
    """`account` and `all_read` are complete once `results` is used up. `stores` is None for all of them."""

    export: Export
    account: RowAccount
    known: Known
    standard: Standard
    arm: Arm
    stores: frozenset[str] | None
    _closing: ExitStack
    _errors: int = 0

    @property
    def all_read(self) -> bool:
        return not (self._errors or self.account.causes[row_account.UNREAD])

    @property
    def expected_weeks(self) -> int:
        export = self.export
        return len(self.stores or export.chain.stores) * (1 if export.week else len(export.coverage.weeks))

    @property
    def chain_notes(self) -> list[str]:
        return [note.text for notes in self.export.notes.weeks.get(WHOLE_CHAIN, {}).values() for note in notes]

    def results(self, render: Callable[[Result], T], parallel: bool = False) -> Iterator[T]:
        """`render` runs beside the rules, in the workers, so that only what is wanted crosses between processes."""
        for failure in self.export.log.failures:
            yield render(Result(failure.file, error=failure))
        work = _Worker(self.export, self.known, self.standard, self.arm, self.stores, render)
        for batch in self._closing.enter_context(closing(in_order(work, len(self.export.log.batches), parallel))):
            self.account.add(batch.asides)
            self.account.count(row_account.OTHER_WEEK, batch.unlisted)
            self.account.used += batch.used
            if self.export.cache:
                self.export.cache.put(batch.cached)
            self._errors += batch.errors
            yield from batch.rendered


@dataclass
class _Worker(Generic[T]):
    """Verifies one batch of stores at a time."""

    export: Export
    known: Known
    standard: Standard
    arm: Arm
    stores: frozenset[str] | None
    render: Callable[[Result], T]

    @cached_property
    def cells(self) -> Cells:
        """Made in the process that uses it."""
        return Cells(self.export.chain, self.export.log.sources)

    def __call__(self, number: int) -> _Batch[T]:
        batch, export = _Batch[T](), self.export
        arm = CachedReader(self.arm, export.cache, batch.cached) if export.cache else self.arm
        for name, rows in export.log.by_store(export.log.batches[number]):
            if self.stores is not None and name not in self.stores:
                listed = rows if export.listed else rows[:1]
                batch.asides += [self.cells.aside(unpacked(row), name, row_account.OTHER_WEEK) for row in listed]
                batch.unlisted += len(rows) - len(listed)
                continue
            source = StoreWeeks(export, export.chain.stores[name], rows, self.cells)
            keep = partial(_cache_handed_on, source, batch.cached) if source.start.marks else None
            results = verify_store(list(source.weeks()), arm, self.standard, self.known, source.start.handed_on, keep)
            batch.rendered += map(self.render, results)
            batch.asides += source.log.asides
            batch.used, batch.unlisted = batch.used + source.used, batch.unlisted + source.unlisted
            batch.errors += sum(bool(r.error and r.week and export.week in (None, r.week.start)) for r in results)
        return batch


def _cache_handed_on(source: StoreWeeks, cached: list[Cached], start: date, earlier: EarlierWeeks) -> None:
    if mark := source.start.marks.get(start):
        cached.append(Cached(handed_on_to(source.store.id, start), mark, earlier.as_cached()))


@contextmanager
def open_run(
    chain: Chain, job: Job, standard: Standard, arm: Arm, register: Register | None, watch: Watch
) -> Iterator[ExportRun]:
    """Raises InputError for a wrong option, fact table or answers file. A log that cannot be read is a result."""
    extent, stores, answers = extent_of(chain, job), _wanted(chain, job), read_answers(chain.files["answers"])
    facts, standard, cache = facts_of(chain, job), standard_for(chain, standard), _cache_for(chain, job)
    opening = open_export(chain, job.paths, job.notes, extent, answers, register or {}, job.facts, facts, cache, watch)
    # The workers end first, since they must not outlive the files that they read.
    with closing(cache) if cache else nullcontext(), opening as (export, account), ExitStack() as workers:
        yield ExportRun(export, account, Known(facts, answers, chain.confirm_excuses), standard, arm, stores, workers)


def _cache_for(chain: Chain, job: Job) -> Cache | None:
    """Only for the reader, since nothing tells when a user's own arm has changed."""
    if not (job.chain and job.week and job.cache and job.arm == DEFAULT_ARM):
        return None
    named = (path for key, path in chain.files.items() if key not in ("answers", "facts"))
    own = filter(None, (job.chain, job.standard, job.vocabulary, job.register, *named))
    return Cache(chain.folder / FILE, [*own, shipped("data/standard.yml"), *sorted(shipped("data/reader").glob("*.*"))])


def facts_of(chain: Chain, job: Job) -> dict[str, list[Statement]]:
    facts: dict[str, list[Statement]] = {}
    for path in dict.fromkeys([*filter(None, [chain.files.get("facts")]), *job.facts]):
        for store, stated in read_fact_table(path, chain).items():
            facts.setdefault(store, []).extend(stated)
    return facts


def standard_for(chain: Chain, standard: Standard) -> Standard:
    return standard.model_copy(update={"run_length_by_check": standard.run_length_by_check | dict(chain.run_lengths)})


def extent_of(chain: Chain, job: Job) -> Extent:
    with reported_at("--week"):
        week = chain.week_of(read_date(job.week, chain.exports.date_order)) if job.week else None
    with reported_at("--since"):
        since = _moment(job.since, time(), chain)
    with reported_at("--through"):
        through = _moment(job.through, time(23, 59), chain)
    return Extent(week, since, through, job.history if job.report else 1, job.list_rows)


def _moment(text: str | None, otherwise: time, chain: Chain) -> datetime | None:
    if not text:
        return None
    try:
        return read_moment(text, None, chain.exports.date_order, next(iter(chain.stores.values())).trading.zone)
    except NoClockTime:
        return datetime.combine(read_date(text, chain.exports.date_order), otherwise)


def _wanted(chain: Chain, job: Job) -> frozenset[str] | None:
    def found(option: str, names: Names, given: Sequence[str]) -> set[str | None]:
        for name in given:
            if names.find(name) is None:
                raise InputError(repr(name), nearest(name, names.declared), option)
        return set(map(names.find, given))

    if not job.area and not job.store:
        return None
    areas = found("--area", Names(store.area for store in chain.stores.values() if store.area), job.area)
    stores = found("--store", chain.store_names, job.store)
    return frozenset(store.id for store in chain.stores.values() if store.id in stores or store.area in areas)

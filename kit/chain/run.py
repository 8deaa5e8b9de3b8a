"""One verification of a chain's exports, from the files to a stream of results in the order of store and week."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from datetime import datetime, time
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from kit.answer import Arm
from kit.chain import ledger
from kit.chain.answers import read_answers
from kit.chain.cells import Cells
from kit.chain.ledger import Aside, Ledger
from kit.chain.loading import log_paths
from kit.chain.log import Log, read_logs
from kit.chain.model import Chain
from kit.chain.moments import NoClockTime, read_date, read_moment
from kit.chain.names import WHOLE_CHAIN, Names, nearest
from kit.chain.notes import read_notes
from kit.chain.reach import survey
from kit.chain.stated import read_fact_table
from kit.chain.store_weeks import Context, StoreRun
from kit.chain.unplaced import unplaced
from kit.errors import InputError
from kit.job import Job
from kit.judge import Result
from kit.sources.register import Register
from kit.standard import Standard

T = TypeVar("T")
MOST_WORKERS = 8


class Judged(NamedTuple, Generic[T]):
    rendered: list[T]
    asides: list[Aside]
    used: int
    errors: int


class Run:
    """`ledger` and `all_read` are complete once `results` is used up."""

    def __init__(self, context: Context, log: Log, account: Ledger, wanted: frozenset[str] | None) -> None:
        self.context, self.log, self.ledger, self.wanted = context, log, account, wanted
        self._errors = 0
        self._workers = ExitStack()

    def close(self) -> None:
        """Stops the workers, which must not outlive the files that they read."""
        self._workers.close()

    @property
    def all_read(self) -> bool:
        return not (self._errors or self.ledger.causes[ledger.UNREAD])

    @property
    def expected_weeks(self) -> int:
        context = self.context
        return len(self.wanted or context.chain.stores) * (1 if context.week else len(context.reach.weeks))

    @property
    def chain_notes(self) -> list[str]:
        return [note.text for notes in self.context.notes.weeks.get(WHOLE_CHAIN, {}).values() for note in notes]

    def results(self, render: Callable[[Result], T], parallel: bool = False) -> Iterator[T]:
        """`render` runs beside the rules, in the workers, so that only what is wanted crosses between processes."""
        for failure in self.log.failures:
            yield render(Result(failure.file, error=failure))
        worker = _Worker(self.context, self.log, self.wanted, render)
        count = len(self.log.batches)
        workers = min(_cores(), count, MOST_WORKERS) if parallel else 1
        batches: Iterator[Judged[T]] = map(worker, range(count))
        if workers > 1:
            batches = self._workers.enter_context(closing(_in_parallel(worker, count, workers)))
        for batch in batches:
            self.ledger.add(batch.asides)
            self.ledger.used += batch.used
            self._errors += batch.errors
            yield from batch.rendered


@contextmanager
def open_run(chain: Chain, job: Job, standard: Standard, arm: Arm, register: Register | None) -> Iterator[Run]:
    """Raises InputError for a wrong option, fact table or answers file. A log that cannot be read is a result."""
    order = chain.exports.date_order
    week = chain.week_of(_option("--week", lambda: read_date(job.week or "", order))) if job.week else None
    since = _option("--since", lambda: _moment(job.since, time(), chain))
    through = _option("--through", lambda: _moment(job.through, time(23, 59), chain))
    wanted, answers = _wanted(chain, job), read_answers(chain.files["answers"])
    facts: dict[str, list[Any]] = {}
    for path in dict.fromkeys([*filter(None, [chain.files.get("facts")]), *job.facts]):
        for store, stated in read_fact_table(path, chain).items():
            facts.setdefault(store, []).extend(stated)
    standard = replace(standard, run_length_by_check={**standard.run_length_by_check, **chain.run_lengths})
    tables = [*job.notes, *job.facts, *chain.files.values()]
    with tempfile.TemporaryDirectory(prefix="storeweek-") as scratch, closing(Ledger()) as account:
        log, tally = read_logs(log_paths(job.paths, chain.exports.columns, tables), chain, Path(scratch), account)
        reach = survey(tally, week, since, through)
        note_files = {path.resolve(): path for path in (*job.notes, *log.with_notes)}
        notes = read_notes(note_files.values(), chain, answers, account)
        shown = {week} if week else reach.weeks
        account.add(aside for start, aside in notes.places if start not in shown)
        loose_ends = [*unplaced(log, chain, answers, account), *notes.loose_ends.get(WHOLE_CHAIN, ())]
        if not tally.days and not week and not log.failures:
            found = "no row with a store and a check of chain.yml and a time that can be read"
            found += f" ({tally.first_fault})" if tally.first_fault else ""
            failure = InputError(found, "at least one, or --week", ", ".join(map(str, job.paths)))
            log = log._replace(failures=[failure])
            account.add([Aside(failure.file, None, "", ledger.UNREAD, found)])
        context = Context(chain, standard, arm, reach, week, notes, facts, answers, register or {}, loose_ends)
        with closing(Run(context, log, account, wanted)) as run:
            yield run


def _option(name: str, read: Callable[[], T]) -> T:
    try:
        return read()
    except InputError as error:
        raise InputError(error.found, error.expected, name) from None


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


class _Worker(Generic[T]):
    """Judges one batch of stores at a time."""

    def __init__(
        self, context: Context, log: Log, wanted: frozenset[str] | None, render: Callable[[Result], T]
    ) -> None:
        self.context, self.log, self.wanted, self.render = context, log, wanted, render
        self._cells: Cells | None = None  # made in the process that uses it

    def __call__(self, number: int) -> Judged[T]:
        self._cells = self._cells or Cells(self.context.chain, self.log.sources)
        rendered: list[T] = []
        asides: list[Aside] = []
        used = errors = 0
        for name, own in self.log.by_store(self.log.batches[number]):
            store = self.context.chain.stores[name]
            if self.wanted is not None and store.id not in self.wanted:
                asides += [
                    Aside(self.log.sources[int(r[1])].label, int(r[2]), store.id, ledger.OTHER_WEEK) for r in own
                ]
                continue
            run = StoreRun(self.context, store, own, self._cells)
            results = run.results()
            rendered += map(self.render, results)
            asides += run.log.asides
            used, errors = used + run.used, errors + sum(result.error is not None for result in results)
        return Judged(rendered, asides, used, errors)


_worker: Callable[[int], Judged[Any]]


def _start(worker: Callable[[int], Judged[Any]]) -> None:
    global _worker
    _worker = worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent winds the run down
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.freeze()
    gc.set_threshold(200_000)  # rows and entries make no cycles, so looking for them often is wasted


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, which would wait for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(number: int) -> Judged[Any]:
    return _worker(number)


def _in_parallel(worker: _Worker[T], count: int, workers: int) -> Generator[Judged[T]]:
    """Batches in order. Only a few are ever waiting, however slowly they are taken."""
    method = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    sys.stdout.flush()
    pool = ProcessPoolExecutor(workers, method, _start, (worker,))
    waiting: deque[Future[Judged[T]]] = deque()
    try:
        for number in range(count):
            waiting.append(pool.submit(_work, number))
            if len(waiting) > workers + 1:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenExecutor:
        raise OSError(0, "a worker was stopped, perhaps for lack of memory", "the run") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

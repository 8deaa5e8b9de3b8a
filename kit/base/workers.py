"""Batches of work shared among processes, and given back in order."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")
MOST_WORKERS = 8


def in_order(work: Callable[[int], T], count: int, parallel: bool) -> Generator[T]:
    """`work` for each number up to `count`. Closing the generator stops the workers."""
    workers = min(_cores(), count, MOST_WORKERS) if parallel else 1
    yield from _in_parallel(work, count, workers) if workers > 1 else map(work, range(count))


_worker: Callable[[int], Any]


def _start(worker: Callable[[int], Any]) -> None:
    global _worker
    _worker = worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent winds the run down
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.freeze()
    collect_seldom()


def collect_seldom() -> None:
    """Stores, rows and entries make no cycles, so looking for them often is wasted."""
    gc.set_threshold(200_000)


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, which would wait for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(number: int) -> Any:
    return _worker(number)


def _in_parallel(worker: Callable[[int], T], count: int, workers: int) -> Generator[T]:
    """Batches in order. Only a few are ever waiting, however slowly they are taken."""
    method = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    sys.stdout.flush()
    pool = ProcessPoolExecutor(workers, method, _start, (worker,))
    waiting: deque[Future[T]] = deque()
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


def in_batches(items: Iterable[T], weight: Callable[[T], int], enough: int) -> list[list[T]]:
    """In order. A batch ends once it weighs `enough`."""
    batches, held = list[list[T]](), enough
    for item in items:
        if held >= enough:
            batches.append([])
            held = 0
        batches[-1].append(item)
        held += weight(item)
    return batches

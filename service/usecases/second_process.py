"""A second process, which works ahead of the first during a large import or audit.

Only the command line asks for one. A new process runs the program's main module again, which a user's script may not
expect, and under a WSGI server `sys.executable` may not even be Python.
"""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import Any, Generic, TypeVar

from events.refusal import Unavailable

Item = TypeVar("Item")
Job = TypeVar("Job")
Answer = TypeVar("Answer")

JOBS_AHEAD = 3
# These jobs keep many objects and make few cycles. At Python's usual 700, looking for cycles is a tenth of their time.
OBJECTS_BETWEEN_COLLECTIONS = 100_000

_work: Callable[[Any], Any]  # set only in the second process


class SecondProcess(Generic[Job, Answer]):
    def __init__(self, pool: ProcessPoolExecutor) -> None:
        self._pool = pool

    def answers(self, items: Iterable[Item], job_for: Callable[[Item], Job]) -> Iterator[tuple[Item, Answer]]:
        """Yield each item with the answer to its job, in order, while the next few jobs are being done."""
        waiting: deque[tuple[Item, Future[Answer]]] = deque()
        for item in items:
            waiting.append((item, self._pool.submit(_do, job_for(item))))
            if len(waiting) > JOBS_AHEAD:
                first, answer = waiting.popleft()
                yield first, answer.result()
        for item, answer in waiting:
            yield item, answer.result()


@contextmanager
def second_process(work: Callable[[Job], Answer], *, is_wanted: bool) -> Iterator[SecondProcess[Job, Answer] | None]:
    """Start a process that gives every job to its own copy of `work`. Give None if it is unwanted or cannot run."""
    pool = None
    if is_wanted and cores() > 1:
        with suppress(NotImplementedError, OSError):  # some systems and containers have no semaphores
            # Spawning is the same on every system, and unlike a fork it inherits no connection and no lock.
            pool = ProcessPoolExecutor(1, get_context("spawn"), _begin, (work,))
    if pool is None:
        yield None
        return
    try:
        pool.submit(os.getpid)  # the pool starts its process with the first job
        # While this end is open too, the pool waits for ever for the rest of an answer whose sender was killed.
        pool._result_queue._writer.close()  # type: ignore[attr-defined]
        with fewer_collections():
            yield SecondProcess(pool)
    except BrokenProcessPool:
        raise Unavailable(
            "second_process_ended",
            "Cardnight's second process ended unexpectedly, perhaps for lack of memory. Nothing was stored. Try again.",
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def fewer_collections() -> Iterator[None]:
    """Run the garbage collector less often for a while. It affects the whole process."""
    usual = gc.get_threshold()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def cores() -> int:
    """Count the cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def end_with_parent() -> None:
    """Have this process exit as soon as the one that started it has gone, even if that one was killed."""
    Thread(target=_wait_for_parent, daemon=True).start()


def _wait_for_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _begin(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the first process's to answer
    end_with_parent()


def _do(job: object) -> Any:
    return _work(job)

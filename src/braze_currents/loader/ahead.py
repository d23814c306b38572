"""Do work on other threads, a bounded way ahead of what takes its results."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count


def ahead[Job, Result](
    work: Callable[[Job], Result], jobs: Iterable[tuple[Job, int]], threads: int, max_bytes: int = 0
) -> Iterator[Result]:
    """Yield each job's result in order, while the next ones run. A job comes with its bytes, which bound how many."""
    started: deque[tuple[Future[Result], int]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for job, size in jobs:
            started.append((pool.submit(work, job), size))
            while len(started) > threads or sum(size for _, size in started) > max_bytes:
                yield started.popleft()[0].result()
        while started:
            yield started.popleft()[0].result()


def in_background[Result](items: Iterator[Result]) -> Iterator[Result]:
    """Make the next item while this one is used, on the cores that its user leaves idle."""

    def take(is_first: bool) -> Result | None:
        # Only on Linux is a priority the thread's own. The threads that it starts inherit it.
        if is_first and sys.platform == "linux":
            os.nice(8)
        return next(items, None)

    for item in ahead(take, ((not number, 0) for number in count()), 1):
        if item is None:
            return
        yield item

"""Kill or pause a real build at an exact line of its debug log."""

import os
import re
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Timer

import psutil

from .warehouse import BUILD_TIMEOUT_SECONDS, Run, Warehouse


@dataclass(frozen=True)
class Point:
    """The `nth` log line of `node` that matches `line`. dbt logs a statement just before it runs it."""

    node: str
    line: str
    nth: int = 1
    delay_seconds: float = 0


def kill_build(warehouse: Warehouse, point: Point, as_of, *dbt_args, vars=None, env=None) -> None:
    """Run `dbt build` until `point`, which it must reach, and end it there with SIGKILL."""
    run = warehouse.fork("build", *dbt_args, as_of=as_of, vars=vars, env=env, watch=_Trap(point, signal.SIGKILL))
    output = run.wait(expect_ok=None).output
    assert run.process.exitcode == -signal.SIGKILL, f"The build did not reach {point}:\n{output}"


@contextmanager
def paused_build(warehouse: Warehouse, point: Point, as_of, *dbt_args, vars=None) -> Iterator[Run]:
    """Hold `dbt build` at `point` for as long as the block lasts. Call `wait` on the run after that."""
    run = warehouse.fork("build", *dbt_args, as_of=as_of, vars=vars, watch=_Trap(point, signal.SIGSTOP))
    process, deadline = psutil.Process(run.process.pid), time.monotonic() + BUILD_TIMEOUT_SECONDS
    while run.process.is_alive() and process.status() != psutil.STATUS_STOPPED and time.monotonic() < deadline:
        run.process.join(0.05)
    assert run.process.is_alive(), f"The build did not reach {point}:\n{run.output.read_text()}"
    try:
        yield run
    finally:
        process.resume()


class _Trap:
    """Watches dbt's log from inside its process, and signals that process at the point."""

    def __init__(self, point: Point, number: signal.Signals):
        self.point, self.number = point, number
        self.nodes, self.matches = {}, 0

    def __call__(self, event) -> None:
        if event.info.name == "MainReportVersion" and "CURRENTS_PATH" in os.environ:
            _load_in_small_chunks()
        if event.info.name == "NodeStart":
            self.nodes[event.info.thread] = event.data.node_info.node_name
        if self.nodes.get(event.info.thread) == self.point.node and re.search(self.point.line, event.info.msg):
            self.matches += 1
            if self.matches == self.point.nth:
                Timer(self.point.delay_seconds, self._signal).start() if self.point.delay_seconds else self._signal()

    def _signal(self) -> None:
        signal.raise_signal(self.number)


def _load_in_small_chunks() -> None:
    """A small export then loads like a large one: in several chunks, with a line of progress after each."""
    from braze_currents.loader import chunks, land

    chunks.CHUNK_BYTES, land.PROGRESS_SECONDS = 8000, 0

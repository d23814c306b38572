"""Kill or pause a real build at an exact line of its debug log."""

import os
import re
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Timer

import psutil

from .warehouse import BUILD_TIMEOUT_SECONDS, Result, Run, Warehouse

ANY = ".*"
WRITE = r"(?i)\b(insert into|delete from|update \S+( as \w+)?\s+set)\b"
COMMIT = r"(?i)\bcommit;?\s*$"


@dataclass(frozen=True)
class Point:
    """The `nth` log line that matches `line`, or each one, among those of the nodes that match `node`.

    dbt logs a statement just before it runs it.
    """

    node: str
    line: str
    nth: int | None = 1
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
    assert _has_paused(run), f"The build did not reach {point}:\n{run.output.read_text()}"
    try:
        yield run
    finally:
        assert run.process.is_alive(), f"The paused build ended with status {run.process.exitcode}."
        os.kill(run.process.pid, signal.SIGCONT)


def at_every_pause(warehouse: Warehouse, line: str, action: Callable[[], None], as_of, *dbt_args, vars=None) -> Result:
    """Run `dbt build`, and hold it at each log line that matches while `action` is called."""
    run = warehouse.fork(
        "build", *dbt_args, as_of=as_of, vars=vars, watch=_Trap(Point(ANY, line, None), signal.SIGSTOP)
    )
    try:
        while _has_paused(run):
            action()
            os.kill(run.process.pid, signal.SIGCONT)
        return run.wait()
    finally:
        run.process.kill()


def _has_paused(run: Run) -> bool:
    deadline = time.monotonic() + BUILD_TIMEOUT_SECONDS
    with suppress(psutil.NoSuchProcess):
        while run.process.is_alive() and time.monotonic() < deadline:
            if psutil.Process(run.process.pid).status() == psutil.STATUS_STOPPED:
                return True
            run.process.join(0.01)
    return False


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
        node = self.nodes.get(event.info.thread, "")
        if re.fullmatch(self.point.node, node) and re.search(self.point.line, event.info.msg):
            self.matches += 1
            if self.point.nth in (None, self.matches):
                Timer(self.point.delay_seconds, self._signal).start() if self.point.delay_seconds else self._signal()

    def _signal(self) -> None:
        signal.raise_signal(self.number)


def _load_in_small_chunks() -> None:
    """A small export then loads like a large one: in several chunks, with a line of progress after each."""
    from braze_currents.loader import chunks, frames

    chunks.CHUNK_BYTES, frames.PROGRESS_SECONDS = 8000, 0

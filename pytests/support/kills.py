"""Kill a real build with SIGKILL at an exact line of its debug log."""

import json
import multiprocessing
import os
import re
import signal
from dataclasses import dataclass
from threading import Timer

from .warehouse import BUILD_TIMEOUT_SECONDS, Warehouse

# Each build is forked from a process that has already imported dbt, which saves most of its time.
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(["dbt.cli.main", "dbt.task.build", "dbt.adapters.duckdb"])


@dataclass(frozen=True)
class Point:
    """The `nth` log line of `node` that matches `line`. dbt logs a statement just before it runs it."""

    node: str
    line: str
    nth: int = 1
    delay_seconds: float = 0


def kill_build(warehouse: Warehouse, point: Point, as_of, *dbt_args, vars=None) -> None:
    """Run `dbt build` until `point`, which it must reach."""
    arguments = [
        "build",
        "--log-level",
        "none",
        *dbt_args,
        *(["--vars", json.dumps(vars, default=str)] if vars else []),
    ]
    warehouse.restore_parse(vars)
    process = _PROCESSES.Process(target=_build, args=(warehouse.folder, warehouse.environment(as_of), arguments, point))
    process.start()
    process.join(BUILD_TIMEOUT_SECONDS)
    status = process.exitcode
    process.kill()
    assert status == -signal.SIGKILL, f"The build did not reach {point}. See {warehouse.folder}/logs/dbt.log"
    warehouse.save_parse(vars)


def _build(folder, environment, arguments, point: Point) -> None:
    from dbt.cli.main import dbtRunner

    from braze_currents.loader import chunks, land

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    # A small export then loads like a large one: in several chunks, with a line of progress after each.
    chunks.CHUNK_BYTES, land.PROGRESS_SECONDS = 8000, 0
    nodes, matches = {}, 0

    def watch(event) -> None:
        nonlocal matches
        if event.info.name == "NodeStart":
            nodes[event.info.thread] = event.data.node_info.node_name
        if nodes.get(event.info.thread) == point.node and re.search(point.line, event.info.msg):
            matches += 1
            if matches == point.nth:
                Timer(point.delay_seconds, _die).start() if point.delay_seconds else _die()

    dbtRunner(callbacks=[watch]).invoke(arguments)


def _die() -> None:
    os.kill(os.getpid(), signal.SIGKILL)

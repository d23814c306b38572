"""Run each dbt command in a process of its own, forked from one that has already imported dbt."""

import atexit
import gc
import multiprocessing
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

from . import caches

_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(
    [
        *("dbt.cli.main", "dbt.task.build", "dbt.adapters.duckdb", "dbt.adapters.postgres"),
        *("fastavro", "numpy", "obstore", "polars", "pyarrow.compute", "pytest"),
    ]
)


def fork_dbt(
    arguments: list[str], folder: Path, environment: dict[str, str], output: Path, cache: Path, watch: Callable | None
) -> multiprocessing.Process:
    """Start dbt's command line in `folder`, or `currents` if that comes first. `watch` gets dbt's log events there."""
    process = _PROCESSES.Process(target=_run, args=(arguments, folder, environment, output, cache, watch), daemon=True)
    process.start()
    return process


def _run(arguments, folder, environment, output, cache, watch) -> None:
    from dbt.cli.main import cli

    with output.open("w") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    sys.stdout.reconfigure(line_buffering=True)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    # dbt reads every variable for each line that it logs, which is far quicker from a plain dict.
    os.environ = dict(environment)  # noqa: B003
    time.tzset()
    sys.path[:0] = environment.get("PYTHONPATH", "").split(os.pathsep)
    sys.argv = ["dbt", *arguments]
    caches.install(cache)
    gc.freeze()
    gc.set_threshold(200_000)
    try:
        if arguments[0] == "currents":
            from braze_currents.cli import main

            main(arguments[1:])
        cli.main(arguments, obj={"callbacks": [watch] if watch else []})
    finally:
        # A forked process skips what an interpreter does on its way out, which is when DuckDB's file is closed.
        atexit._run_exitfuncs()
        gc.collect()

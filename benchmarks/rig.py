"""Simulated exports, warehouses to build them into, and a stopwatch for whole commands."""

import hashlib
import json
import os
import re
import shutil
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count
from pathlib import Path
from typing import Any

import duckdb
import psutil

PROJECT = Path(__file__).resolve().parents[1]
BIN = Path(sys.executable).parent
BASELINE_PYTHON = PROJECT / ".venv-baseline" / "bin" / "python"
WORK = Path(os.environ.get("BENCH_DIR", PROJECT / "out" / "bench")).resolve()
START = date(2025, 1, 1)


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_gb: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.peak_gb:.1f} GB"


def median(costs: Sequence[Cost]) -> Cost:
    return sorted(costs, key=lambda cost: cost.seconds)[len(costs) // 2]


def timed(*command: object, env: Mapping[str, object] | None = None, cwd: Path | None = None) -> Cost:
    """Run a command to its end. Memory is the largest sum over its processes, sampled 10 times a second."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("CURRENTS_", "DBT_"))}
    log = WORK / "last_command.log"
    peak, began = 0, time.perf_counter()
    with log.open("w") as output:
        own = {name: str(value) for name, value in (env or {}).items()}
        process = psutil.Popen(list(map(str, command)), env=inherited | own, cwd=cwd, stdout=output, stderr=output)
        family: list[psutil.Process] = [process]
        for sample in count():
            with suppress(psutil.Error):
                # Finding children reads every process on the machine, which would take time from the command.
                family = family if sample % 20 else [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            with suppress(psutil.TimeoutExpired):
                status = process.wait(0.1)
                break
    if status:
        sys.exit(f"{command[0]} failed:\n{log.read_text()[-4000:]}")
    return Cost(time.perf_counter() - began, peak / 1e9, log.read_text())


def simulated(**options: object) -> Path:
    """The export for these `currents simulate` options, written once and kept."""
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in {"start": START, **options}.items()]
    folder = WORK / f"export_{hashlib.sha256(str(sorted(flags)).encode()).hexdigest()[:10]}"
    if not folder.exists():
        shutil.rmtree(partial := folder.with_suffix(".partial"), ignore_errors=True)
        timed(BIN / "currents", "simulate", partial, *flags)
        partial.rename(folder)
    return folder


class Warehouse:
    """An empty database, and a bucket into which an export's days can be delivered."""

    def __init__(self, export: Path, project: Path = PROJECT) -> None:
        self.export, self.project = export, project
        self.folder = WORK / "warehouse"
        shutil.rmtree(self.folder, ignore_errors=True)
        self.bucket, self.database = self.folder / "bucket", self.folder / "currents.duckdb"
        self.bucket.mkdir(parents=True)
        self.days = 0

    @property
    def as_of(self) -> str:
        return f"{START + timedelta(self.days)} 00:30:00"

    def deliver(self, days: int) -> Warehouse:
        """Link in the files of the export's first `days` days, and read them so that no build waits for the disk."""
        since, until = (str(START + timedelta(number)) for number in (self.days, days))
        for folder, _, names in os.walk(self.export):
            if names and (day := re.search(r"date=(.{10})", folder)) and since <= day[1] < until:
                (place := self.bucket / Path(folder).relative_to(self.export)).mkdir(parents=True, exist_ok=True)
                for name in names:
                    os.link(f"{folder}/{name}", place / name)
                    (place / name).read_bytes()
        self.days = days
        return self

    def build(self, *arguments: str, settings: Mapping[str, object] | None = None) -> Cost:
        given: Sequence[str] = ["--vars", json.dumps(settings)] if settings else []
        return timed(BIN / "dbt", "build", *arguments, *given, env=self._environment(), cwd=self.folder)

    def evaluate(self, expression: str) -> Any:
        """What a Jinja expression gives in the project."""
        inline = f"{{{{ tojson({expression}) }}}}"
        return json.loads(timed(BIN / "dbt", "compile", "--quiet", "--inline", inline, env=self._environment()).output)

    def currents(self, *arguments: object) -> Cost:
        return timed(BIN / "currents", *arguments, env=self._environment())

    def _environment(self) -> dict[str, object]:
        return {
            "CURRENTS_PATH": self.bucket,
            "CURRENTS_DB": self.database,
            "CURRENTS_AS_OF": self.as_of,
            "DBT_PROJECT_DIR": self.project,
            "DBT_PROFILES_DIR": self.project,
            "DBT_TARGET_PATH": self.folder / "target",
            "DBT_LOG_PATH": self.folder / "logs",
        }

    def row(self, sql: str) -> tuple[Any, ...]:
        with duckdb.connect(self.database, read_only=True) as connection:
            return connection.execute(sql).fetchall()[0]


def report(work: str, *figures: object) -> None:
    print("|", " | ".join(str(cell) for cell in (work, *figures)), "|", flush=True)

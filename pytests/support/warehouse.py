"""Run real dbt builds against a throwaway export and database."""

import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from itertools import count
from operator import itemgetter
from pathlib import Path

import duckdb

from . import caches
from .export import Export
from .forks import fork_dbt

PROJECT = Path(__file__).resolve().parents[2]
BUILD_TIMEOUT_SECONDS = 1500
RESULT_FILES = ("run_results.json", "sources.json")
_OWN_VARIABLES = ("CURRENTS_", "DBT_", "PG")
_PARSED_VARIABLES = ("CURRENTS_", "PG")
_PROGRESS = re.compile(r"^\S+ +\d+ of \d+ (START|OK|PASS|SKIP|NO-OP).*\n", re.MULTILINE)
_run_numbers = count(1)

MART_KEYS = {
    "fct_braze_events": ("event_type", "event_id"),
    "fct_braze_custom_events": ("event_type", "event_id"),
    "fct_braze_purchases": ("event_type", "event_id"),
    "fct_braze_messages": ("event_type", "event_id"),
    "fct_braze_conversions": ("event_type", "event_id"),
    "dim_braze_profiles": ("user_id",),
    "dim_braze_customers": ("customer_id",),
    "dim_braze_sessions": ("session_id",),
    "snapshot_braze_customers": ("snapshot_date", "customer_id"),
}


@dataclass(frozen=True)
class Result:
    ok: bool
    output: str
    statuses: dict[str, str]

    def having(self, status: str) -> set[str]:
        return {name for name, found in self.statuses.items() if found == status}


class Run:
    """A dbt command that has been started."""

    def __init__(self, warehouse: Warehouse, arguments: list[str], environment: dict[str, str], vars, watch):
        self.target = Path(environment["DBT_TARGET_PATH"])
        self.target.mkdir(exist_ok=True)
        self.output = warehouse.folder / f"output_{next(_run_numbers)}.txt"
        if arguments[0] != "retry":
            for name in RESULT_FILES:
                (self.target / name).unlink(missing_ok=True)

        # dbt reuses a parse only with the same settings, so one is kept for each set of them.
        settings = {name: value for name, value in environment.items() if name.startswith(_PARSED_VARIABLES)}
        digests = [caches.project_digest(project) for project in dict.fromkeys([PROJECT, warehouse.project])]
        self._saved_parse = caches.entry(warehouse.cache, digests, vars, settings | {"CURRENTS_AS_OF": None})
        self._parse = self.target / "partial_parse.msgpack"
        if self._saved_parse.exists():
            self._parse.write_bytes(self._saved_parse.read_bytes())
        self.process = fork_dbt(arguments, warehouse.folder, environment, self.output, warehouse.cache, watch)

    def wait(self, expect_ok=True) -> Result:
        """It must succeed; or fail, if `expect_ok` is False; or do either, if it is None."""
        __tracebackhide__ = True
        try:
            self.process.join(BUILD_TIMEOUT_SECONDS)
        finally:
            self.process.kill()
        status = self.process.exitcode
        result = Result(status == 0, self.output.read_text(), self._statuses())
        if (result.ok or result.statuses) and self._parse.exists() and not self._saved_parse.exists():
            caches.store(self._saved_parse, self._parse.read_bytes())
        assert expect_ok in (None, result.ok), f"dbt exited with status {status}:\n{_without_progress(result.output)}"
        return result

    def _statuses(self) -> dict[str, str]:
        paths = [self.target / name for name in RESULT_FILES]
        results = [result for path in paths if path.exists() for result in json.loads(path.read_text())["results"]]
        return {_node_name(result["unique_id"]): result["status"] for result in results}


class Warehouse:
    """One export, one DuckDB file and one dbt target, all in `folder`, which is also dbt's working directory."""

    def __init__(self, folder: Path, cache: Path, project: Path = PROJECT):
        self.folder = folder
        self.cache = cache
        self.project = project
        self.export = Export(folder / "export")
        self.database = folder / "warehouse.duckdb"
        self.target = folder / "target"
        self.target.mkdir(exist_ok=True)

    def build(self, as_of=None, *dbt_args, vars=None, env=None, expect_ok=True) -> Result:
        """Run `dbt build`. It must succeed; or fail, if `expect_ok` is False; or do either, if it is None."""
        return self.dbt("build", *dbt_args, as_of=as_of, vars=vars, env=env, expect_ok=expect_ok)

    def dbt(self, *dbt_args, as_of=None, vars=None, env=None, expect_ok=True) -> Result:
        return self.fork(*dbt_args, as_of=as_of, vars=vars, env=env).wait(expect_ok)

    def fork(self, *dbt_args, as_of=None, vars=None, env=None, watch=None) -> Run:
        """Start dbt without waiting for it. In `env`, None unsets a variable."""
        return Run(self, self._arguments(dbt_args, vars), self.environment(as_of, env), vars, watch)

    def start(self, *dbt_args, as_of=None, vars=None, env=None) -> subprocess.Popen:
        """Start the `dbt` program itself, with none of the harness's caches."""
        return subprocess.Popen(
            [Path(sys.executable).with_name("dbt"), *self._arguments(dbt_args, vars)],
            cwd=self.folder,
            env=self.environment(as_of, env),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def _arguments(self, dbt_args, vars) -> list[str]:
        return [*map(str, dbt_args), *(["--vars", json.dumps(vars, default=str)] if vars else [])]

    def environment(self, as_of=None, env=None) -> dict[str, str]:
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(_OWN_VARIABLES)}
        own = {
            # Relative, so that they are alike in every warehouse: dbt drops a saved parse when its profile changes.
            "CURRENTS_PATH": "export",
            "CURRENTS_DB": self.database.name,
            "CURRENTS_AS_OF": as_of,
            "DBT_PROJECT_DIR": self.project,
            "DBT_PROFILES_DIR": self.project,
            "DBT_TARGET_PATH": self.target,
            "DBT_LOG_PATH": self.folder / "logs",
            "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
            "DBT_USE_COLORS": "false",
            "PYTHONPATH": PROJECT / "src",
        }
        return {name: str(value) for name, value in (inherited | own | (env or {})).items() if value is not None}

    def connect(self, read_only=False):
        return duckdb.connect(self.database, read_only=read_only)

    def rows(self, sql: str, *parameters) -> list[dict]:
        with self.connect(read_only=True) as connection:
            return _fetch(connection, sql, parameters)

    def execute(self, sql: str, *parameters) -> None:
        """Change the database behind dbt's back, to break a promise on purpose."""
        with self.connect() as connection:
            connection.execute(sql, parameters)

    def marts(self, schema="main") -> dict[str, list[dict]]:
        """Return every row of the facts, dimensions and snapshot, in key order."""
        with self.connect(read_only=True) as connection:
            return {
                mart: sorted(_fetch(connection, f"select * from {schema}.{mart}"), key=itemgetter(*key))
                for mart, key in MART_KEYS.items()
            }

    def holders(self, *texts: str, marts_only=False) -> set[tuple[str, str]]:
        """Return each (table or view, text) where any value of the relation contains the text."""
        found = set()
        with self.connect(read_only=True) as connection:
            for schema, name in self._relations(connection):
                if not marts_only or not schema.endswith("braze_internal"):
                    content = repr(connection.execute(f'select * from "{schema}"."{name}"').fetchall()).lower()
                    found |= {(name, text) for text in texts if text.lower() in content}
        return found

    def _relations(self, connection) -> list[tuple[str, str]]:
        return connection.execute("select table_schema, table_name from information_schema.tables").fetchall()

    def logs(self) -> str:
        """Return all that dbt has written beside the database: its debug log, compiled SQL and results."""
        paths = [*(self.folder / "logs").glob("*"), *self.target.rglob("*.sql"), *self.target.glob("*.json")]
        return "".join(path.read_text() for path in paths if path.is_file())


def _without_progress(output: str) -> str:
    return _PROGRESS.sub("", output)


def _fetch(connection, sql: str, parameters=()) -> list[dict]:
    cursor = connection.execute(sql, parameters)
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]


def _node_name(unique_id: str) -> str:
    kind, _package, *parts = unique_id.split(".")
    return parts[-1] if kind in ("unit_test", "source") else parts[0]

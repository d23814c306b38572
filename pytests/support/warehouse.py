"""Run real dbt builds against a throwaway export and database."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import duckdb

from .export import Export

PROJECT = Path(__file__).resolve().parents[2]
BUILD_TIMEOUT_SECONDS = 600
RESULT_FILES = ("run_results.json", "sources.json")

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


class Warehouse:
    """One export, one DuckDB file and one dbt target, all in `folder`, which is also dbt's working directory."""

    def __init__(self, folder: Path, parse_cache: Path, project: Path = PROJECT):
        self.folder = folder
        self.project = project
        self.export = Export(folder / "export")
        self.database = folder / "warehouse.duckdb"
        self.target = folder / "target"
        self.target.mkdir(exist_ok=True)
        self._parse_cache = parse_cache

    def build(self, as_of=None, *dbt_args, vars=None, env=None, expect_ok=True) -> Result:
        """Run `dbt build`. It must succeed; or fail, if `expect_ok` is False; or do either, if it is None."""
        return self.dbt("build", *dbt_args, as_of=as_of, vars=vars, env=env, expect_ok=expect_ok)

    def dbt(self, *dbt_args, as_of=None, vars=None, env=None, expect_ok=True) -> Result:
        with self.start(*dbt_args, as_of=as_of, vars=vars, env=env) as process:
            try:
                output, _ = process.communicate(timeout=BUILD_TIMEOUT_SECONDS)
            finally:
                process.kill()
        result = Result(process.returncode == 0, output, self._statuses())
        if result.ok:
            self.save_parse(vars)
        assert expect_ok in (None, result.ok), f"dbt exited with status {process.returncode}:\n{output}"
        return result

    def start(self, *dbt_args, as_of=None, vars=None, env=None) -> subprocess.Popen:
        """Start dbt without waiting for it. In `env`, None unsets a variable."""
        for name in RESULT_FILES:
            (self.target / name).unlink(missing_ok=True)
        self.restore_parse(vars)
        command = [Path(sys.executable).with_name("dbt"), *dbt_args]
        if vars:
            command += ["--vars", json.dumps(vars, default=str)]
        return subprocess.Popen(
            command,
            cwd=self.folder,
            env=self.environment(as_of, env),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def environment(self, as_of=None, env=None) -> dict[str, str]:
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("CURRENTS_", "DBT_"))}
        own = {
            # Relative, so that they are alike in every warehouse: dbt drops a saved parse when its profile changes.
            "CURRENTS_PATH": self.export.path.name,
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

    def rows(self, sql: str, *parameters) -> list[dict]:
        with duckdb.connect(self.database, read_only=True) as connection:
            return _fetch(connection, sql, parameters)

    def execute(self, sql: str, *parameters) -> None:
        """Change the database behind dbt's back, to break a promise on purpose."""
        with duckdb.connect(self.database) as connection:
            connection.execute(sql, parameters)

    def marts(self) -> dict[str, list[dict]]:
        """Return every row of the facts, dimensions and snapshot, in key order."""
        with duckdb.connect(self.database, read_only=True) as connection:
            return {
                mart: _fetch(connection, f"select * from main.{mart} order by {', '.join(key)}", ())
                for mart, key in MART_KEYS.items()
            }

    def holders(self, *texts: str, marts_only=False) -> set[tuple[str, str]]:
        """Return each (table or view, text) where any value of the relation contains the text."""
        found = set()
        with duckdb.connect(self.database, read_only=True) as connection:
            relations = connection.sql("select table_schema, table_name from information_schema.tables").fetchall()
            for schema, name in relations:
                if not marts_only or not schema.endswith("braze_internal"):
                    content = repr(connection.sql(f'select * from "{schema}"."{name}"').fetchall()).lower()
                    found |= {(name, text) for text in texts if text.lower() in content}
        return found

    def logs(self) -> str:
        """Return all that dbt has written beside the database: its debug log, compiled SQL and results."""
        paths = [*(self.folder / "logs").glob("*"), *self.target.rglob("*.sql"), *self.target.glob("*.json")]
        return "".join(path.read_text() for path in paths if path.is_file())

    def _statuses(self) -> dict[str, str]:
        paths = [self.target / name for name in RESULT_FILES]
        results = [result for path in paths if path.exists() for result in json.loads(path.read_text())["results"]]
        return {_node_name(result["unique_id"]): result["status"] for result in results}

    def _saved_parse(self, vars) -> Path:
        """dbt reuses a parse only with the same vars, so one is kept for each set of them."""
        settings = json.dumps([self.project, vars or {}], default=str, sort_keys=True)
        return self._parse_cache / f"{hashlib.sha256(settings.encode()).hexdigest()}.msgpack"

    def restore_parse(self, vars) -> None:
        if self._saved_parse(vars).exists():
            shutil.copyfile(self._saved_parse(vars), self.target / "partial_parse.msgpack")

    def save_parse(self, vars) -> None:
        parse = self.target / "partial_parse.msgpack"
        if parse.exists() and not self._saved_parse(vars).exists():
            os.replace(shutil.copyfile(parse, self.target / "parse_to_save"), self._saved_parse(vars))


def _fetch(connection, sql: str, parameters) -> list[dict]:
    cursor = connection.execute(sql, parameters)
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]


def _node_name(unique_id: str) -> str:
    kind, _package, *parts = unique_id.split(".")
    return parts[-1] if kind in ("unit_test", "source") else parts[0]

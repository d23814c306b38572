"""Run real dbt builds on Spark, all in this process, since a JVM takes longer to start than a small build to run."""

import json
import os
import re
import shutil
import time
from collections import Counter
from contextlib import contextmanager
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from unittest.mock import patch

import pyarrow.parquet

from .warehouse import MART_KEYS, PROJECT, Result, _node_name

HOST_TIME_ZONE = "Pacific/Auckland"

_OF_THE_RUN = {"UPDATED_AT", "build_id", "built_at", "closed_at", "error"}


@contextmanager
def spark_session(folder: Path, master: str):
    """A session that dbt then joins, on a host whose clock is far from UTC."""
    import pyspark
    from pyspark.sql import SparkSession

    settings = {
        "spark.master": master,
        "spark.driver.memory": "3g",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.extraJavaOptions": f"-XX:TieredStopAtLevel=1 -Dderby.stream.error.file={folder}/derby.log",
        "spark.executor.extraJavaOptions": "-XX:TieredStopAtLevel=1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "ERROR",
        "spark.sql.shuffle.partitions": "1",
        "spark.sql.sources.parallelPartitionDiscovery.threshold": "100000",
        "spark.sql.files.openCostInBytes": "65536",
        # On a few thousand rows, planning and compiling a query take longer than running it.
        "spark.sql.adaptive.enabled": "false",
        "spark.sql.autoBroadcastJoinThreshold": "-1",
        "spark.sql.codegen.wholeStage": "false",
        "spark.sql.warehouse.dir": str(folder / "warehouse"),
        "spark.hadoop.javax.jdo.option.ConnectionURL": "jdbc:derby:memory:metastore;create=true",
    }
    environment = {
        "TZ": HOST_TIME_ZONE,
        "SPARK_LOCAL_IP": "127.0.0.1",
        "SPARK_HOME": str(Path(pyspark.__file__).parent),
        "SPARK_SCALA_VERSION": "2.13",
    }
    with patch.dict(os.environ, environment):
        time.tzset()
        session = SparkSession.builder.config(map=settings).enableHiveSupport().getOrCreate()
        try:
            yield session
        finally:
            session.stop()
    time.tzset()


class SparkWarehouse:
    """One schema of a Spark session, built from a copy of the project so that its seeds can be filled in."""

    def __init__(self, session, folder: Path, schema: str, export: Path | None = None):
        self.session, self.folder, self.schema, self.export = session, folder, schema, export
        self.internal = f"{schema}_braze_internal"
        shutil.copytree(PROJECT / "seeds", folder / "seeds", dirs_exist_ok=True)
        for name in ("dbt_project.yml", "profiles.yml", "macros", "models", "tests"):
            (folder / name).symlink_to(PROJECT / name)

    def build(self, as_of, *dbt_args, vars=None, expect_ok=True) -> Result:
        return self.dbt("build", *dbt_args, as_of=as_of, vars=vars, expect_ok=expect_ok)

    def dbt(self, *dbt_args, as_of="", vars=None, expect_ok=True) -> Result:
        from dbt.cli.main import dbtRunner

        environment = {
            "CURRENTS_PATH": str(self.export or ""),
            "CURRENTS_AS_OF": str(as_of),
            "CURRENTS_TARGET_SCHEMA": self.schema,
            "DBT_PROJECT_DIR": str(self.folder),
            "DBT_PROFILES_DIR": str(self.folder),
            "DBT_LOG_PATH": str(self.folder / "logs"),
            "DBT_LOG_LEVEL": "none",
        }
        lines = []
        runner = dbtRunner(callbacks=[lambda event: event.info.level != "debug" and lines.append(event.info.msg)])
        with patch.dict(os.environ, environment):
            outcome = runner.invoke([*dbt_args, "--target", "spark", "--vars", json.dumps(vars or {}, default=str)])
        output = "\n".join([*lines, str(outcome.exception or "")])
        assert expect_ok in (None, outcome.success), output
        results = [result for result in getattr(outcome.result, "results", []) if hasattr(result, "node")]
        return Result(outcome.success, output, {_node_name(r.node.unique_id): str(r.status) for r in results})

    def rows(self, sql: str) -> list[dict]:
        return [
            {name: _naive_utc(value) for name, value in row.asDict().items()} for row in self.session.sql(sql).collect()
        ]

    def marts(self) -> dict[str, list[dict]]:
        return {mart: self.rows(f"select * from {self.schema}.{mart}") for mart in MART_KEYS}

    def location(self, table: str) -> Path:
        details = self.rows(f"describe extended {table}")
        return Path(next(row["data_type"] for row in details if row["col_name"] == "Location").removeprefix("file:"))

    def write_table(self, name: str, table: pyarrow.Table) -> Path:
        path = self.folder / f"{name}.parquet"
        pyarrow.parquet.write_table(table, path)
        self.session.sql(f"drop table if exists {name}")
        self.session.sql(f"create table {name} using parquet location '{path}'")
        return path


@contextmanager
def killed_at(statement: str):
    """From the first statement that matches, nothing more reaches Spark, as if the process had died."""
    from dbt.adapters.spark.session import Cursor

    execute, deaths = Cursor.execute, []

    def execute_or_die(cursor, sql, *parameters):
        if deaths or re.search(statement, sql):
            deaths.append(sql)
            raise RuntimeError("killed")
        execute(cursor, sql, *parameters)

    with patch.object(Cursor, "execute", execute_or_die):
        yield
    assert deaths, f"no statement matched {statement}"


def assert_same_reports(spark: SparkWarehouse, duck) -> None:
    """Compare the marts that `MART_KEYS` leaves out, on all columns but those that describe the run itself."""
    tables = duck.rows("select table_name from information_schema.tables where table_schema = 'main' order by 1")
    differences = []
    for name in (row["table_name"] for row in tables if row["table_name"] not in MART_KEYS):
        found = Counter(map(_comparable, spark.rows(f"select * from {spark.schema}.{name}")))
        wanted = Counter(map(_comparable, duck.rows(f"select * from main.{name}")))
        if found != wanted:
            differences += [name, f"  Spark:  {sorted(found - wanted)[:2]}", f"  DuckDB: {sorted(wanted - found)[:2]}"]
    assert not differences, "\n".join(differences)


def _comparable(row: dict) -> str:
    def plain(value):
        if isinstance(value, str) and value.startswith("{"):
            return json.loads(value, parse_int=float)
        return f"{float(value):.9g}" if isinstance(value, float | Decimal) else value

    kept = {name: plain(value) for name, value in row.items() if name not in _OF_THE_RUN}
    return json.dumps(kept, default=str, sort_keys=True)


def _naive_utc(value):
    return value.astimezone(UTC).replace(tzinfo=None) if isinstance(value, datetime) else value

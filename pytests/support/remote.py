"""Warehouses on Spark, and on emulators of Snowflake and BigQuery. Each is a host project that reads raw tables."""

import json
import os
from collections import defaultdict
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import yaml

from .cookbook import write_host
from .postgres import as_loaded
from .warehouse import PROJECT, Warehouse

# Snowflake's connector would otherwise ask the cloud providers' metadata addresses where it is.
_NO_PLATFORM_DETECTION = {"SNOWFLAKE_DISABLE_PLATFORM_DETECTION": "true"}
_GIVEN_TABLES = {path.stem for path in (PROJECT / "seeds").glob("*.csv")}


@dataclass(frozen=True)
class StatementLog:
    """Watches dbt's events, and adds each statement to a file of JSON lines."""

    path: Path

    def __call__(self, event) -> None:
        if event.info.name == "SQLQuery":
            with self.path.open("a") as file:
                file.write(json.dumps(event.data.sql) + "\n")

    def read(self) -> list[str]:
        return [json.loads(line) for line in self.path.read_text().splitlines()]


class RemoteWarehouse(Warehouse):
    """Its schemas start with `name`. A subclass gives the profile's `output` and a way to `connect`."""

    storage = ""
    types = {str: "string", bool: "boolean", int: "bigint", float: "double", datetime: "timestamp"}

    def __init__(self, folder: Path, cache: Path, port: int, name: str, settings: dict, files: dict[str, str]):
        super().__init__(
            folder, cache, write_host(folder / "host", {"currents_schema": f"{name}_raw"} | settings, files)
        )
        self.port, self.name, self.settings = port, name, settings
        self.statements = StatementLog(folder / "statements.jsonl")
        self.use(self.output())

    def use(self, output: dict) -> None:
        profile = {"target": "test", "outputs": {"test": {"schema": self.name, "threads": 2} | output}}
        (self.project / "profiles.yml").write_text(yaml.safe_dump({"host": profile}))

    def environment(self, as_of=None, env=None) -> dict[str, str]:
        own = {"CURRENTS_PATH": None, "CURRENTS_DB": None} | _NO_PLATFORM_DETECTION
        return super().environment(as_of, own | (env or {}))

    def fork(self, *dbt_args, watch=None, **settings):
        return super().fork(*dbt_args, watch=watch or self.statements, **settings)

    def rows(self, sql: str) -> list[dict]:
        with self.connect() as cursor:
            cursor.execute(sql)
            names = [column[0].lower() for column in cursor.description or []]
            return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()] if names else []

    def create_schemas(self) -> None:
        for schema in (self.name, f"{self.name}_raw"):
            self.rows(f"create schema if not exists {schema}")

    def put(self, table: str, rows: list[dict]) -> None:
        """Make a table of these rows, in place of any other of that name. Each column is typed by its values."""
        kinds = defaultdict(set)
        for row in rows:
            for name, value in row.items():
                kinds[name] |= set() if value is None else {type(value)}
        types = {
            name: float if found == {int, float} else found.pop() if len(found) == 1 else str
            for name, found in kinds.items()
        }
        values = [", ".join(_literal(row.get(name), kind) for name, kind in types.items()) for row in rows]
        self.rows(f"drop table if exists {table}")
        columns = ", ".join(f"{name} {self.types[kind]}" for name, kind in types.items())
        self.rows(f"create table {table} ({columns}) {self.storage}")
        self.rows(f"insert into {table} ({', '.join(types)}) values ({'), ('.join(values)})")

    def deliver_all(self, deliveries) -> None:
        """In three layouts: a table of purchases, a share's view of merges, and whole records for the rest."""
        tables = defaultdict(list)
        for delivery in deliveries:
            row = {name: as_loaded(name, value) for name, value in delivery.event.items()}
            kind = row.pop("event_type")
            if kind == "users.behaviors.Purchase":
                tables["users_behaviors_purchase"].append(row | {"date": f"{delivery.hour:%Y-%m-%d-%H}"})
            elif kind == "users.UserOrphan":
                row["app_group_api_id"], row["app_api_id"] = row.pop("app_group_id", None), row.pop("app_id", None)
                tables["users_userorphan_shared"].append(
                    row | {"app_group_id": "internal", "sf_created_at": delivery.hour}
                )
            else:
                record = json.dumps({name: value for name, value in delivery.event.items() if name != "event_type"})
                tables["records"].append({"event_type": kind, "date": f"{delivery.hour:%Y-%m-%d-%H}", "value": record})
        for table, rows in tables.items():
            self.put(f"{self.name}_raw.{table}", rows)


class SparkWarehouse(RemoteWarehouse):
    storage = "using iceberg"

    def output(self) -> dict:
        return {"type": "spark", "method": "thrift", "host": "127.0.0.1", "port": self.port}

    def rows(self, sql: str) -> list[dict]:
        from pyspark.sql import SparkSession

        rows = [row.asDict() for row in SparkSession.active().sql(sql.replace("${", r"$\u007B")).collect()]
        return [
            {name.lower(): v.astimezone(UTC) if isinstance(v, datetime) else v for name, v in row.items()}
            for row in rows
        ]

    def stored_files(self) -> list[Path]:
        """The data files on disk, whether or not a table still names them."""
        [row] = self.rows("set spark.sql.warehouse.dir")
        return [*Path(row["value"].removeprefix("file:")).glob(f"{self.name}_braze*/**/*.parquet")]


class SnowflakeWarehouse(RemoteWarehouse):
    def login(self) -> dict:
        account = {"account": "emulated", "user": "test", "password": "test", "database": "emulated"}
        return account | {"host": "127.0.0.1", "port": self.port, "protocol": "http"}

    def output(self) -> dict:
        return {"type": "snowflake", "threads": 1, "platform_detection_timeout_seconds": 0} | self.login()

    @contextmanager
    def connect(self):
        os.environ.update(_NO_PLATFORM_DETECTION)
        import snowflake.connector

        settings = {"platform_detection_timeout_seconds": 0, "enable_server_session_keep_alive_auto_detection": False}
        with closing(snowflake.connector.connect(**self.login(), **settings, network_timeout=120)) as connection:
            yield connection.cursor()


class BigQueryWarehouse(RemoteWarehouse):
    types = RemoteWarehouse.types | {bool: "bool", int: "int64", float: "float64"}

    def output(self) -> dict:
        login = {"method": "oauth-secrets", "token": "none", "api_endpoint": f"http://127.0.0.1:{self.port}"}
        return {"type": "bigquery", "project": "emulated", "threads": 1, "job_retries": 0} | login

    def client(self):
        from google.auth.credentials import AnonymousCredentials
        from google.cloud import bigquery

        options = {"api_endpoint": f"http://127.0.0.1:{self.port}"}
        return bigquery.Client("emulated", AnonymousCredentials(), client_options=options)

    def rows(self, sql: str) -> list[dict]:
        found = self.client().query(sql, retry=None, job_retry=None).result()
        return [{name.lower(): value for name, value in row.items()} for row in found]

    def declare_tables(self) -> Path:
        """For the analyser: the statements of the builds, after one for each table that they did not create."""
        client, lines = self.client(), []
        for schema in (self.name, f"{self.name}_raw", f"{self.name}_braze_internal"):
            for listed in client.list_tables(schema):
                if schema.endswith("_raw") or listed.table_id in _GIVEN_TABLES:
                    types = {"FLOAT": "float64", "INTEGER": "int64"}
                    columns = [
                        f"{f.name} {types.get(f.field_type, f.field_type)}" for f in client.get_table(listed).schema
                    ]
                    lines.append(f"create table `emulated`.`{schema}`.`{listed.table_id}` ({', '.join(columns)})")
        path = self.folder / "analysed.jsonl"
        path.write_text("".join(json.dumps(sql) + "\n" for sql in lines + self.statements.read()))
        return path

    def create_schemas(self) -> None:
        for schema in (self.name, f"{self.name}_raw"):
            self.client().create_dataset(schema, exists_ok=True)


def _literal(value, kind: type) -> str:
    if value is None or kind not in (str, datetime):
        return "null" if value is None else f"{value:.17e}" if kind is float else str(value)
    quoted = "'" + str(value).replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n") + "'"
    return f"timestamp {quoted}" if kind is datetime else quoted

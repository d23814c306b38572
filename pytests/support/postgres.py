"""A warehouse on Postgres, whose events arrive as rows of raw tables."""

import json
import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from .events import Delivery, moment
from .postgres_server import ADMINISTRATOR, Server
from .warehouse import PROJECT, Warehouse

RAW_SCHEMA = "raw"
_COLUMN_TYPES = {bool: "boolean", int: "bigint", float: "double precision", datetime: "timestamp with time zone"}
_numbers = count(1)


class PostgresWarehouse(Warehouse):
    """One database, owned by a role of the same name that is no superuser. As on DuckDB, its schema is `main`."""

    def __init__(self, folder: Path, cache: Path, server: Server, project: Path = PROJECT):
        super().__init__(folder, cache, project)
        self.server = server
        self.name = f"warehouse_{next(_numbers)}"
        with self.connect_as(ADMINISTRATOR, "postgres") as connection:
            connection.execute(f"create role {self.name} login password ?", [server.password])
            connection.execute(f"create database {self.name} owner {self.name}")
        self.export = RawTables(self)
        self.execute(f"create schema {RAW_SCHEMA}")

    def environment(self, as_of=None, env=None) -> dict[str, str]:
        own = {
            "CURRENTS_PATH": None,
            "CURRENTS_DB": None,
            "CURRENTS_TARGET_SCHEMA": "main",
            "DBT_TARGET": "postgres",
            "PGHOST": "127.0.0.1",
            "PGPORT": self.server.port,
            "PGUSER": self.name,
            "PGPASSWORD": self.server.password,
            "PGDATABASE": self.name,
            "PGTZ": (env or {}).get("TZ"),
        }
        return super().environment(as_of, own | (env or {}))

    def _arguments(self, dbt_args, vars) -> list[str]:
        return super()._arguments(dbt_args, {"currents_schema": RAW_SCHEMA} | (vars or {}))

    def connect(self, read_only=False):
        return self.connect_as(self.name, self.name)

    @contextmanager
    def connect_as(self, user: str, database: str) -> Iterator[Connection]:
        import psycopg2  # Only the postgres extra installs it.

        login = {"host": "127.0.0.1", "port": self.server.port, "user": user, "password": self.server.password}
        options = "-c search_path=main -c timezone=UTC"
        with closing(psycopg2.connect(**login, dbname=database, options=options)) as connection:
            connection.autocommit = True
            yield Connection(connection)

    def _relations(self, connection) -> list[tuple[str, str]]:
        """The raw tables are the source, as the Avro files are on DuckDB."""
        others = (RAW_SCHEMA, "pg_catalog", "information_schema")
        return [row for row in super()._relations(connection) if row[0] not in others and "pg_temp" not in row[0]]


class Connection:
    """Runs statements as DuckDB's connection does, with `?` for a parameter."""

    def __init__(self, connection):
        self._connection = connection

    def execute(self, sql: str, parameters=()):
        cursor = self._connection.cursor()
        cursor.execute(sql.replace("%", "%%").replace("?", "%s") if parameters else sql, parameters or None)
        return cursor


class RawTables:
    """Stands for an Export: one table per type, as a loader keeps it. `loaded_at` is the hour of the Avro folder."""

    def __init__(self, warehouse: PostgresWarehouse):
        self._warehouse = warehouse
        self._columns = defaultdict(dict)

    def write(self, *events: dict, hour=None) -> None:
        hours = [moment(hour or event["time"]).replace(minute=0, second=0) for event in events]
        self.deliver(map(Delivery, events, hours, hours, strict=False))

    def deliver(self, deliveries: Iterable[Delivery]) -> None:
        tables = defaultdict(list)
        for delivery in deliveries:
            row = {name: as_loaded(name, value) for name, value in delivery.event.items()}
            table = f"{RAW_SCHEMA}.{row.pop('event_type').replace('.', '_').lower()}"
            tables[table].append(row | {"loaded_at": delivery.hour.replace(tzinfo=UTC)})
        with self._warehouse.connect() as connection:
            for table, rows in tables.items():
                names = list(dict.fromkeys(name for row in rows for name in row))
                self._fit(connection, table, {name: [row.get(name) for row in rows] for name in names})
                columns, places = ", ".join(f'"{name}"' for name in names), f"({', '.join('?' * len(names))})"
                values = [row.get(name) for row in rows for name in names]
                texts = [None if value is None else str(value) for value in values]
                connection.execute(f"insert into {table} ({columns}) values {', '.join([places] * len(rows))}", texts)

    def empty(self) -> None:
        """Remove every row, as a retention job does."""
        for table in self._columns:
            self._warehouse.execute(f"delete from {table}")

    def _fit(self, connection: Connection, table: str, columns: dict[str, list]) -> None:
        """Add each new column, and retype one whose values no longer fit."""
        connection.execute(f"create table if not exists {table} ()")
        for name, values in columns.items():
            before = self._columns[table].get(name)
            kinds = self._columns[table][name] = (before or set()) | {type(v) for v in values if v is not None}
            kind = _column_type(kinds)
            if before is None:
                connection.execute(f'alter table {table} add "{name}" {kind}')
            elif kind != _column_type(before):
                connection.execute(f'alter table {table} alter "{name}" type {kind} using "{name}"::text::{kind}')


def _column_type(kinds: set[type]) -> str:
    kinds = {float} if kinds == {int, float} else kinds
    return _COLUMN_TYPES.get(next(iter(kinds)), "text") if len(kinds) == 1 else "text"


def as_loaded(name: str, value):
    if name in ("price", "duration") and type(value) in (int, float):
        # Avro's 32-bit floats, widened as most loaders do.
        return struct.unpack("f", struct.pack("f", value))[0]
    return json.dumps(value) if isinstance(value, list | dict) else value

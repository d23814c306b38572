"""Spark, Snowflake and BigQuery, through dbt's adapter. sqlglot puts the commands' SQL into each one's dialect."""

import re
from contextlib import ExitStack, suppress
from datetime import UTC, date, datetime
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ClassVar

import pyarrow as pa
from dbt_common.exceptions import DbtRuntimeError
from duckdb import DuckDBPyConnection
from sqlglot import exp, parse_one

from ..sql import identifier
from . import Rows
from .duckdb import open_duckdb

_DATE = re.compile(r"[12]\d{3}-(0[1-9]|1[0-2])-[0-3]\d")
# The files have the same types from every engine.
_TYPES = {"NUMBER(38,0)": "bigint", "NUMERIC": "decimal(38, 6)", "TIMESTAMP": "timestamp", "TIMESTAMP_NTZ": "timestamp"}


class Adapted:
    missing_table: ClassVar[type[Exception]] = DbtRuntimeError

    def __init__(self, adapter: Any, closing: ExitStack) -> None:
        self._adapter, self._closing, self._dialect = adapter, closing, adapter.type()

    @cached_property
    def local(self) -> DuckDBPyConnection:
        folder = Path(self._closing.enter_context(TemporaryDirectory(prefix="currents_")))
        return self._closing.enter_context(open_duckdb(folder / "workspace.duckdb", read_only=False)).local

    def rows(self, sql: str) -> Rows:
        return [tuple(map(_plain_number, row)) for row in self._fetch(sql)[1]]

    def columns(self, relation: str) -> list[str]:
        return list(self._types(relation))

    def computed(self, name: str, relation: str) -> str:
        return relation

    def hold(self, name: str, query: str) -> None:
        """The query reads columns of one relation, which gives their types."""
        types = self._types(next(parse_one(query, read="duckdb").find_all(exp.Table)).sql("duckdb"))
        names, rows = self._fetch(query)
        texts = [[None if row[place] is None else str(row[place]) for row in rows] for place in range(len(names))]
        self.local.register("fetched", pa.table([pa.array(column, pa.string()) for column in texts], names))
        casts = ", ".join(f"cast({identifier(column)} as {types[column]}) as {identifier(column)}" for column in names)
        self.local.execute(f"create or replace temp table {name} as select {casts} from fetched")
        self.local.unregister("fetched")

    def hold_off_builds(self, runs: str) -> None:
        """These engines have no lock."""

    def _fetch(self, sql: str) -> tuple[list[str], Rows]:
        table = self._adapter.execute(self._translated(sql), fetch=True)[1]
        return [_own_name(name) for name in table.column_names], [tuple(map(self._value, row)) for row in table]

    def _translated(self, sql: str) -> str:
        tree = parse_one(sql, read="duckdb")
        if self._dialect == "snowflake":
            # dbt leaves our names unquoted, so Snowflake holds them in upper case.
            for name in tree.find_all(exp.Identifier):
                name.set("this", name.name.upper())
        if self._dialect == "bigquery":
            tree = tree.transform(_with_quantiles)
        for kind in tree.find_all(exp.DataType):
            if kind.is_type("timestampntz") and self._dialect != "snowflake":
                kind.set("this", exp.DataType.Type.TIMESTAMPTZ)
        # Spark would put a variable's value in place of `${`, even inside a literal.
        return tree.sql(self._dialect).replace("${", "$\\u007B")

    def _types(self, relation: str) -> dict[str, str]:
        table = exp.to_table(relation, dialect="duckdb")
        found = self._adapter.Relation.create(table.catalog or None, table.db, table.name)
        return {
            _own_name(column.name): _TYPES.get(column.data_type.upper())
            or exp.DataType.build(column.data_type, dialect=self._dialect).sql("duckdb")
            for column in self._adapter.get_columns_in_relation(found)
        }

    def _value(self, value: Any) -> Any:
        """Thrift sends a date as text, and a Spark session hands a time over in the zone of the machine."""
        if isinstance(value, datetime) and (value.tzinfo or self._is_session):
            return value.astimezone(UTC).replace(tzinfo=None)
        if self._dialect == "spark" and isinstance(value, str) and _DATE.fullmatch(value):
            with suppress(ValueError):
                return date.fromisoformat(value)
        return value

    @property
    def _is_session(self) -> bool:
        return bool(self._dialect == "spark" and self._adapter.config.credentials.method == "session")


def _with_quantiles(node: Any) -> Any:
    """BigQuery has no exact percentile among its aggregates. Only a chart uses one."""
    if not isinstance(node, exp.WithinGroup):
        return node
    value, share = node.expression.expressions[0].this.sql("bigquery"), float(node.this.name)
    return parse_one(f"approx_quantiles({value}, 100)[offset({round(share * 100)})]", read="bigquery")


def _own_name(name: str) -> str:
    return name.upper() if name.lower() == "updated_at" else name.lower()


def _plain_number(value: Any) -> Any:
    """dbt makes a decimal of every fraction."""
    if not isinstance(value, Decimal):
        return value
    return int(value) if value.as_tuple().exponent == 0 else float(value)

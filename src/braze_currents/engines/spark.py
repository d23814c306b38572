"""`currents load` on a Spark session. The executors read and decode the files, and the driver only lists them."""

import pickle
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import batched
from typing import Any

import polars as pl
import pyarrow as pa
from pyspark import AccumulatorParam
from pyspark.sql import SparkSession

from ..loader.chunks import chunks
from ..loader.plan import NewFile
from .adapted import Adapted

FILES_A_TASK = 200
# By file number: its type, its count of rows, its error and whether it was unreachable.
_Outcomes = dict[int, tuple[str | None, int, str | None, bool]]


class SparkLoader(Adapted):
    """Each statement commits, so the order of a load's steps is what keeps it whole."""

    def take_turn(self, name: str) -> None:
        """Spark has no lock."""

    def run_as_is(self, sql: str) -> None:
        self._adapter.execute(sql)

    def commit(self) -> None: ...

    def append(self, table: str, frame: pl.DataFrame) -> None:
        spark, name = SparkSession.active(), self._translated(table)
        schema = spark.table(name).schema
        # With no zone, Spark would take a time for the machine's own.
        frame = _fitted(frame, schema.names).with_columns(pl.col(pl.Datetime).dt.replace_time_zone("UTC"))
        spark.createDataFrame(frame.rows(), schema).writeTo(name).append()

    def append_files(
        self, table: str, files: Sequence[NewFile], named: Mapping[str, bool], log: Callable[[str], None]
    ) -> None:
        spark, name = SparkSession.active(), self._translated(table)
        schema = spark.table(name).schema
        size = min(FILES_A_TASK, -(-len(files) // spark.sparkContext.defaultParallelism))
        groups = [(pickle.dumps(group),) for group in batched(files, size, strict=False)]
        outcomes = spark.sparkContext.accumulator(_Outcomes(), _Merged())
        tasks = spark.createDataFrame(groups, "files binary").repartition(len(groups))
        tasks.mapInArrow(partial(_decode, schema.names, dict(named), outcomes), schema).writeTo(name).append()
        for file in files:
            file.event_type, file.row_count, file.error, file.is_unreachable = outcomes.value[file.number]


class _Merged(AccumulatorParam[_Outcomes]):
    """By number, so a task that ran twice counts once."""

    def zero(self, value: _Outcomes) -> _Outcomes:
        return {}

    def addInPlace(self, value1: _Outcomes, value2: _Outcomes) -> _Outcomes:
        value1.update(value2)
        return value1


def _decode(columns: list[str], named: dict[str, bool], outcomes: Any, tasks: Any) -> Iterator[pa.RecordBatch]:
    for task in tasks:
        for group in task.column(0).to_pylist():
            files = pickle.loads(group)
            for chunk in chunks(files, named):
                rows = _fitted(chunk, columns).with_columns(is_blanked=pl.lit(None, pl.Boolean)).to_arrow()
                # Spark reads only the plainest of Arrow's texts.
                types = [field.type if pa.types.is_primitive(field.type) else pa.string() for field in rows.schema]
                yield from rows.cast(pa.schema(zip(columns, types, strict=True))).to_batches(50_000)
            for file in files:
                outcomes.add({file.number: (file.event_type, file.row_count, file.error, file.is_unreachable)})


def _fitted(frame: pl.DataFrame, columns: list[str]) -> pl.DataFrame:
    return frame.select(name if name in frame else pl.lit(None, pl.String).alias(name) for name in columns)

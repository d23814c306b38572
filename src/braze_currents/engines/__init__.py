"""All that the commands do differently on each engine. Their own SQL is the same on all of them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from ..errors import CurrentsError
from ..location import Location, Target

if TYPE_CHECKING:
    import polars as pl
    from duckdb import DuckDBPyConnection

Rows = list[tuple[Any, ...]]


class Engine(Protocol):
    # What `rows` raises for a table or view that is not there.
    missing_table: ClassVar[type[Exception]]

    @property
    def local(self) -> DuckDBPyConnection:
        """The DuckDB in this process. It writes the commands' files, so they are the same from every engine."""

    def rows(self, sql: str) -> Rows: ...

    def hold(self, name: str, query: str) -> None:
        """Make a query's rows a temporary table of `local`."""


class Server(Engine, Protocol):
    """An engine that is reached through dbt. All is done in one transaction, which only `commit` keeps."""

    def hold_off_builds(self, runs: str) -> None:
        """No build that notes its start in the table `runs` starts until the end."""

    def take_turn(self, name: str) -> None:
        """Wait for any other command that has taken this name."""

    def append(self, table: str, frame: pl.DataFrame) -> None:
        """Add rows in bulk. A column that the frame lacks is null."""

    def commit(self) -> None: ...


@contextmanager
def open_server(location: Location, target: Target, question: str) -> Iterator[tuple[Server, dict[str, Any]]]:
    """Connect to a target. It comes with dbt's answer to `question`, a macro of macros/commands."""
    if target.type != "postgres":
        raise CurrentsError(f"This release runs on DuckDB and Postgres. The dbt target {target.name} is {target.type}.")
    if not find_spec("dbt.adapters.postgres"):
        raise CurrentsError("dbt-postgres is not installed. Install braze-currents with its extra `postgres`.")
    from ..dbt_calls import adapter_connection, ask
    from .postgres import open_postgres

    answer = ask(location, question)
    with adapter_connection(target.type) as connection, open_postgres(connection) as server:
        yield server, answer

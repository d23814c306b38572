"""All that the commands do differently on each engine. Their own SQL is the same on all of them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, runtime_checkable

from ..errors import CurrentsError
from ..location import Location, Target

if TYPE_CHECKING:
    import polars as pl
    from duckdb import DuckDBPyConnection

    from ..loader.plan import NewFile

Rows = list[tuple[Any, ...]]


class Engine(Protocol):
    # What `rows` raises for a table or view that is not there.
    missing_table: ClassVar[type[Exception]]

    @property
    def local(self) -> DuckDBPyConnection:
        """The DuckDB in this process. It writes the commands' files, so they are the same from every engine."""

    def rows(self, sql: str) -> Rows: ...

    def columns(self, relation: str) -> list[str]:
        """None, if there is no such table or view."""

    def computed(self, name: str, relation: str) -> str:
        """The name under which to read a view several times: a temporary copy, where the engine has those."""

    def hold(self, name: str, query: str) -> None:
        """Make a query's rows a temporary table of `local`."""


class Server(Engine, Protocol):
    """An engine that is reached through dbt."""

    def hold_off_builds(self, runs: str) -> None:
        """Where the engine has locks, no build that notes its start in the table `runs` starts until the end."""


@runtime_checkable
class Loader(Server, Protocol):
    """A server that `currents load` can fill. Where it has transactions, only `commit` keeps anything."""

    def take_turn(self, name: str) -> None:
        """Wait for any other command that has taken this name."""

    def append(self, table: str, frame: pl.DataFrame) -> None:
        """Add rows in bulk. A column that the frame lacks is null."""

    def append_files(
        self, table: str, files: Sequence[NewFile], named: Mapping[str, bool], log: Callable[[str], None]
    ) -> None:
        """Add the files' rows, and note on each file how it went."""

    def run_as_is(self, sql: str) -> None:
        """Run a statement that dbt wrote for this engine."""

    def commit(self) -> None: ...


@contextmanager
def open_server(location: Location, target: Target, question: str) -> Iterator[tuple[Server, dict[str, Any]]]:
    """Connect to a target. It comes with dbt's answer to `question`, a macro of macros/commands."""
    if target.type not in ("postgres", "spark", "databricks", "snowflake", "bigquery"):
        raise CurrentsError(f"This release does not run on {target.type}, the engine of the dbt target {target.name}.")
    if not find_spec(f"dbt.adapters.{target.type}"):
        raise CurrentsError(f"dbt-{target.type} is not installed. Install it beside braze-currents.")
    from ..dbt_calls import ask, connected_adapter

    answer = ask(location, question)
    with connected_adapter(target.type) as adapter, ExitStack() as closing:
        if target.type == "postgres":
            from .postgres import open_postgres

            yield closing.enter_context(open_postgres(adapter.connections.get_thread_connection().handle)), answer
        elif question == "plan_load":
            from .spark import SparkLoader

            yield SparkLoader(adapter, closing), answer
        else:
            from .adapted import Adapted

            yield Adapted(adapter, closing), answer

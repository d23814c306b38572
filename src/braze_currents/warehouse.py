"""Open the DuckDB file that `dbt build` wrote, for the commands that read it."""

from __future__ import annotations

import functools
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .errors import CurrentsError

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

# The newest stored format that these commands can read: `format_version` in macros/store/columns.sql.
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Location:
    """What the user said about where the warehouse is."""

    database: Path | None = None
    schema: str | None = None
    target: str | None = None

    def path(self) -> Path:
        if self.database:
            return self.database
        project = Path(os.environ.get("DBT_PROJECT_DIR", "."))
        if (project / "dbt_project.yml").exists():
            return _path_in_profile(project, self.target)
        return Path("currents.duckdb" if os.environ.get("CURRENTS_PATH") else "demo.duckdb")


@dataclass(frozen=True)
class Warehouse:
    """An open, built warehouse. While it is open, no build can start."""

    connection: DuckDBPyConnection
    path: Path
    marts_schema: str
    internal_schema: str

    def mart(self, name: str) -> str:
        return f"{identifier(self.marts_schema)}.{identifier(name)}"

    def internal(self, name: str) -> str:
        return f"{identifier(self.internal_schema)}.{identifier(name)}"

    def rows(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        return self.connection.execute(sql, parameters).fetchall()

    def value(self, sql: str, *parameters: object) -> Any:
        return self.rows(sql, *parameters)[0][0]

    def has_passed(self) -> bool:
        """Whether every guard has run and passed since the latest build."""
        return bool(
            self.value(
                f"select max_by(has_passed, checked_at) from {self.internal('braze_checks')} "
                f"where build_id = (select max(build_id) from {self.internal('braze_builds')})"
            )
        )

    def require_pass(self) -> None:
        if not self.has_passed():
            raise CurrentsError(
                f"The latest build of {self.path} failed, or did not run all its guards. "
                "Run a plain `dbt build` that passes, then try again."
            )


def warehouse_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command its `location` argument, and show a CurrentsError without a traceback."""

    @click.option(
        "--database",
        envvar="CURRENTS_DB",
        type=click.Path(dir_okay=False, path_type=Path),
        help="The DuckDB file. Default: CURRENTS_DB, else the file that this folder's dbt profile names.",
    )
    @click.option("--target", envvar="DBT_TARGET", help="The dbt profile's target, if not its default.")
    @click.option("--schema", envvar="CURRENTS_TARGET_SCHEMA", help="The marts' schema, if the file holds several.")
    @functools.wraps(command)
    def run(database: Path | None, target: str | None, schema: str | None, **arguments: object) -> None:
        try:
            command(location=Location(database, schema, target), **arguments)
        except (CurrentsError, OSError) as error:
            raise click.ClickException(str(error)) from None

    return run


@contextmanager
def open_warehouse(location: Location, *, read_only: bool = True) -> Iterator[Warehouse]:
    """Open the warehouse. A DuckDB error inside the block becomes a CurrentsError."""
    import duckdb

    path = location.path()
    if not path.is_file():
        raise CurrentsError(f"There is no database at {path}. Run `dbt build` first, or set CURRENTS_DB.")
    try:
        config: dict[str, Any] = {
            "memory_limit": os.environ.get("CURRENTS_MEMORY", "2GB"),
            "autoinstall_known_extensions": False,
        }
        with duckdb.connect(path, read_only=read_only, config=config) as connection:
            connection.execute("set enable_progress_bar = false")
            warehouse = Warehouse(connection, path, *_schemas(connection, path, location.schema))
            _check_format(warehouse)
            yield warehouse
    except duckdb.Error as error:
        if "Could not set lock" in str(error):
            raise CurrentsError(f"{path} is in use by a build or a reader. Try again when it has finished.") from None
        raise CurrentsError(f"{path}: {str(error).splitlines()[0]}") from None


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def text(value: object) -> str:
    """A SQL literal, for the statements that take no parameters."""
    return "'" + str(value).replace("'", "''") + "'"


def _path_in_profile(project: Path, target: str | None) -> Path:
    from dbt.cli.resolvers import default_profiles_dir
    from dbt.config.profile import Profile, read_profile
    from dbt.config.project import load_raw_project
    from dbt.config.renderer import ProfileRenderer
    from dbt_common.context import set_invocation_context
    from dbt_common.exceptions import DbtBaseException

    set_invocation_context(os.environ)
    renderer = ProfileRenderer({})
    folder = os.environ.get("DBT_PROFILES_DIR") or str(default_profiles_dir())
    try:
        name = os.environ.get("DBT_PROFILE") or renderer.render_value(load_raw_project(str(project)).get("profile"))
        profile = read_profile(folder).get(name)
        if not profile:
            raise CurrentsError(f"{folder} has no dbt profile named {name}. Name the DuckDB file with --database.")
        target, output = Profile.render_profile(profile, name, target, renderer)
    except DbtBaseException as error:
        raise CurrentsError(f"Cannot read the dbt profile, so name the file with --database. {error}") from None
    if output.get("type") != "duckdb" or not output.get("path"):
        raise CurrentsError(f"The dbt target {target} is not a DuckDB file, and this command reads only those.")
    return Path(output["path"]).expanduser()


def _schemas(connection: DuckDBPyConnection, path: Path, wanted: str | None) -> tuple[str, str]:
    """A host can name both schemas freely, so they are read off a mart that is a view of the ledger."""
    found = {}
    views = "select schema_name, sql from duckdb_views() where view_name = 'rpt_braze_days' order by 1"
    for schema, sql in connection.execute(views).fetchall():
        if ledger := re.search(r'(?:"((?:[^"]|"")+)"|(\w+))\."?braze_days\b', sql):
            found[schema] = ledger[2] or ledger[1].replace('""', '"')
    if not found:
        raise CurrentsError(f"{path} is not a warehouse that braze_currents has built. Run `dbt build` first.")
    if wanted is None and len(found) == 1:
        return found.popitem()
    for schema in [wanted, f"{wanted}_braze"] if wanted else ["main", "main_braze"]:
        if schema in found:
            return schema, found[schema]
    raise CurrentsError(f"{path} has marts in these schemas: {', '.join(found)}. Choose one with --schema.")


def _check_format(warehouse: Warehouse) -> None:
    stored = warehouse.value(f"select max(format_version) from {warehouse.internal('braze_builds')}")
    if stored is None:
        raise CurrentsError(f"No build of {warehouse.path} has stored events yet. Run `dbt build` first.")
    if stored > FORMAT_VERSION:
        raise CurrentsError(
            f"{warehouse.path} has stored format {stored}, and this release knows formats up to {FORMAT_VERSION}. "
            "Upgrade braze-currents."
        )

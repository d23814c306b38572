"""Which DuckDB file a command means, by its options, the environment and the dbt profile."""

import functools
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import click

from .errors import CurrentsError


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

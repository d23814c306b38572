"""Which DuckDB file a command means, by its options, the environment and the dbt profile."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click
import yaml
from jinja2 import StrictUndefined, TemplateError
from jinja2.sandbox import SandboxedEnvironment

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
    @wraps(command)
    def run(database: Path | None, target: str | None, schema: str | None, **arguments: object) -> None:
        try:
            command(location=Location(database, schema, target), **arguments)
        except (CurrentsError, OSError) as error:
            raise click.ClickException(str(error)) from None

    return run


def _path_in_profile(project: Path, target: str | None) -> Path:
    """Asking dbt itself would take seconds, and would open the file."""
    default_folder = Path.cwd() if Path("profiles.yml").exists() else Path.home() / ".dbt"
    folder = Path(os.environ.get("DBT_PROFILES_DIR") or default_folder)
    try:
        name = os.environ.get("DBT_PROFILE") or _rendered(_read(project / "dbt_project.yml").get("profile"))
        profile = _read(folder / "profiles.yml").get(name)
        if not profile:
            raise CurrentsError(f"{folder} has no dbt profile named {name}. Name the DuckDB file with --database.")
        target = target or _rendered(profile.get("target", "default"))
        output = profile.get("outputs", {}).get(target)
        if not output:
            raise CurrentsError(f"The dbt profile {name} has no target named {target}.")
        if _rendered(output.get("type")) != "duckdb" or not output.get("path"):
            raise CurrentsError(f"The dbt target {target} is not a DuckDB file, and this command reads only those.")
        return Path(_rendered(output["path"])).expanduser()
    except (yaml.YAMLError, TemplateError, AttributeError) as error:
        cause = str(error).partition("\n")[0]
        raise CurrentsError(f"Cannot read the dbt profile, so name the file with --database. {cause}") from None


def _read(path: Path) -> Any:
    return (yaml.safe_load(path.read_bytes()) if path.exists() else None) or {}


def _rendered(value: object) -> str:
    """A value of dbt's YAML, which can call `env_var` and `var`."""
    jinja = SandboxedEnvironment(undefined=StrictUndefined)
    jinja.filters.update(as_text=str, as_native=str)
    return jinja.from_string(str(value)).render(env_var=partial(_given, os.environ), var=partial(_given, {}))


def _given(values: Mapping[str, str], name: str, default: object = None) -> object:
    if name not in values and default is None:
        raise TemplateError(f"{name} is not set.")
    return values.get(name, default)

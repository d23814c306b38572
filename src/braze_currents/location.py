"""Which warehouse a command means, by its options, the environment and the dbt profile."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click
import yaml
from jinja2 import StrictUndefined, TemplateError
from jinja2.sandbox import SandboxedEnvironment

from .errors import CurrentsError

_Command = Callable[..., None]


@dataclass(frozen=True)
class Target:
    """A target of the dbt profile. Only a DuckDB file has a path."""

    name: str
    type: str
    path: Path | None


@dataclass(frozen=True)
class Location:
    """What the user said about where the warehouse is."""

    database: Path | None = None
    schema: str | None = None
    target: str | None = None
    profile: str | None = None
    project_dir: Path | None = None
    profiles_dir: Path | None = None
    vars: str | None = None

    def find(self) -> Path | Target:
        """The DuckDB file, or else the target that is on a server."""
        file = os.environ.get("CURRENTS_DB")
        if self.database:
            return self.database
        if file and not self.target:
            return Path(file)
        target = self.dbt_target()
        if target is None:
            return Path(file or ("currents.duckdb" if os.environ.get("CURRENTS_PATH") else "demo.duckdb"))
        if target.type != "duckdb":
            return target
        if path := file or target.path:
            return Path(path)
        raise CurrentsError(f"The dbt target {target.name} is not a DuckDB file. Give it a path.")

    def dbt_target(self) -> Target | None:
        """None outside a dbt project. Asking dbt itself would take seconds, and would open a DuckDB file."""
        project = (self.project_dir or Path()) / "dbt_project.yml"
        if not project.exists():
            if self.project_dir:
                raise CurrentsError(f"{self.project_dir} is not a dbt project: it has no dbt_project.yml.")
            return None
        folder = self.profiles_dir or (Path.cwd() if Path("profiles.yml").exists() else Path.home() / ".dbt")
        try:
            rendered = partial(_rendered, variables=yaml.safe_load(self.vars or "") or {})
            name = self.profile or rendered(_read(project).get("profile"))
            profile = _read(folder / "profiles.yml").get(name)
            if not profile:
                raise CurrentsError(f"{folder} has no dbt profile named {name}. Give --profiles-dir.")
            target = self.target or rendered(profile.get("target", "default"))
            output = profile.get("outputs", {}).get(target)
            if not output:
                raise CurrentsError(f"The dbt profile {name} has no target named {target}.")
            kind = rendered(output.get("type"))
            path = Path(rendered(output["path"])).expanduser() if kind == "duckdb" and output.get("path") else None
            return Target(target, kind, path)
        except (yaml.YAMLError, TemplateError, AttributeError) as error:
            cause = str(error).partition("\n")[0]
            raise CurrentsError(f"Cannot read the dbt profile or --vars. {cause}") from None


def _dbt_option(name: str, description: str, **settings: Any) -> Callable[[_Command], _Command]:
    variable = name.upper().replace("-", "_")
    return click.option(f"--{name}", envvar=[f"DBT_ENGINE_{variable}", f"DBT_{variable}"], help=description, **settings)


def target_options(command: _Command) -> _Command:
    """Give a command dbt's options as its `location` argument, and show a CurrentsError without a traceback."""
    folder = click.Path(file_okay=False, path_type=Path)

    @_dbt_option("target", "The dbt profile's target, if not its default.")
    @_dbt_option("profile", "The dbt profile, if not the project's own.")
    @_dbt_option("project-dir", "The dbt project, if not this folder.", type=folder)
    @_dbt_option("profiles-dir", "The folder of profiles.yml. Default: this one, else ~/.dbt.", type=folder)
    @click.option("--vars", metavar="YAML", help="As given to dbt build.")
    @wraps(command)
    def run(**arguments: Any) -> None:
        given = {field.name: arguments.pop(field.name, None) for field in fields(Location)}
        try:
            command(location=Location(**given), **arguments)
        except (CurrentsError, OSError) as error:
            raise click.ClickException(str(error)) from None

    return run


def warehouse_options(command: _Command) -> _Command:
    """The same, for a command that can also open a DuckDB file with no dbt project."""
    database = click.option(
        "--database",
        type=click.Path(dir_okay=False, path_type=Path),
        help="A DuckDB file. Default: CURRENTS_DB, else the dbt profile's target.",
    )
    schema = click.option("--schema", help="The marts' schema, if a DuckDB file holds several.")
    return database(schema(target_options(command)))


def _read(path: Path) -> Any:
    return (yaml.safe_load(path.read_bytes()) if path.exists() else None) or {}


def _rendered(value: object, variables: Mapping[str, object]) -> str:
    """A value of dbt's YAML, which can call `env_var` and `var`."""
    jinja = SandboxedEnvironment(undefined=StrictUndefined)
    jinja.filters.update(as_text=str, as_native=str)
    return jinja.from_string(str(value)).render(env_var=partial(_given, os.environ), var=partial(_given, variables))


def _given(values: Mapping[str, object], name: str, default: object = None) -> object:
    if name not in values and default is None:
        raise TemplateError(f"{name} is not set.")
    return values.get(name, default)

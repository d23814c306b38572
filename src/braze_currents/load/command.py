"""The `currents load` command."""

import click

from ..engines import Loader, open_server
from ..errors import CurrentsError
from ..location import Location, target_options


@click.command()
@target_options
def load(location: Location) -> None:
    """Read new Avro files and your saved tables into the dbt target, for the next `dbt build`."""
    target = location.dbt_target()
    if target is None:
        raise CurrentsError("This folder has no dbt_project.yml. Run it where you run dbt, or give --project-dir.")
    if target.type == "duckdb":
        click.echo("Nothing to do: on DuckDB, `dbt build` reads the files itself.")
        return
    from ..loader.feeds import printable
    from .inbox import Plan, fill_inbox

    with open_server(location, target, "plan_load") as (server, answer):
        assert isinstance(server, Loader)
        plan = Plan(**answer)
        files = fill_inbox(server, plan, click.echo)
    failed = [file for file in files if file.error]
    for file in failed:
        path = printable(file.listed.path)
        click.echo(f"Currents warning: {path} was not loaded, and every load will try it again. Cause: {file.error}.")
    click.echo(
        f"Loaded {len(files)} files ({len(failed)} failed), {sum(file.row_count for file in files)} rows and "
        f"{len(plan.inputs)} of your tables into {plan.schema}. `dbt build` stores them."
    )

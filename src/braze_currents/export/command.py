"""The `currents export` command."""

from datetime import datetime

import click

from ..location import Location, warehouse_options
from ..warehouse import open_warehouse


@click.command()
@click.option("--to", required=True, metavar="DIR", help="A folder, or an s3://, gs:// or az:// URL.")
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["parquet", "csv"], case_sensitive=False),
    help="Default: what the destination already holds, else parquet.",
)
@click.option("--date", "day", type=click.DateTime(["%Y-%m-%d"]), help="Write only this closed day, again if need be.")
@warehouse_options
def export(location: Location, to: str, file_format: str | None, day: datetime | None) -> None:
    """Write each new or restated closed day for Decisioning Studio."""
    from .days import export_days
    from .destinations import open_destination

    if not to.strip():
        raise click.BadParameter("It is empty.", param_hint="--to")
    with open_warehouse(location) as warehouse:
        warehouse.require_pass()
        with open_destination(to) as destination:
            count = export_days(warehouse, destination, file_format, day.date() if day else None, click.echo)
    click.echo(f"Exported {count} {'day' if count == 1 else 'days'} from {warehouse.name}.")

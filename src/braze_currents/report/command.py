"""`currents report`."""

from pathlib import Path

import click

from ..errors import CurrentsError
from ..location import Location, warehouse_options
from ..warehouse import open_warehouse


@click.command(context_settings={"show_default": True})
@click.option(
    "--to", type=click.Path(dir_okay=False, path_type=Path), default="report.html", help="The HTML file to write."
)
@click.option("--days", type=click.IntRange(1, 3660), default=90, help="How many of the last closed days to chart.")
@warehouse_options
def report(location: Location, to: Path, days: int) -> None:
    """Write the warehouse's health as one HTML page that works offline."""
    from .page import render
    from .period import Period
    from .verdict import judge

    if to.suffix.lower() not in (".html", ".htm"):
        raise CurrentsError(f"--to must name an .html file, not {to}.")
    with open_warehouse(location) as warehouse:
        has_passed = warehouse.has_passed()
        try:
            period = Period.last(days, warehouse)
            verdict = judge(period)
            page = render(period, verdict)
        except warehouse.engine.missing_table:
            # A build that failed early leaves no marts to report on, and that is the cause to name.
            if not has_passed:
                raise warehouse.not_passed() from None
            raise
    to.parent.mkdir(parents=True, exist_ok=True)
    to.write_text(page, encoding="utf-8")
    click.echo(f"Wrote {to}. {verdict.headline}. {verdict.attention}.")

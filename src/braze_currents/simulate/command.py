"""`currents simulate`."""

from datetime import datetime
from pathlib import Path
from typing import Any

import click

from .settings import Settings, SimulationError


@click.command(context_settings={"show_default": True})
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--profiles", default=Settings.profiles, help="Profiles by the last day.")
@click.option("--days", default=Settings.days, help="Days of history.")
@click.option(
    "--start",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="First day. By default the export ends yesterday (UTC).",
)
@click.option("--seed", default=Settings.seed, help="The same seed and options give the same bytes.")
@click.option("--currencies", default=",".join(Settings.currencies), help="Currency codes, such as USD,EUR.")
@click.option("--events-per-file", default=Settings.events_per_file, help="The most events in one file.")
@click.option("--activity", default=Settings.activity, help="Multiplies the events per profile.")
@click.option("--whale-events", default=Settings.whale_events, help="Extra events for one customer.")
@click.option("--merge-wave", default=Settings.merge_wave, help="Share of profiles that merge on the last day.")
@click.option("--late-end-days", default=Settings.late_end_days, help="A fifth of session ends arrive this late.")
@click.option("--erasures-per-day", type=int, help="Delete requests a day. By default 1 per 20,000 profiles.")
@click.option("--planted-lift", type=float, help="Add two experiments with this true lift, such as 0.5 for 50%.")
def simulate(folder: Path, start: datetime | None, currencies: str, **options: Any) -> None:
    """Write a simulated Currents export into FOLDER, which must be empty or absent."""
    from . import run

    codes = tuple(code.strip().upper() for code in currencies.split(","))
    try:
        settings = Settings(start=start.date() if start else None, currencies=codes, **options)
        summary = run.simulate(folder, settings)
    except SimulationError as error:
        raise click.UsageError(str(error)) from error
    except OSError as error:
        raise click.ClickException(f"Cannot write the export to {folder}: {error}") from error
    click.echo(
        f"Wrote {summary.rows:,} simulated events for {settings.profiles:,} profiles, {settings.first_day} to "
        f"{settings.last_day}, to {folder} ({summary.files:,} files, {summary.size_bytes / 1e6:,.1f} MB)."
    )

"""Put the verdict and charts into one HTML page, with Plotly's script inside it."""

from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined
from plotly.offline import get_plotlyjs

from . import arrivals, messages, mysteries
from .period import Period, latest_build
from .plots import Chart
from .verdict import Verdict
from .wording import cell, count, span


def render(period: Period, verdict: Verdict) -> str:
    template = files(__package__).joinpath("page.html").read_text(encoding="utf-8")
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters["cell"] = cell
    local = period.local()
    return environment.from_string(template).render(
        database=Path(period.warehouse.name).name,
        as_of=latest_build(period.warehouse, "as_of")[0],
        days=_days(period),
        local_days=_days(local) if local != period else None,
        verdict=verdict,
        sections=_sections(period, local) if period.days else {},
        plotly=get_plotlyjs(),
    )


def _days(period: Period) -> str:
    return f"{count(len(period.days), 'closed day')}, {span(period.first, period.days[-1])}" if period.days else ""


def _sections(utc: Period, local: Period) -> dict[str, list[Chart]]:
    return {
        "Why Currents and the dashboard disagree": [
            mysteries.orphans(local),
            mysteries.phantoms(local),
            mysteries.late_ends(local),
            mysteries.flush_delay(utc),
            mysteries.reconciliation(local, "sessions"),
            mysteries.reconciliation(local, "purchases"),
        ],
        "Messages and attributed revenue": [
            messages.sent(local),
            messages.outcomes(local),
            messages.revenue(local),
            messages.campaigns(local),
        ],
        "What arrived, and when": [
            arrivals.volumes(local),
            arrivals.event_types(utc),
            arrivals.gaps(utc),
            arrivals.arrival_delay(utc),
            arrivals.rejects(utc),
        ],
    }

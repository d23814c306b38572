"""Charts of what arrived, and when."""

from datetime import date

import plotly.graph_objects as go

from .period import Period
from .plots import BLUE, ORANGE, Chart, by_day, columns, ranking, series, total
from .wording import count, out_of, percent

_EVENTS = ("fct_braze_events", "create_timestamp")
_DAY = "cast(create_timestamp as date)"
_DELAYS = {"Under 1 hour": 1, "1 to 6 hours": 6, "6 to 24 hours": 24, "1 to 3 days": 72, "3 to 7 days": 168}


def volumes(period: Period) -> Chart:
    """From the same marts as the other charts, so that a day's figures agree across the page."""
    sources = {
        "sessions": ("rpt_braze_session_ends", "session_date"),
        "purchases": ("rpt_braze_phantom_purchases", "purchase_date"),
        "messages": ("rpt_braze_message_performance", "send_date"),
    }
    counts: list[dict[date, int]] = [
        dict(period.grouped([day], f"sum({name})", mart, day)) for name, (mart, day) in sources.items()
    ]
    rows = [(day, *(own.get(day, 0) for own in counts)) for day in period.days if any(counts)]
    return Chart(
        "Volumes",
        "By the day on which they happened. A session counts once, and purchases include ecommerce orders.",
        ", ".join(count(total(rows, place), name[:-1]) for place, name in enumerate(sources, 1)) + ".",
        by_day(period, columns(rows, list(sources), go.Scatter, mode="lines+markers", marker_size=4)),
        ("Day", *map(str.capitalize, sources)),
        rows,
    )


def event_types(period: Period) -> Chart:
    rows = period.grouped(["event_type"], "count(*), cast(max(create_timestamp) as date)", *_EVENTS)
    rows.sort(key=lambda row: -row[1])
    return Chart(
        "Event types",
        "The commonest. The table has them all, each with the last UTC day on which it arrived.",
        f"{count(total(rows, 1), 'event')} of {count(len(rows), 'type')}.",
        ranking([(".".join(name.split(".")[-2:]), events) for name, events, _ in rows]),
        ("Type", "Events", "Last day"),
        rows,
    )


def gaps(period: Period) -> Chart:
    found = period.grouped([_DAY, "extract(hour from create_timestamp)"], "count(*)", *_EVENTS)
    counts = {(day, hour): events for day, hour, events in found}
    hours = {day: [counts.get((day, hour), 0) for hour in range(24)] for day in period.days if counts}
    grid = go.Heatmap(
        x=period.days,
        z=list(zip(*hours.values(), strict=True)),
        zmin=0,
        zmax=max(counts.values(), default=1),
        colorscale=[(0, ORANGE), (1e-9, "#eef3fa"), (1, BLUE)],
        showscale=False,
        hovertemplate="%{x}, hour %{y}: %{z:,} events<extra></extra>",
    )
    return Chart(
        "Gaps",
        "Events by the UTC day and hour in which they entered the record. Empty hours are orange.",
        f"{out_of(24 * len(period.days) - len(counts), 24 * len(period.days), 'hours')} are empty.",
        by_day(period, [grid], hovermode="closest", yaxis_dtick=6),
        ("Day", "Events", *(f"{hour:02}h" for hour in range(24))),
        [(day, sum(own), *own) for day, own in hours.items()],
    )


def arrival_delay(period: Period) -> Chart:
    bands = " ".join(
        f"when create_timestamp < event_timestamp + interval '{hours}' hour then '{name}'"
        for name, hours in _DELAYS.items()
    )
    counts: dict[str, int] = dict(period.grouped([f"case {bands} else 'Later' end"], "count(*)", *_EVENTS))
    rows = [(name, counts.get(name, 0)) for name in [*_DELAYS, "Later"] if counts]
    return Chart(
        "Arrival delay",
        "Events by how long after happening they entered the record.",
        f"{out_of(total(rows[:3], 1), total(rows, 1), 'events')} came within a day.",
        ranking(rows),
        ("Delay", "Events", "Share"),
        [(name, events, percent(events, total(rows, 1))) for name, events in rows],
    )


def rejects(period: Period) -> Chart:
    rows = period.grouped([_DAY, "reason"], "count(*)", "rpt_braze_rejected_events", "create_timestamp")
    days = {day: total([row for row in rows if row[0] == day], 2) for day, *_ in rows}
    return Chart(
        "Rejects",
        "Rows with no id, no usable time or one unusable value, by UTC day. The table gives the reasons.",
        f"{count(total(rows, 2), 'row')}.",
        by_day(period, series([(day, "rejects", found) for day, found in days.items()])),
        ("Day", "Reason", "Rows"),
        rows,
        "No row was rejected in these days.",
    )

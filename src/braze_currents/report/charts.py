"""Each chart's query and figure."""

from datetime import timedelta
from typing import NamedTuple

import plotly.graph_objects as go

from .period import Period
from .plots import BLUE, GREY, ORANGE, columns, figure, series

_BY_ALL = "group by all order by all"
_DELAYS = {"under 1 h": 1, "1-6 h": 6, "6-24 h": 24, "1-3 days": 72, "3-7 days": 168}


class Chart(NamedTuple):
    title: str
    note: str
    figure: go.Figure | None
    if_empty: str = "Nothing in these days."


def sections(period: Period) -> dict[str, list[Chart]]:
    return {
        "Why Currents and the dashboard disagree": [
            chart(period) for chart in (_orphans, _phantoms, _ends, _flush_delay)
        ],
        "What arrived, and when": [chart(period) for chart in (_volumes, _arrival_delay, _gaps, _rejects)],
        "Against your dashboard figures": [_reconciliation(period, metric) for metric in ("sessions", "purchases")],
    }


def _orphans(period: Period) -> Chart:
    rows = period.rows("activity_date, sum(orphaned_sessions)", "rpt_braze_orphans", "activity_date", _BY_ALL)
    return Chart(
        "Orphans",
        "Sessions of merged-away profiles. A join to first sessions loses them.",
        figure(columns(rows, "sessions lost")),
    )


def _phantoms(period: Period) -> Chart:
    rows = period.rows(
        "purchase_date, sum(purchases * (not is_phantom)::int), sum(purchases * is_phantom::int)",
        "rpt_braze_phantom_purchases",
        "purchase_date",
        _BY_ALL,
    )
    return Chart(
        "Phantom purchases",
        "Purchases with no app are real, but a join on the app loses them.",
        figure(columns(rows, "with an app", "with no app")),
    )


def _ends(period: Period) -> Chart:
    where = ("rpt_braze_session_ends", "session_date")
    rows = period.rows("platform, session_date, sum(ended_sessions) / sum(sessions)", *where, _BY_ALL)
    plot = figure(series(rows, go.Scatter, mode="lines+markers", marker_size=4), ".0%")
    [(unsettled,)] = period.rows("min(session_date)", *where, "and not is_settled")
    if plot and unsettled:
        label = {"annotation_text": "too recent", "annotation_position": "bottom right"}
        plot.add_vrect(unsettled, period.end - timedelta(1), fillcolor=GREY, opacity=0.2, line_width=0, **label)
    return Chart("Late ends", "The share of session starts that have an end so far, by platform.", plot)


def _flush_delay(period: Period) -> Chart:
    rows = period.rows(
        "platform, quantile_cont(flush_delay_seconds / 3600, [0.5, 0.9, 0.95, 0.99])",
        "dim_braze_sessions",
        "started_at",
        f"and status = 'closed' {_BY_ALL}",
    )
    names = ("median", "90th", "95th", "99th")
    points = [(platform, name, hours) for platform, own in rows for name, hours in zip(names, own, strict=True)]
    return Chart(
        "Flush delay",
        "Hours from a session's real end until its end arrived, by percentile and platform.",
        figure(
            series(points, texttemplate="%{y:.1f}", textposition="outside", cliponaxis=False),
            ",.1~f",
            "category",
            barmode="group",
        ),
    )


def _volumes(period: Period) -> Chart:
    family = """case
        when event_type like 'users.behaviors.app.%' then 'sessions'
        when event_type like 'users.messages.%' then 'messages'
        when event_type = 'users.behaviors.CustomEvent' then 'custom events'
        when event_type = 'users.behaviors.Purchase' then 'purchases'
        else 'the rest' end"""
    rows = period.rows(f"{family}, create_timestamp::date, count(*)", "fct_braze_events", "create_timestamp", _BY_ALL)
    return Chart("Volumes", "Events by the day on which they entered the record.", figure(series(rows)))


def _arrival_delay(period: Period) -> Chart:
    bands = " ".join(
        f"when create_timestamp < event_timestamp + interval {hours} hour then '{name}'"
        for name, hours in _DELAYS.items()
    )
    counts: dict[str, int] = dict(
        period.rows(f"case {bands} else 'later' end, count(*)", "fct_braze_events", "create_timestamp", _BY_ALL)
    )
    rows = [("events", name, counts.get(name)) for name in [*_DELAYS, "later"] if counts]
    scale = {"type": "log", "dtick": 1}
    return Chart(
        "Arrival delay",
        "Events by how long after happening they entered the record, on a log scale.",
        figure(series(rows, texttemplate="%{y:,}"), x_type="category", yaxis=scale, showlegend=False),
    )


def _gaps(period: Period) -> Chart:
    rows = period.rows(
        "create_timestamp::date, hour(create_timestamp), count(*)", "fct_braze_events", "create_timestamp", _BY_ALL
    )
    counts = {(day, hour): events for day, hour, events in rows}
    grid = go.Heatmap(
        x=period.days,
        z=[[counts.get((day, hour), 0) for day in period.days] for hour in range(24)],
        zmin=0,
        zmax=max(counts.values(), default=1),
        colorscale=[(0, ORANGE), (1e-9, "#eef3fa"), (1, BLUE)],
        showscale=False,
        hovertemplate="%{x}, hour %{y}: %{z:,} events<extra></extra>",
    )
    return Chart(
        "Gaps",
        f"Events by day and UTC hour. Empty hours, shown in orange: {24 * len(period.days) - len(counts):,}.",
        figure([grid] if counts else [], showlegend=False, hovermode="closest"),
    )


def _rejects(period: Period) -> Chart:
    rows = period.rows(
        "reason, create_timestamp::date, count(*)", "rpt_braze_rejected_events", "create_timestamp", _BY_ALL
    )
    day_ms = 86_400_000
    every_day = {"range": [period.first - timedelta(1), period.end]}
    return Chart(
        "Rejects",
        "Rows with no id, no usable time or one unusable value.",
        figure(series(rows, width=0.8 * day_ms), xaxis=every_day, yaxis_nticks=3),
        "No row was rejected in these days.",
    )


def _reconciliation(period: Period, metric: str) -> Chart:
    causes = ("orphans", "missing_ends") if metric == "sessions" else ("phantoms",)
    rows = period.rows(
        f"figure_date, {', '.join(f'explained_by_{cause}' for cause in causes)}, unexplained",
        "rpt_braze_reconciliation",
        "figure_date",
        f"and metric = '{metric}' order by all",
    )
    return Chart(
        f"Gap in {metric}",
        "The dashboard's figure less a naive query's, by cause.",
        figure(columns(rows, *(cause.replace("_", " ") for cause in causes), "unexplained"), barmode="relative"),
        "No figures for these days. Give them in braze_dashboard_figures.",
    )

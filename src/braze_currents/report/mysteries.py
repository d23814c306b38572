"""Charts of why Currents and the dashboard disagree."""

from datetime import datetime, time, timedelta

import plotly.graph_objects as go

from .period import Period
from .plots import GREY, Chart, by_day, columns, figure, series, total
from .wording import cell, count, out_of, percent

_PLATFORM = "coalesce(platform, 'unknown')"


def orphans(period: Period) -> Chart:
    rows = period.grouped(
        ["activity_date"],
        "sum(orphaned_sessions), sum(sessions), sum(orphaned_profiles), sum(new_profiles)",
        "rpt_braze_orphans",
        "activity_date",
    )
    return Chart(
        "Orphans",
        "Sessions of merged-away profiles. A join to first sessions loses them.",
        f"{out_of(total(rows, 1), total(rows, 2), 'sessions')}. "
        f"{out_of(total(rows, 3), total(rows, 4), 'new profiles')} were merged away.",
        by_day(period, series([(day, "sessions lost", lost, out_of(lost, all_)) for day, lost, all_, *_ in rows])),
        ("Day", "Sessions lost", "Sessions", "Merged away", "New profiles"),
        rows,
    )


def phantoms(period: Period) -> Chart:
    where = ("rpt_braze_phantom_purchases", "purchase_date")
    counts = (f"sum(case when {test} then purchases else 0 end)" for test in ("not is_phantom", "is_phantom"))
    rows = period.grouped(["purchase_date"], ", ".join(counts), *where)
    [(part, whole)] = period.rows(
        "sum(revenue * cast(is_phantom as integer)), case when count(revenue) = count(*) then sum(revenue) end", *where
    )
    worth = f", worth {cell(part)} of {cell(whole)} ({percent(part, whole)})" if whole else ""
    return Chart(
        "Phantom purchases",
        "Purchases with no app are real, but a join on the app loses them.",
        f"{out_of(total(rows, 2), total(rows, 1) + total(rows, 2), 'purchases')} have no app{worth}.",
        by_day(period, columns(rows, ("with an app", "with no app"))),
        ("Day", "With an app", "With no app"),
        rows,
    )


def late_ends(period: Period) -> Chart:
    where = ("rpt_braze_session_ends", "session_date")
    found = period.grouped(["session_date", _PLATFORM, "is_settled"], "sum(ended_sessions), sum(sessions)", *where)
    rows = [(day, platform, ended, all_, is_settled) for day, platform, is_settled, ended, all_ in found]
    points = [(day, platform, ended / all_, out_of(ended, all_)) for day, platform, ended, all_, _ in rows]
    lines = series(sorted(points, key=lambda point: point[1]), go.Scatter, mode="lines+markers", marker_size=4)
    plot = by_day(
        period, lines, yaxis={"tickformat": ".1~%", "autorangeoptions": {"clipmin": -0.005, "clipmax": 1.005}}
    )
    if recent := [day for day, *_, is_settled in rows if not is_settled]:
        edges = (datetime.combine(day, time()) - timedelta(hours=12) for day in (recent[0], period.end))
        plot.add_vrect(*edges, fillcolor=GREY, opacity=0.2, line_width=0)
    return Chart(
        "Late ends",
        "The share of session starts that have an end so far. Shaded days are too recent to judge.",
        f"{out_of(total(rows, 2), total(rows, 3), 'sessions')} have an end, "
        f"so a join to ends loses {total(rows, 3) - total(rows, 2):,}.",
        plot,
        ("Day", "Platform", "With an end", "Sessions", "Share"),
        [(day, platform, ended, all_, percent(ended, all_)) for day, platform, ended, all_, _ in rows],
    )


def flush_delay(period: Period) -> Chart:
    names = ("Median", "90th", "95th", "99th")
    percentiles = (
        f"percentile_cont({share}) within group (order by flush_delay_seconds / 3600)"
        for share in (0.5, 0.9, 0.95, 0.99)
    )
    found = period.grouped(
        [_PLATFORM],
        f"count(*), count(case when flush_delay_seconds > 86400 then 1 end), {', '.join(percentiles)}",
        "dim_braze_sessions",
        "started_at",
        "and status = 'closed'",
    )
    rows = [(platform, ends, *hours) for platform, ends, _, *hours in found]
    points = [(name, row[0], hours) for row in rows for name, hours in zip(names, row[2:], strict=True)]
    return Chart(
        "Flush delay",
        "Hours from a session's real end until its end arrived, by percentile.",
        f"{out_of(total(found, 2), total(found, 1), 'ends')} came over a day late.",
        figure(series(points), barmode="group", yaxis_rangemode="nonnegative"),
        ("Platform", "Ends", *names),
        rows,
    )


def reconciliation(period: Period, metric: str) -> Chart:
    causes = ("orphans", "missing_ends") if metric == "sessions" else ("phantoms",)
    names = [*(cause.replace("_", " ") for cause in causes), "unexplained"]
    rows = period.rows(
        f"figure_date, {', '.join(f'explained_by_{cause}' for cause in causes)}, unexplained, "
        "dashboard_count, naive_count",
        "rpt_braze_reconciliation",
        "figure_date",
        f"and metric = '{metric}' order by figure_date",
    )
    parts = ", ".join(f"{name} {total(rows, place):,}" for place, name in enumerate(names, 1))
    return Chart(
        f"Gap in {metric}",
        "The dashboard's figure less a naive query's, by cause.",
        f"A gap of {total(rows, -2) - total(rows, -1):,} in {count(len(rows), 'day')}: {parts}.",
        by_day(period, columns(rows, names)),
        ("Day", *map(str.capitalize, names), "Dashboard", "Naive query"),
        rows,
        "No figures for these days. Give them in braze_dashboard_figures.",
    )

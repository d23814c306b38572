"""A chart with the table behind it, and the page's look for Plotly figures."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from html import escape, unescape
from itertools import cycle
from typing import Any, NamedTuple

import plotly.graph_objects as go

from ..engines import Rows
from .period import Period
from .wording import cell

BLUE, ORANGE, GREY = "#2f6db5", "#e08a2c", "#aab3bf"
_COLOURS = [BLUE, ORANGE, "#2a9d8f", "#8a63b8", "#c8524d", "#6b7684", "#8c6d46", "#d879b0", "#9aa832", "#58b4dd"]
# As many as fit on a phone.
_DATE_TICKS, _RANKED, _LABEL_WIDTH = 4, 7, 28


class Chart(NamedTuple):
    title: str
    note: str
    total: str
    figure: go.Figure
    headings: Sequence[str]
    rows: Rows  # With none, the page shows `if_empty` and nothing else.
    if_empty: str = "Nothing in these days."

    @property
    def legend(self) -> list[tuple[str, str]]:
        """Each series' name and colour. The page lists them, as Plotly's own legend would fill a phone's chart."""
        traces = zip(self.figure.data, cycle(self.figure.layout.colorway))
        return [(unescape(trace.name), colour) for trace, colour in traces if trace.name]


def figure(traces: list[Any], **layout: Any) -> go.Figure:
    """Nothing zooms or pans, so that a swipe scrolls the page."""
    axis = {"automargin": True, "fixedrange": True, "zeroline": False}
    return go.Figure(
        traces,
        {
            "template": "none",
            "colorway": _COLOURS,
            "height": 240,
            "margin": {"l": 8, "r": 16, "t": 8, "b": 8},
            "font": {"family": "system-ui, sans-serif", "size": 12, "color": "#3c4654"},
            "showlegend": False,
            "barmode": "relative",
            "dragmode": False,
            "hovermode": "x unified",
            "xaxis": axis | {"showgrid": False, "ticklabelstandoff": 6},
            "yaxis": axis | {"tickformat": ",~f", "gridcolor": "#e9ecf0", "ticklabelstandoff": 4, "nticks": 6},
        },
    ).update_layout(layout)


def by_day(period: Period, traces: list[Any], **layout: Any) -> go.Figure:
    """Every such chart spans the whole period, so that days line up."""
    edges = [datetime.combine(day, time()) - timedelta(hours=12) for day in (period.first, period.end)]
    ticks = period.days[:: -(-len(period.days) // _DATE_TICKS) or 1]
    label = "%b %Y" if len(period.days) > 365 else "%b %-d"
    axis = {"type": "date", "range": edges, "tickvals": ticks, "tickformat": label, "hoverformat": "%a %Y-%m-%d"}
    plot = figure(traces, xaxis=axis).update_layout(layout)
    plot.update_traces(width=0.8 * 86_400_000, selector={"type": "bar"})
    heights: Counter[str] = Counter()
    for trace in plot.select_traces({"type": "bar"}):
        heights.update(dict(zip(trace.x, map(abs, trace.y), strict=True)))
    # Small counts would get ticks at fractions, and zeros an axis that starts below zero.
    if heights and (tallest := max(heights.values())) < 5:
        plot.update_layout(yaxis={"dtick": 1, "range": None if tallest else [0, 1]})
    return plot


def ranking(rows: Rows) -> go.Figure:
    """The first rows of (name, value) as bars. Names go above the bars, where a long one has room."""
    top = rows[:_RANKED]
    bars = go.Bar(x=[value for _, value in top], orientation="h", width=0.35, hoverinfo="skip")
    plot = figure([bars], xaxis_visible=False, yaxis={"visible": False, "range": [len(top) - 0.6, -0.8]})
    for place, (name, value) in enumerate(top):
        name = name if len(name) <= _LABEL_WIDTH else f"{name[: _LABEL_WIDTH // 2]}…{name[1 - _LABEL_WIDTH // 2 :]}"
        for side, label in ((0, _plain(name)), (1, cell(value))):
            plot.add_annotation(text=label, x=side, xref="paper", y=place, yshift=15, showarrow=False)
    return plot.update_layout(margin={"l": 0, "r": 0}, height=24 + 36 * len(top))


def series(rows: Rows, trace: Any = go.Bar, **style: Any) -> list[Any]:
    """One trace for each name in rows of (x, name, y), or of (x, name, y, the text of its tooltip)."""
    points = defaultdict(list)
    for x, name, y, *tip in rows:
        points[name].append((x, y, tip[0] if tip else cell(y)))
    traces = []
    for name, own in points.items():
        xs, ys, tips = zip(*own, strict=True)
        traces.append(trace(name=_plain(name), x=xs, y=ys, customdata=tips, hovertemplate="%{customdata}", **style))
    return traces


def columns(rows: Rows, names: Sequence[str], trace: Any = go.Bar, **style: Any) -> list[Any]:
    """One trace for each named column in rows of (x, y, y, ...)."""
    return series([(row[0], name, row[place]) for place, name in enumerate(names, 1) for row in rows], trace, **style)


def total(rows: Rows, column: int) -> Any:
    return sum(row[column] for row in rows)


def _plain(name: str) -> str:
    """Plotly reads HTML in labels, and these come from events."""
    return escape(name, quote=False)

"""The page's look for Plotly figures."""

from collections import defaultdict
from html import escape
from typing import Any

import plotly.graph_objects as go

from .period import Rows

BLUE, ORANGE, GREY = "#2f6db5", "#e08a2c", "#aab3bf"
_COLOURS = [BLUE, ORANGE, "#2a9d8f", "#8a63b8", "#c8524d", "#6b7684", "#8c6d46"]


def figure(traces: list[Any], y_format: str = ",~f", x_type: str = "date", **layout: Any) -> go.Figure | None:
    """None if there is nothing to draw."""
    if not traces:
        return None
    return go.Figure(
        traces,
        {
            "template": "none",
            "colorway": _COLOURS,
            "height": 260,
            "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
            "font": {"family": "system-ui, sans-serif", "size": 12, "color": "#3c4654"},
            "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom", "traceorder": "normal"},
            "showlegend": True,
            "barmode": "stack",
            "hovermode": "x unified",
            "xaxis": {"type": x_type, "showgrid": False, "automargin": True},
            "yaxis": {"tickformat": y_format, "gridcolor": "#e9ecf0", "zeroline": False, "automargin": True},
        },
    ).update_layout(layout)


def series(rows: Rows, trace: Any = go.Bar, **style: Any) -> list[Any]:
    """One trace for each name in rows of (name, x, y). Plotly reads HTML in names, and these come from events."""
    points = defaultdict(list)
    for name, x, y in rows:
        points[name].append((x, y))
    return [
        trace(name=escape(name or "unknown", quote=False), x=[x for x, _ in own], y=[y for _, y in own], **style)
        for name, own in points.items()
    ]


def columns(rows: Rows, *names: str) -> list[Any]:
    """One bar trace for each named column in rows of (x, y, y, ...)."""
    return series([(name, row[0], row[place]) for place, name in enumerate(names, 1) for row in rows])

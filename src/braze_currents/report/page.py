"""Put the verdict and charts into one HTML page, with Plotly's script inside it."""

from importlib.resources import files

import plotly.graph_objects as go
from jinja2 import Environment, StrictUndefined
from plotly.offline import get_plotlyjs

from .charts import sections
from .period import Period
from .verdict import Finding, headline, tiles


def render(period: Period, found: list[Finding]) -> str:
    template = files(__package__).joinpath("page.html").read_text(encoding="utf-8")
    return (
        Environment(autoescape=True, undefined=StrictUndefined)
        .from_string(template)
        .render(
            period=period,
            headline=headline(found),
            findings=found,
            tiles=tiles(period),
            sections=sections(period),
            plotly=get_plotlyjs(),
            draw=_draw,
        )
    )


def _draw(figure: go.Figure) -> str:
    return str(figure.to_html(full_html=False, include_plotlyjs=False, config={"displayModeBar": False}))

"""How the page writes numbers and dates."""

from datetime import date
from decimal import Decimal

Number = int | float | Decimal


def percent(part: Number | None, whole: Number | None = 1) -> str:
    """With as many decimals as it takes not to round to none or all."""
    if part is None or not whole:
        return "n/a"
    value = 100 * float(part) / float(whole)
    if value in (0, 100):
        return f"{value:.0f}%"
    decimals = next((places for places in range(1, 10) if round(value, places) not in (0, 100)), 10)
    return f"{value:.{decimals}f}%"


def out_of(part: int, whole: int, things: str = "") -> str:
    """As in "289 of 290 sessions (99.7%)"."""
    counted = f"{part:,} of {whole:,} {things}".strip()
    return f"{counted} ({percent(part, whole)})" if whole else counted


def count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def span(first: date | None, last: date | None) -> str:
    if first is None:
        return f"Up to {last}" if last else "Unknown"
    return str(first) if first == last else f"{first} to {last}"


def cell(value: object) -> str:
    if value is None:
        return "n/a"
    if isinstance(value, float | Decimal):
        return f"{value:,.2f}"
    return f"{value:,}" if isinstance(value, int) else str(value)

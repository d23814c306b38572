"""The columns of each table, and how a header is matched to them."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass

_ALIASES = {"externalid": "externaluserid", "brazeid": "userid", "figuredate": "date"}


def _key(heading: object) -> str:
    key = re.sub(r"[\W_]", "", str(heading).lower())
    return _ALIASES.get(key, key)


@dataclass(frozen=True)
class Layout:
    """A header must have all of `required` and, if there are any, at least one of `one_of`."""

    required: tuple[str, ...] = ()
    one_of: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    date_column: str | None = None
    is_personal: bool = False

    @property
    def columns(self) -> tuple[str, ...]:
        return self.required + self.one_of + self.optional

    def match(self, header: Sequence[object]) -> list[str | None]:
        """Name the column under each heading, whatever its case, spaces and punctuation."""
        names = {_key(name): name for name in self.columns}
        return [names.get(_key(heading)) for heading in header]

    def accepts(self, header: Sequence[object]) -> bool:
        found = set(self.match(header))
        return found.issuperset(self.required) and (not self.one_of or not found.isdisjoint(self.one_of))

    def resembles(self, heading: object) -> str | None:
        """Name the column of which `heading` looks like a misspelling."""
        names = {_key(name): name for name in self.columns if name != "note"}
        names |= {alias: names[key] for alias, key in _ALIASES.items() if key in names}
        close = difflib.get_close_matches(_key(heading), names, n=1, cutoff=0.8)
        return names[close[0]] if close else None

    def describe(self) -> str:
        parts = [", ".join(self.required), " or ".join(self.one_of)]
        return " and ".join(part for part in parts if part)


LAYOUTS = {
    "braze_exchange_rates": Layout(required=("currency", "rate_date", "rate"), date_column="rate_date"),
    "braze_historical_merges": Layout(
        required=("user_id", "orphaned_by_id", "merged_at"), date_column="merged_at", is_personal=True
    ),
    "braze_erasure_requests": Layout(
        one_of=("user_id", "external_user_id"), optional=("app_group_id",), is_personal=True
    ),
    "braze_dashboard_figures": Layout(required=("date",), one_of=("sessions", "purchases"), date_column="date"),
    "braze_exclusions": Layout(required=("kind", "value"), optional=("app_group_id", "note"), is_personal=True),
}

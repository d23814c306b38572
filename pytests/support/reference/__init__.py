"""The product's rules in plain Python, written without sight of the SQL, and for clarity over speed."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from ..events import Delivery
from . import facts
from .customers import customer_rows, snapshot_rows
from .exclusions import Exclusion, Exclusions
from .identity import customers_of_profiles, erase, profile_rows
from .sessions import session_rows
from .store import Event, Store


@dataclass(frozen=True)
class Build:
    as_of: datetime
    restate_from: date | None = None
    exclusions: tuple[Exclusion, ...] = ()


def follow(deliveries: list[Delivery], builds: Iterable[Build]) -> tuple[Store, list[Event], set[str]]:
    """Return the store, the events that count and the erased profiles after the last of `builds`."""
    store, exclusions, kept, erased = Store(), Exclusions(), [], set()
    for build in builds:
        store.build(deliveries, build.as_of, build.restate_from)
        kept, to_erase = exclusions.apply(build.exclusions, _blanked(store.events(), erased))
        erased |= to_erase
    return store, _blanked(kept, erased), erased


def _blanked(events: list[Event], erased: set[str]) -> list[Event]:
    return [erase(event) if event.user_id in erased or not event.user_id else event for event in events]


def expected_marts(deliveries: list[Delivery], builds: Iterable[Build], rates=(), currency="USD") -> dict:
    """Return the marts after the last of `builds`. `rates` holds (currency, date, rate) triples."""
    store, events, erased = follow(deliveries, builds)
    first_day = min((event.created_at.date() for event in events), default=store.first_open_day)
    closed_days = [first_day + timedelta(days) for days in range((store.first_open_day - first_day).days)]
    return {
        "fct_braze_events": [facts.common_columns(event) for event in events],
        "fct_braze_custom_events": facts.custom_events(events),
        "fct_braze_purchases": facts.purchases(events, customers_of_profiles(events)),
        "fct_braze_messages": facts.messages(events),
        "fct_braze_conversions": facts.conversions(events),
        "dim_braze_profiles": profile_rows(events, erased),
        "dim_braze_customers": customer_rows(events, erased, store.as_of, rates, currency),
        "dim_braze_sessions": session_rows(events),
        "snapshot_braze_customers": [
            row for day in closed_days for row in snapshot_rows(events, erased, day, rates, currency)
        ],
    }

"""Merges and erasure. Every function takes events first known first."""

from dataclasses import replace

from .store import Event

ORPHAN = "users.UserOrphan"

_PERSONAL_FIELDS = ("external_user_id", "country", "language", "timezone")


def counted_merges(events: list[Event]) -> dict[str, str]:
    """Map each orphan to the profile that it was merged into."""
    first = {}
    for event in events:
        target = event.get("orphaned_by_id")
        if event.type == ORPHAN and event.user_id and target and target != event.user_id:
            first.setdefault(event.user_id, target)
    merges = {}
    for profile, target in first.items():
        # Taken in order, the merge that would close a cycle is the last known of that cycle.
        if profile not in _chain(target, merges):
            merges[profile] = target
    return merges


def customers_of_profiles(events: list[Event]) -> dict[str, str]:
    merges = counted_merges(events)
    return {profile: _chain(profile, merges)[-1] for profile in _profiles(events)}


def erased_profiles(events: list[Event]) -> set[str]:
    return reach(delete_requests(events), events)


def delete_requests(events: list[Event]) -> set[str]:
    return {event.user_id for event in events if event.type == "users.UserDeleteRequest"} - {None}


def reach(named: set[str], events: list[Event]) -> set[str]:
    """Return the named profiles, and all that are merged into them."""
    merges = counted_merges(events)
    return named | {profile for profile in merges if named.intersection(_chain(profile, merges))}


def erase(event: Event) -> Event:
    return replace(event, fields=event.fields | dict.fromkeys(_PERSONAL_FIELDS), is_erased=True)


def profile_rows(events: list[Event], erased: set[str]) -> list[dict]:
    return [
        {"user_id": user, "customer_id": customer, "is_orphaned": user != customer, "is_erased": user in erased}
        for user, customer in customers_of_profiles(events).items()
    ]


def _profiles(events: list[Event]) -> set[str]:
    survivors = {event.get("orphaned_by_id") for event in events if event.type == ORPHAN}
    return ({event.user_id for event in events} | survivors) - {None}


def _chain(profile: str, merges: dict[str, str]) -> list[str]:
    chain = [profile]
    while chain[-1] in merges:
        chain.append(merges[chain[-1]])
    return chain

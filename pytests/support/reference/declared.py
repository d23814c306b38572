"""Some of the cookbook's features, blocks and windows in plain Python. Events come first known first."""

import json
from collections import Counter, defaultdict
from datetime import date, datetime, time, timedelta
from decimal import Decimal, InvalidOperation

from .identity import counted_merges, customers_of_profiles
from .store import Event

_VISIT_TYPES = [f"users.behaviors.{name}" for name in ("app.SessionStart", "CustomEvent", "Purchase")]


def feature_rows(events: list[Event], erased: set[str], day: date) -> dict[str, dict]:
    known = [event for event in events if event.known_at.date() <= day]
    return {customer: _features(theirs, day) for customer, theirs in _by_customer(known, erased).items()}


def block_rows(events: list[Event], erased: set[str]) -> dict[str, list[tuple]]:
    tables = defaultdict(list)
    for customer, theirs in _by_customer(events, erased).items():

        def add(table, block, *key, more=(), customer=customer):
            length = (block[-1].at - block[0].at).total_seconds()
            tables[table].append((customer, *key, block[0].at, block[-1].at, length, len(block), *more))

        for block in _split([event for event in theirs if event.type in _VISIT_TYPES], 1800):
            add("main_braze.dim_braze_visits", block, more=[[e.type for e in block].count(t) for t in _VISIT_TYPES])
        for day, block in _group(_named(theirs, "checkout"), lambda event: event.at.date()):
            add("shopping_days", block, day, more=[sum(_numbers(block, "txn_amount"))])
        played = _named(theirs, "game_start", "game_end")
        for game, block in _group(played, lambda event: _value(event, "game")):
            scores = [int(score) for score in _numbers(_named(block, "game_end"), "score") if score >= 0]
            add("games", block, game, more=[json.dumps(scores, separators=(",", ":"))])
        for block in _split(played, 600):
            games = _group(block, lambda event: _value(event, "game"))
            add("play_sittings", block, more=[len(games), all(_is_closed(plays) for _, plays in games)])
    return tables


def window_rows(events: list[Event], erased: set[str], open_from: date) -> dict[str, list[tuple]]:
    """The cookbook's `boosts`, and `first_checkouts`: a customer's first, with the sources of a day on each side."""
    tables = {"boosts": [], "first_checkouts": []}
    merges = _merges_with_times(events)
    for customer, theirs in _by_customer(events, erased).items():
        for place, anchor in enumerate(_named(theirs, "checkout")):
            own = (customer, anchor.type, anchor.id, anchor.user_id, anchor.at, anchor.known_at)
            known = [event for event in theirs if _was_known(event, anchor, merges)]
            others = [event for event in theirs if event is not anchor]
            closed_for = datetime.combine(open_from, time()) - anchor.at
            if _value(anchor, "source") == "offer":
                ends = [event for event in _named(_around(known, anchor, -2), "game_end") if _value(event, "game")]
                before = len(_named(_around(known, anchor, -7 * 24), "game_start"))
                best = max((score for score in _numbers(ends, "score") if score >= 0), default=None)
                after = len(_named(_around(others, anchor, 3 * 24), "game_start"))
                paid = sum(_numbers([anchor], "txn_amount"))
                tables["boosts"].append((*own, paid, before, best, after, closed_for >= timedelta(3)))
            if place == 0:
                sides = _named(_around(known, anchor, -24), "game_end"), _named(_around(others, anchor, 24), "checkout")
                lists = [[source for event in side if (source := _value(event, "source"))] for side in sides]
                texts = [json.dumps(sources, separators=(",", ":")) for sources in lists]
                tables["first_checkouts"].append((*own, *texts, closed_for >= timedelta(1)))
    return tables


def _around(events: list[Event], anchor: Event, hours: int) -> list[Event]:
    first, end = sorted([anchor.at, anchor.at + timedelta(hours=hours)])
    return [event for event in events if first <= event.at < end]


def _merges_with_times(events: list[Event]) -> dict[str, tuple[str, datetime]]:
    return {
        profile: (target, min(e.known_at for e in events if (e.user_id, e.get("orphaned_by_id")) == (profile, target)))
        for profile, target in counted_merges(events).items()
    }


def _was_known(event: Event, anchor: Event, merges: dict[str, tuple[str, datetime]]) -> bool:
    def owner(profile):
        while profile in merges and merges[profile][1] <= anchor.known_at:
            profile = merges[profile][0]
        return profile

    return event.known_at <= anchor.known_at and owner(event.user_id) == owner(anchor.user_id)


def _features(events: list[Event], day: date) -> dict:
    checkouts = _named(events, "checkout")
    amounts = _numbers(checkouts, "txn_amount")
    sources = [source for event in checkouts if (source := _value(event, "source"))]
    this_week = [event for event in checkouts if (day - event.at.date()).days < 7]
    offers = [event for event in this_week if _value(event, "source") == "offer"]
    lately = [event for event in _named(events, "game_start") if (day - event.at.date()).days < 3]
    plays = Counter(game for event in _named(events, "game_start") if (game := _value(event, "game")))
    ends = _group(_named(events, "game_end"), lambda event: _value(event, "game"))
    return {
        "offer_spend_7d": sum(_numbers(offers, "txn_amount")),
        "checkouts": len(checkouts),
        "smallest_checkout": min(amounts, default=None),
        "checkout_sources": len(set(sources)),
        "first_source": sources[0] if sources else None,
        "last_amount": amounts[-1] if amounts else None,
        "has_big_checkout": any(amount >= 20 for amount in amounts),
        "days_since_checkout": (day - checkouts[-1].at.date()).days if checkouts else None,
        "last_two_scores": _numbers(_named(events, "game_end"), "score")[-2:],
        "games_played": sorted(plays),
        "games_played_3d": sorted({game for event in lately if (game := _value(event, "game"))}),
        "largest_7d": max(_numbers(this_week, "txn_amount"), default=None),
        "last_source_7d": next((source for event in this_week[::-1] if (source := _value(event, "source"))), None),
        "score_by_game": {game: scores[-1] for game, block in ends if (scores := _numbers(block, "score"))},
        "plays_by_game": dict(plays),
        "first_two_games": dict(sorted(plays.items())[:2]),
    }


def _by_customer(events: list[Event], erased: set[str]) -> dict[str, list[Event]]:
    customers = customers_of_profiles(events)
    grouped = {customer: [] for customer in set(customers.values()) - erased}
    for event in sorted(events, key=lambda event: (event.at, event.id)):
        grouped.get(customers.get(event.user_id), []).append(event)
    return grouped


def _named(events, *names):
    return [event for event in events if event.type == "users.behaviors.CustomEvent" and event.get("name") in names]


def _value(event, name):
    return None if event.is_erased else json.loads(event.get("properties")).get(name)


def _numbers(events, name):
    numbers = []
    for event in events:
        try:
            numbers.append(Decimal(str(_value(event, name))))
        except InvalidOperation:
            continue
    return numbers


def _group(events, key):
    keys = {key(event) for event in events} - {None}
    return [(one, [event for event in events if key(event) == one]) for one in keys]


def _split(events, seconds):
    blocks = []
    for event in events:
        if not blocks or event.at - blocks[-1][-1].at > timedelta(seconds=seconds):
            blocks.append([])
        blocks[-1].append(event)
    return blocks


def _is_closed(plays):
    still_open = 0
    for event in sorted(plays, key=lambda event: (event.at, event.get("name") == "game_end")):
        still_open = still_open + 1 if event.get("name") == "game_start" else max(still_open - 1, 0)
    return still_open == 0

"""On random histories, blocks, windows and declared features equal a plain-Python reading, daily and by backfill.

Set HISTORY_SEEDS, as in `HISTORY_SEEDS="2 3 4"`, to run more histories.
"""

import json
import os
from datetime import datetime, timedelta
from random import Random

import pytest
from support.cookbook import in_host, recipe_models, recipe_vars
from support.events import custom, delete, orphan
from support.histories import History
from support.reference.declared import block_rows, feature_rows, window_rows
from support.reference.identity import erase, erased_profiles
from support.reference.store import Event, Store
from support.tables import put_table

SEEDS = sorted({1, *map(int, os.environ.get("HISTORY_SEEDS", "").replace(",", " ").split())})
PLAYERS = [f"player-{number}" for number in range(12)]
SETTINGS = recipe_vars()
SETTINGS["braze_features"] += [
    {"name": "first_two_games", "event": "game_start", "aggregate": "map", "key": "game", "limit": 2},
    {"name": "largest_7d", "event": "checkout", "aggregate": "max", "property": "txn_amount", "window_days": 7},
    {"name": "last_source_7d", "event": "checkout", "aggregate": "last", "property": "source", "window_days": 7},
]
FIRST_CHECKOUTS = """
{{ braze_currents.windows(event='checkout', anchor='first', aggregates=[
    {'name': 'before', 'event': 'game_end', 'aggregate': 'list', 'property': 'source', 'days_before': 1},
    {'name': 'after', 'aggregate': 'list', 'property': 'source', 'hours_after': 24},
]) }}
"""
MODELS = recipe_models() | {"models/first_checkouts.sql": FIRST_CHECKOUTS}
# These outrank the players' own merges, so they undo some. One puts an erased profile into a live customer.
HISTORICAL_MERGES = [("player-0", "player-10"), ("player-9", "player-11"), ("player-5", "player-2")]
# Batches of a few hundred events, so that a small history takes the path of a large one.
SMALL_BATCHES = {"braze_block_batch_events": 700}


def play_history(seed):
    """Players crowd into a few evenings around midnight, so that late events and merges bridge their blocks."""
    rng, history = Random(seed), History(seed, builds=4, late_files=True)
    evenings = [history.start + timedelta(day, hours=22) for day in rng.sample(range(50), 6)]
    evenings[0] = history.builds[1].replace(hour=22, minute=0) - timedelta(1)
    for _ in range(1500):
        at = rng.choice(evenings) + timedelta(seconds=300 * rng.randrange(60) + rng.choice([0, 0, 0, 1]))
        properties = {
            "game": rng.choice(["puzzle", "racer", "Trivia", None]),
            "score": rng.choice([rng.randrange(-5, 99), "7", "n/a", None]),
            "source": rng.choice(["offer", "home", "Mail", None]),
            "txn_amount": rng.choice([rng.randrange(3000) / 100, "9.99", "free", None]),
        }
        event = custom(rng.choice(PLAYERS), at, rng.choice(["checkout", "game_start", "game_end"]), properties)
        history.add(event, queued_at=at + timedelta(rng.choice([0, 0, 0, 3, 20])))
    for evening, (one, other) in zip(evenings, ((0, 1), (1, 2), (3, 4), (5, 4), (6, 7), (6, 8)), strict=True):
        history.add(orphan(PLAYERS[one], evening + timedelta(hours=1), PLAYERS[other]), punctual=one % 2 == 0)
    for player in (3, 9):
        history.add(delete(PLAYERS[player], history.random_time(10, 40)))
    return history


class Replay:
    def __init__(self, warehouse, history, **settings):
        self.warehouse = in_host(warehouse, SETTINGS | SMALL_BATCHES | settings, MODELS)
        self.history, self.store, self.erased = history, Store(), set()

    def build(self, as_of, merges=(), excluded=(), restate_from=None):
        """`merges` are the historical ones, all made before the first day. `excluded` are event ids."""
        put_table(self.warehouse, "braze_historical_merges", [(*merge, "2024-01-01 00:00:00") for merge in merges])
        put_table(self.warehouse, "braze_exclusions", [("event_id", event_id) for event_id in excluded])
        self.warehouse.export.deliver(self.history.landed(self.store.as_of or datetime.min, as_of))
        selection = ["--select", "+dim_braze_visits", "+package:host", "--exclude-resource-type", "test"]
        self.warehouse.build(as_of, *selection, vars={"restate_from": restate_from} if restate_from else None)

        self.store.build(self.history.deliveries, as_of, restate_from)
        events = [Event(orphan(one, "2024-01-01", other), datetime(2024, 1, 1)) for one, other in merges]
        events += self.store.events()
        self.erased |= erased_profiles(events)
        kept = [event for event in events if event.id not in excluded]
        self.events = [erase(event) if event.user_id in self.erased else event for event in kept]
        tables = block_rows(self.events, self.erased) | window_rows(self.events, self.erased, as_of.date())
        for table, expected in tables.items():
            rows = [tuple(row.values()) for row in self.warehouse.rows(f"select * from {table}")]
            assert sorted(rows) == sorted(expected), f"{table} as of {as_of}"

    def check_features(self):
        sql = "select * from main_braze.snapshot_braze_customers where customer_id like 'player-%'"
        rows = self.warehouse.rows(sql)
        expected = {day: feature_rows(self.events, self.erased, day) for day in {row["snapshot_date"] for row in rows}}
        assert len(rows) > 100
        for row in rows:
            for name, value in expected[row["snapshot_date"]][row["customer_id"]].items():
                actual = json.loads(row[name]) if isinstance(value, list | dict) else row[name]
                assert actual == value, f"{name} of {row['customer_id']} on {row['snapshot_date']}"


def replay_daily(warehouse, history):
    daily = Replay(warehouse, history)
    for as_of in history.builds:
        daily.build(as_of)
    daily.check_features()
    daily.build(history.builds[-1], merges=HISTORICAL_MERGES)
    return daily


@pytest.mark.parametrize("seed", SEEDS)
def test_late_events_merges_erasure_and_exclusions(warehouse, seed):
    history = play_history(seed)
    daily = replay_daily(warehouse, history)
    played = [event for event in daily.events if event.user_id in PLAYERS and event.get("name")]
    daily.build(history.builds[-1], excluded=[event.id for event in Random(seed).sample(played, 40)])
    daily.check_features()


@pytest.mark.parametrize("seed", SEEDS)
def test_on_postgres(postgres, seed):
    replay_daily(postgres, play_history(seed))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_backfill_in_shards(warehouse, seed):
    history = play_history(seed)
    backfill = Replay(warehouse, history, braze_shard_profiles=10)
    backfill.build(history.builds[-1])
    backfill.check_features()


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_undoing_merges_and_restating(warehouse, seed):
    history = play_history(seed)
    daily = replay_daily(warehouse, history)
    daily.build(history.builds[-1])
    daily.build(history.builds[-1], restate_from=history.start.date() + timedelta(11))
    daily.check_features()

"""On random histories, blocks and declared features equal a plain-Python reading, after every build and by backfill.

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
from support.reference.declared import block_rows, feature_rows
from support.reference.identity import erase, erased_profiles
from support.reference.store import Event, Store

SEEDS = sorted({1, *map(int, os.environ.get("HISTORY_SEEDS", "").replace(",", " ").split())})
PLAYERS = [f"player-{number}" for number in range(12)]
SETTINGS = recipe_vars() | {"braze_historical_merges": "merges.csv"}
SETTINGS["braze_features"] += [
    {"name": "first_two_games", "event": "game_start", "aggregate": "map", "key": "game", "limit": 2},
    {"name": "largest_7d", "event": "checkout", "aggregate": "max", "property": "txn_amount", "window_days": 7},
    {"name": "last_source_7d", "event": "checkout", "aggregate": "last", "property": "source", "window_days": 7},
]
# Batches of a few hundred events, so that a small history takes the path of a large one.
SMALL_BATCHES = {"braze_block_batch_events": 700}


def play_history(seed):
    """Players crowd into a few evenings around midnight, so that late events and merges bridge their blocks."""
    rng, history = Random(seed), History(seed, builds=4, late_files=True)
    evenings = [history.start + timedelta(day, hours=22) for day in rng.sample(range(50), 6)]
    for _ in range(1500):
        at = rng.choice(evenings) + timedelta(seconds=300 * rng.randrange(60) + rng.choice([0, 0, 0, 1]))
        properties = {
            "game": rng.choice(["puzzle", "racer", "trivia", None]),
            "score": rng.choice([rng.randrange(-5, 99), "7", "n/a", None]),
            "source": rng.choice(["offer", "home", "mail", None]),
            "txn_amount": rng.choice([rng.randrange(3000) / 100, "9.99", "free", None]),
        }
        event = custom(rng.choice(PLAYERS), at, rng.choice(["checkout", "game_start", "game_end"]), properties)
        history.add(event, queued_at=at + timedelta(rng.choice([0, 0, 0, 3, 20])))
    for one, other in ((0, 1), (1, 2), (3, 4), (5, 4), (6, 7), (6, 8)):
        history.add(orphan(PLAYERS[one], history.random_time(0, 50), PLAYERS[other]))
    for player in (3, 9):
        history.add(delete(PLAYERS[player], history.random_time(10, 40)))
    return history


class Replay:
    def __init__(self, warehouse, history, **settings):
        self.warehouse = in_host(warehouse, SETTINGS | SMALL_BATCHES | settings, recipe_models())
        self.history, self.store, self.erased = history, Store(), set()

    def build(self, as_of, merges=(), restate_from=None):
        """`merges` are the historical ones, all made before the first day."""
        lines = [f"{one},{other},2024-01-01 00:00:00\n" for one, other in merges]
        (self.warehouse.folder / "merges.csv").write_text("".join(["user_id,orphaned_by_id,merged_at\n", *lines]))
        self.warehouse.export.deliver(self.history.landed(self.store.as_of or datetime.min, as_of))
        settings = {"restate_from": restate_from} if restate_from else None
        self.warehouse.build(
            as_of,
            "--select",
            "+snapshot_braze_customers",
            "+dim_braze_visits",
            "package:host",
            "--exclude-resource-type",
            "test",
            vars=settings,
        )

        self.store.build(self.history.deliveries, as_of, restate_from)
        events = [Event(orphan(one, "2024-01-01", other), datetime(2024, 1, 1)) for one, other in merges]
        events += self.store.events()
        self.erased |= erased_profiles(events)
        self.events = [erase(event) if event.user_id in self.erased else event for event in events]
        for table, expected in block_rows(self.events, self.erased).items():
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


@pytest.mark.parametrize("seed", SEEDS)
def test_late_events_merges_erasure_and_restating(new_warehouse, seed):
    history = play_history(seed)
    daily = Replay(new_warehouse(), history)
    for as_of in history.builds:
        daily.build(as_of)
    daily.check_features()

    now = history.builds[-1]
    # These outrank the players' own merges, so they undo some. One puts an erased profile into a live customer.
    daily.build(now, merges=[("player-0", "player-10"), ("player-9", "player-11"), ("player-5", "player-2")])
    daily.build(now, restate_from=history.start.date())
    daily.check_features()

    backfill = Replay(new_warehouse(), history, braze_shard_profiles=10)
    backfill.build(now)
    backfill.check_features()

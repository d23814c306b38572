"""However a build ends, the next plain build leaves exactly the right rows."""

import os
import resource
from datetime import timedelta

import psutil
import pytest
from support import events
from support.compare import assert_same_marts
from support.histories import History
from support.kills import Point, kill_build
from support.reference import Build, expected_marts

STORE = "stg_braze_event_store"
ERASED = "int_braze_erased_profiles"
DAYS = "int_braze_profile_days"
SNAPSHOT = "snapshot_braze_customers"
COMMIT = r"COMMIT$"
STORE_IS_DONE = Point(STORE, "days closed")


def inserting(table):
    return rf'insert into \S*"{table}"'


def deleting(table):
    return rf'delete from \S*"{table}"'


class Story:
    def __init__(self, warehouse):
        self.warehouse = warehouse
        self.history = History(seed=7, builds=5, late_files=True)
        self.builds = []

    def advance(self, as_of, restate_from=None):
        """Land the files up to `as_of`, and expect one build to be recorded then."""
        after = self.builds[-1].as_of if self.builds else self.history.start - timedelta(1)
        self.warehouse.export.deliver(self.history.landed(after, as_of))
        self.builds.append(Build(as_of, restate_from))
        return as_of

    def kill(self, points, *dbt_args, vars=None):
        for point in points:
            kill_build(self.warehouse, point, self.builds[-1].as_of, *dbt_args, vars=vars)

    def finish(self, context, vars=None, currency="USD"):
        self.warehouse.build(self.builds[-1].as_of, vars=vars)
        expected = expected_marts(self.history.deliveries, self.builds, currency=currency)
        assert_same_marts(self.warehouse.marts(), expected, context)


def test_builds_killed_while_loading_deriving_restating_erasing_and_refreshing(warehouse):
    story = Story(warehouse)
    first_day = story.history.start

    story.advance(first_day + timedelta(days=20, hours=5))
    story.kill([Point(STORE, r"read \d+ of \d+ files", nth=2), Point(STORE, inserting("braze_days"))])
    story.kill([Point(STORE, COMMIT)])
    assert not warehouse.rows("select * from information_schema.tables where table_name = ?", STORE)
    story.kill(
        [
            STORE_IS_DONE,
            Point("int_braze_sessions", inserting("braze_progress")),
            Point(DAYS, COMMIT),
            Point(SNAPSHOT, inserting("braze_seals")),
        ]
    )

    # The first build is never finished, and the tables that it left behind have two builds to catch up on.
    story.advance(first_day + timedelta(days=35))
    story.kill([Point(STORE, COMMIT, delay_seconds=0.002)])
    story.finish("after kills while loading and deriving")

    restating = {"restate_from": first_day.date() + timedelta(days=9)}
    story.advance(first_day + timedelta(days=40), restating["restate_from"])
    story.kill([Point(STORE, inserting(STORE)), Point(STORE, inserting("braze_builds"))], vars=restating)
    story.kill([STORE_IS_DONE], vars=restating)
    story.kill([Point(DAYS, inserting(DAYS)), Point("int_braze_profile_totals", COMMIT)])
    story.kill([Point(SNAPSHOT, inserting(SNAPSHOT))])
    story.finish("after kills while restating")

    at = first_day + timedelta(days=41)
    story.history.add_as_is(events.custom("user-3", at, external_user_id="to-be-erased"), at, at)
    for user in ("user-3", "chain-0", "dormant"):
        story.history.add_as_is(events.delete(user, at), at, at)
    story.advance(at + timedelta(days=2))
    story.kill([Point(ERASED, inserting(STORE)), Point(ERASED, COMMIT), Point(DAYS, deleting(DAYS), nth=2)])
    story.kill([Point(SNAPSHOT, COMMIT)])
    story.finish("after kills while erasing")
    assert not warehouse.holders("to-be-erased", "ext-dormant")

    euros = {"reporting_currency": "EUR"}
    story.kill([Point(DAYS, inserting("braze_progress"))], "--full-refresh", vars=euros)
    story.kill([Point(SNAPSHOT, inserting(SNAPSHOT))], vars=euros)
    story.finish("after a killed full refresh to a new currency", euros, "EUR")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="limits another process's file size, as only Linux can")
def test_a_full_disk_an_empty_run_a_selection_and_an_overlap_lose_nothing(warehouse):
    story = Story(warehouse)
    first_day = story.history.start
    story.advance(first_day + timedelta(days=10))
    story.finish("the first build")
    before = warehouse.marts()

    at = first_day + timedelta(days=11)
    for _ in range(30):
        story.history.add_as_is(events.custom("bulky", at, properties={"noise": os.urandom(2**19).hex()}), at, at)
    as_of = story.advance(first_day + timedelta(days=20))
    with warehouse.start("build", as_of=as_of) as process:
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (12 * 2**20, 12 * 2**20))
        output, _ = process.communicate()
    assert process.returncode and "File too large" in output, output
    assert warehouse.marts() == before

    warehouse.build(as_of, "--empty")
    assert warehouse.marts() == before
    assert warehouse.rows("select max(build_id) as id from rpt_braze_files") == [{"id": 1}]

    # One table runs ahead of the rest, and the snapshot is selected without the tables that it reads.
    selection = ["--select", STORE, "int_braze_sessions", SNAPSHOT, "--indirect-selection", "empty"]
    assert f"{SNAPSHOT} waits" in warehouse.build(as_of, *selection).output
    assert warehouse.marts()[SNAPSHOT] == before[SNAPSHOT]

    as_of = story.advance(first_day + timedelta(days=25))
    with warehouse.start("build", as_of=as_of) as first:
        next(line for line in first.stdout if "days closed" in line)
        psutil.Process(first.pid).suspend()
        try:
            second = warehouse.build(as_of + timedelta(days=1), expect_ok=False)
        finally:
            psutil.Process(first.pid).resume()
        output, _ = first.communicate()
    assert "lock" in second.output
    assert first.returncode == 0, output
    assert_same_marts(warehouse.marts(), expected_marts(story.history.deliveries, story.builds))


def test_a_backfill_killed_between_the_batches_of_a_block(warehouse):
    story, batches = Story(warehouse), {"braze_block_batch_events": 300}
    as_of = story.advance(story.history.start + timedelta(days=30))
    story.kill([Point("dim_braze_visits", inserting("dim_braze_visits"), nth=2)], vars=batches)
    visits = "select * from dim_braze_visits order by customer_id, started_at"
    partial = warehouse.rows(visits)

    warehouse.build(as_of, vars=batches)
    finished = warehouse.rows(visits)
    assert 0 < len(partial) < len(finished)
    warehouse.build(as_of, "--full-refresh")
    assert finished == warehouse.rows(visits)

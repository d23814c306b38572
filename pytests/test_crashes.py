"""However a build on DuckDB ends, the next plain build leaves exactly the right rows."""

import os
import resource

import pytest
from support import events
from support.kills import COMMIT, Point, paused_build
from support.stories import Story

STORE = "stg_braze_event_store"
BUILDS = "stg_braze_builds"
ERASED = "stg_braze_erased_profiles"
DAYS = "int_braze_profile_days"
SNAPSHOT = "snapshot_braze_customers"
PROGRESS = "braze_model_progress"


def writing(table, verb="insert into"):
    return rf'{verb} \S*"{table}"'


def test_builds_killed_while_loading_and_deriving(warehouse):
    story = Story(warehouse)
    story.advance(20.2)
    story.kill([Point(STORE, r"read \d+ of \d+ files", nth=2), Point(STORE, COMMIT)])
    assert not warehouse.rows("select * from information_schema.tables where table_name = ?", STORE)
    story.kill([Point(BUILDS, COMMIT), Point(SNAPSHOT, writing("braze_seals"))])

    # The first build is never finished, and the tables that it left behind have two builds to catch up on.
    story.advance(35)
    story.kill([Point(STORE, COMMIT, delay_seconds=0.002)])
    story.finish("after kills while loading and deriving")


@pytest.mark.slow
def test_builds_killed_while_restating_erasing_and_refreshing(warehouse):
    story = Story(warehouse)
    warehouse.build(story.advance(20))
    warehouse.build(story.advance(35))

    restating = {"restate_from": story.day(9).date()}
    story.advance(40, restating["restate_from"])
    story.kill([Point(STORE, COMMIT), Point(BUILDS, writing("braze_builds"))], vars=restating)
    story.kill([Point(DAYS, writing(DAYS)), Point(SNAPSHOT, writing(SNAPSHOT))])
    story.finish("after kills while restating")

    erased_ids = story.erase(41)
    story.advance(43)
    story.kill([Point(ERASED, COMMIT), Point(DAYS, writing(PROGRESS)), Point(SNAPSHOT, COMMIT)])
    story.finish("after kills while erasing")
    assert not warehouse.holders(*erased_ids)

    euros = {"reporting_currency": "EUR"}
    story.kill([Point(DAYS, writing(PROGRESS))], "--full-refresh", vars=euros)
    story.kill([Point(SNAPSHOT, writing(SNAPSHOT))], vars=euros)
    story.finish("after a killed full refresh to a new currency", euros, "EUR")


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="limits another process's file size, as only Linux can")
def test_a_full_disk_a_selection_and_an_overlap_lose_nothing(warehouse):
    story = Story(warehouse)
    warehouse.build(story.advance(10))
    before = warehouse.marts()

    at = story.day(11)
    for _ in range(40):
        story.history.add_as_is(events.custom("bulky", at, properties={"noise": os.urandom(2**19).hex()}), at, at)
    run = warehouse.fork("build", as_of=story.advance(20))
    resource.prlimit(run.process.pid, resource.RLIMIT_FSIZE, (16 * 2**20, 16 * 2**20))
    assert "File too large" in run.wait(expect_ok=False).output
    assert warehouse.marts() == before

    # The record runs ahead of the rest, and the snapshot is selected without the tables that it reads.
    assert f"{SNAPSHOT} waits" in warehouse.build(story.now, "--select", f"+{BUILDS}", SNAPSHOT).output
    assert warehouse.marts()[SNAPSHOT] == before[SNAPSHOT]

    with paused_build(warehouse, Point(BUILDS, COMMIT), story.advance(25)) as first:
        assert "lock" in warehouse.build(story.day(26), expect_ok=False).output
    first.wait()
    story.check("after a second build was refused")


@pytest.mark.slow
def test_a_backfill_killed_between_the_batches_of_a_block(warehouse):
    story, batches = Story(warehouse), {"braze_block_batch_events": 300}
    selection = ["--select", "+dim_braze_visits"]
    story.advance(30)
    story.kill([Point("dim_braze_visits", writing("dim_braze_visits"), nth=3)], *selection, vars=batches)
    visits = "select * from dim_braze_visits order by customer_id, started_at"
    partial = warehouse.rows(visits)

    warehouse.build(story.now, *selection, vars=batches)
    finished = warehouse.rows(visits)
    assert 0 < len(partial) < len(finished)
    warehouse.build(story.now, *selection, "--full-refresh")
    assert finished == warehouse.rows(visits)

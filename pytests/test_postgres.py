"""Postgres, from raw tables: random histories, kills, overlapping builds and readers."""

from collections import defaultdict
from random import Random

from support.cookbook import in_host
from support.hosts import Machine
from support.kills import COMMIT, WRITE, Point, at_every_pause, paused_build
from support.stories import Story

STORE = "stg_braze_event_store"
SNAPSHOT = "snapshot_braze_customers"
RECORD = "stg_braze_.*"
DERIVED = "(int|dim|snapshot)_braze_.*"


def test_a_history_needs_only_dbt_postgres_and_the_dbt_package(postgres, tmp_path):
    machine, story = Machine(tmp_path, only="dbt-postgres"), Story(in_host(postgres, {}, {}), "main_braze", seed=3)
    for module in ("braze_currents", "duckdb"):
        machine.run(f"python -c 'import {module}'", tmp_path, ok=False)
    for day in (20.5, 45):
        environment = postgres.environment(story.advance(day), {"PYTHONPATH": None, "PATH": None})
        machine.run("dbt build --vars '{currents_schema: raw}'", postgres.project, **environment)
        story.check(f"day {day}")


def test_builds_killed_at_many_points(postgres):
    story, rng = Story(postgres), Random(1)

    def points(record: int, derived: int) -> list[Point]:
        """Each run is killed before or just after one of its first writes, so each starts from the last one's mess."""
        return [
            Point(node, rng.choice([WRITE, COMMIT]), rng.randint(1, 14), rng.choice([0, 0.003]))
            for node in [RECORD] * record + [DERIVED] * derived
        ]

    story.advance(20.2)
    story.kill(points(4, 3))
    story.finish("after kills in the first build")

    story.advance(33)
    story.kill(points(3, 3))
    story.finish("after kills in a later build")

    restating = {"restate_from": story.day(9).date()}
    story.advance(40, restating["restate_from"])
    story.kill([Point(STORE, WRITE, 2), *points(2, 1)], vars=restating)
    story.kill(points(0, 2))
    story.finish("after kills while restating")

    erased_ids = story.erase(41)
    story.advance(43)
    story.kill(
        [Point("stg_braze_erased_profiles", WRITE, nth) for nth in (2, 3)] + points(0, 2) + [Point(SNAPSHOT, WRITE, 2)]
    )
    story.finish("after kills while erasing")
    assert not postgres.holders(*erased_ids)

    story.kill(points(0, 2), "--full-refresh")
    story.finish("after killed full refreshes")


def test_of_two_builds_at_once_the_later_takes_over(postgres):
    story = Story(postgres)
    story.advance(10)
    story.finish("the first build")

    for day, node in enumerate([STORE, "stg_braze_builds", "int_braze_session_events"], start=6):
        story.advance(day * 2)
        with paused_build(postgres, Point(node, "Began executing node"), story.now) as earlier:
            later = postgres.fork("build", as_of=story.now, env={"DBT_TARGET_PATH": postgres.folder / "later"})
            # It may have to wait for a transaction that the earlier build's other thread has open.
            later.process.join(20)
        assert "takes over from this one" in earlier.wait(expect_ok=False).output, node
        later.wait()
        story.check(f"a build that took over at {node}")

    story.advance(22)
    runs = [postgres.fork("build", as_of=story.now, env={"DBT_TARGET_PATH": postgres.folder / name}) for name in "ab"]
    for run in runs:
        run.wait(expect_ok=None)
    story.finish("after two builds that started together")


class Reader:
    """Reads as a dashboard does, and gives up on a lock."""

    DAYS = {
        "fct_braze_events": "cast(create_timestamp as date)",
        "fct_braze_purchases": "cast(create_timestamp as date)",
        SNAPSHOT: "snapshot_date",
        "dim_braze_customers": "0",
        "dim_braze_profiles": "0",
        "dim_braze_sessions": "0",
    }

    def __init__(self, warehouse):
        self.warehouse = warehouse
        self.seen = defaultdict(set)

    def read(self) -> dict:
        """Return the count of rows in each mart and day."""
        with self.warehouse.connect() as connection:
            connection.execute("set lock_timeout = '2s'")
            return {
                (mart, day): count
                for mart, column in self.DAYS.items()
                for day, count in connection.execute(f"select {column} as day, count(*) from {mart} group by day")
            }

    def note(self) -> None:
        for key, count in self.read().items():
            self.seen[key].add(count)


def test_a_reader_is_never_blocked_and_never_sees_part_of_a_day(postgres):
    story = Story(postgres)
    postgres.build(story.advance(10.5))

    # Restating gets no new files here: the facts would show its restamped rows first, and the new ones a moment later.
    for day, restate_from in [(19, None), (19, story.day(3).date())]:
        reader = Reader(postgres)
        before = reader.read()
        settings = {"restate_from": restate_from} if restate_from else {}
        at_every_pause(postgres, COMMIT, reader.note, story.advance(day, restate_from), vars=settings)
        story.check("the build that was read")

        after = reader.read()
        assert before != after and reader.seen.keys() >= after.keys()
        assert not {key: counts for key, counts in reader.seen.items() if counts - {before.get(key), after.get(key)}}

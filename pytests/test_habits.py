"""What people do with any dbt package works with this one, in a host project, on DuckDB and on Postgres."""

import json
import shutil

import pytest
import yaml
from support import events
from support.commands import currents
from support.cookbook import in_host
from support.hosts import copy_package, other_adapter
from support.stories import Story

MARTS = "main_braze"
SNAPSHOT = "snapshot_braze_customers"
HOST = {
    "models/own.sql": "select 1 as one",
    "models/buyers.sql": "select distinct user_id from {{ ref('fct_braze_purchases') }} where kind = 'purchase'",
    "models/regulars.sql": "select customer_id, sessions_lifetime from {{ ref('dim_braze_customers') }}",
    "models/stays.sql": "{{ braze_currents.blocks(event='users.behaviors.app.SessionStart', by_day=true) }}",
}
DEVELOPMENT = {"CURRENTS_TARGET_SCHEMA": "dev"}
FEATURE = {"name": "starts", "event": "users.behaviors.app.SessionStart", "aggregate": "count", "window_days": 7}

SLOW_DUCKDB = pytest.param("warehouse", id="duckdb", marks=pytest.mark.slow)
POSTGRES = pytest.param("postgres", marks=pytest.mark.postgres)


@pytest.fixture(params=[SLOW_DUCKDB, POSTGRES])
def w(request):
    return in_host(request.getfixturevalue(request.param), {}, HOST)


def configure(w, **sections) -> None:
    path = w.project / "dbt_project.yml"
    path.write_text(yaml.safe_dump(yaml.safe_load(path.read_text()) | sections))


def edit(folder, name: str, old: str, new: str) -> None:
    [path] = folder.rglob(name)
    assert old in path.read_text(), f"{name} no longer holds {old}"
    path.write_text(path.read_text().replace(old, new))


def keep_state(w) -> list:
    (w.folder / "production").mkdir(exist_ok=True)
    shutil.copy(w.target / "manifest.json", w.folder / "production")
    return ["--state", w.folder / "production"]


def production(w) -> dict:
    """Every row of production's tables, and the names of its views."""
    relations = w.rows("select * from information_schema.tables where table_schema like 'main%'")
    return {
        name: sorted(map(repr, w.rows(f"select * from {name}"))) if relation["table_type"] != "VIEW" else None
        for relation in relations
        for name in [f"{relation['table_schema']}.{relation['table_name']}"]
    }


def has_passed(w) -> bool:
    [last] = w.rows("select * from main_braze_internal.braze_model_progress order by noted_at desc limit 1")
    return last["node_id"] == "verdict" and last["has_passed"]


@pytest.mark.parametrize("w", [pytest.param("warehouse", id="duckdb"), POSTGRES], indirect=True)
def test_a_model_and_its_parents_build_in_a_fresh_schema_and_on_a_new_day(w):
    story = Story(w, MARTS)
    assert SNAPSHOT not in w.build(story.advance(8), "-s", "+buyers").statuses
    buyers = w.rows("select * from buyers order by 1")
    story.finish("after +buyers in a fresh schema")
    assert w.rows("select * from buyers order by 1") == buyers != []

    w.build(story.advance(11), "-s", "+regulars")
    regulars = w.rows("select * from regulars order by 1")
    w.build(story.advance(14), "-s", "+stays")
    assert w.rows("select * from regulars order by 1") == regulars != []
    assert not has_passed(w)
    story.finish("after two partial builds on new days")
    assert has_passed(w)


def test_slim_ci_and_a_clone_write_nothing_to_production(w):
    package, story = copy_package(w), Story(w, MARTS)
    story.advance(12)
    story.finish("production")
    state, before = keep_state(w), production(w)
    slim = ["-s", "state:modified+", "--defer", *state]

    def build_changed(schema):
        result = w.build(story.now, *slim, env={"CURRENTS_TARGET_SCHEMA": schema})
        assert "stg_braze_event_store" not in result.statuses
        assert production(w) == before
        return result.having("success")

    edit(w.project / "models", "stays.sql", "by_day=true", "by_inactivity_seconds=31000000")
    assert "stays" in build_changed("block")
    totals = "select customer_id, sum(event_count) as events from {}.stays group by 1 order by 1"
    assert w.rows(totals.format("block")) == w.rows(totals.format("main")) != []

    for name in ("dim_braze_customers", SNAPSHOT):
        [path] = (package / "models").rglob(f"{name}.sql")
        path.write_text(f"-- Edited.\n{path.read_text()}")
    assert {"dim_braze_customers", SNAPSHOT, "regulars"} <= build_changed("ci")
    for name in ("dim_braze_customers", SNAPSHOT):
        deferred, original = (w.rows(f"select * from {schema}.{name}") for schema in ("ci_braze", MARTS))
        assert sorted(map(repr, deferred)) == sorted(map(repr, original)) != []

    # With the source emptied, the earlier days can only come from the clone.
    w.export.empty()
    w.dbt("clone", *state, env=DEVELOPMENT)
    w.build(story.advance(16), env=DEVELOPMENT)
    story.check("a build that goes on from a clone", schema="dev_braze")
    assert production(w) == before


def test_a_changed_feature_is_selected_by_state_and_refused_by_our_models_alone(w):
    story = Story(w, MARTS)
    configure(w, vars={"braze_features": [FEATURE]})
    w.build(story.advance(12))
    state, total = keep_state(w), f"select sum(starts) as starts from {MARTS}.{SNAPSHOT}"
    weekly = w.rows(total)

    configure(w, vars={"braze_features": [FEATURE | {"window_days": 1}]})
    changed = w.build(story.now, "-s", "state:modified+", "--defer", *state, env=DEVELOPMENT).having("success")
    assert SNAPSHOT in changed and not {"own", "stg_braze_event_store", "fct_braze_events"} & changed
    daily = w.rows(total.replace(MARTS, "dev_braze"))
    assert 0 < daily[0]["starts"] < weekly[0]["starts"]

    refused = w.build(story.now, expect_ok=False)
    assert "-s package:braze_currents" in refused.output
    assert refused.statuses["own"] == "success"
    assert w.rows(total) == weekly

    w.build(story.now, "--full-refresh", "-s", "package:braze_currents")
    assert w.rows(total) == daily


def test_an_edited_model_or_macro_leaves_no_old_definition_in_silence(w):
    package = copy_package(w)
    w.export.write(events.purchase("ann", "2025-03-01 10:00", 10), events.purchase("ann", "2025-03-03 10:00", 1))
    w.build("2025-03-03")
    revenue = f"select revenue_lifetime from {MARTS}.dim_braze_customers"
    by_day = f"select revenue_lifetime from {MARTS}.{SNAPSHOT} order by snapshot_date"

    (package / "macros/factor.sql").write_text("{% macro factor() %}2{% endmacro %}")
    edit(
        package / "models",
        "int_braze_events.sql",
        " as order_amount",
        " * {{ braze_currents.factor() }} as order_amount",
    )
    assert "closed days stay as they are" in w.build("2025-03-04").output
    assert w.rows(revenue) == [{"revenue_lifetime": 22}]
    assert [row["revenue_lifetime"] for row in w.rows(by_day)] == [10, 10, 22]

    edit(package / "macros", "factor.sql", "2", "3")
    assert "closed days stay as they are" in w.build("2025-03-04").output
    assert w.rows(revenue) == [{"revenue_lifetime": 33}]

    assert "closed days stay as they are" not in w.build("2025-03-04", "--full-refresh").output
    assert [row["revenue_lifetime"] for row in w.rows(by_day)] == [30, 30, 33]


@pytest.mark.slow
def test_a_retry_and_a_run_followed_by_tests_count_as_passed_builds(warehouse):
    w = in_host(warehouse, {}, HOST)
    story, database = Story(w, MARTS), ["--database", w.database]

    def deliver(ok=True):
        currents("publish", *database, ok=ok)
        currents("export", *database, "--to", w.folder / "exported", ok=ok)
        return len(list(w.folder.glob("exported/profiles/date=*")))

    # The hook fails until its table exists, as a model may fail for a passing reason.
    configure(w, models={"braze_currents": {"marts": {"snapshot": {"+pre-hook": "select * from main.gate"}}}})
    assert w.build(story.advance(4), expect_ok=False).having("error") == {SNAPSHOT}
    assert deliver(ok=False) == 0
    w.execute("create table main.gate as select 1 as one")
    w.dbt("retry", as_of=story.now)
    story.check("after a retry")
    assert deliver() == 4

    w.dbt("run", as_of=story.advance(6))
    assert deliver(ok=False) == 4
    w.dbt("test", as_of=story.now)
    story.check("after dbt run and dbt test")
    assert deliver() == 6


def test_empty_full_refresh_and_a_forced_materialization_lose_no_event(w):
    story = Story(w, MARTS)
    w.build(story.day(8), "--empty")
    story.advance(8)
    story.finish("after --empty in a fresh schema")
    w.export.empty()

    w.build(story.now, "--empty")
    story.check("after --empty")
    w.build(story.now, "--full-refresh")
    story.check("after --full-refresh")

    for materialized in ("table", "view"):
        configure(w, models={"+materialized": materialized})
        assert "+materialized" in w.build(story.now, expect_ok=False).output
    configure(w, models={})
    story.advance(10)
    story.finish("after a top-level +materialized")


def test_hooks_comments_grants_show_and_docs(w):
    is_postgres = hasattr(w, "server")
    setting = "work_mem" if is_postgres else "preserve_insertion_order"
    (w.project / "models/engine.sql").write_text(
        f"{{{{ config(materialized='table') }}}} select current_setting('{setting}') as value"
    )
    note = "insert into main.hooks values ('{{ this.name }}', '%s')"
    marts = {
        "+persist_docs": {"relation": True, "columns": True},
        "+pre-hook": note % "pre",
        "+post-hook": note % "post",
    }
    if is_postgres:
        with w.connect_as("postgres", w.name) as connection:
            connection.execute(f"create role {w.name}_reader")
        marts["+grants"] = {"select": [f"{w.name}_reader"]}
    configure(w, models={"braze_currents": {"marts": marts}})
    w.execute("create schema if not exists main; create table main.hooks (model text, kind text)")

    w.build(None, "-s", "engine")
    assert w.rows("select * from engine") == w.rows(f"select current_setting('{setting}') as value")
    assert not w.rows("select * from information_schema.schemata where schema_name like '%braze%'")

    story = Story(w, MARTS)
    w.build(story.advance(5))
    w.build(story.advance(6))
    shown = w.dbt("show", "-s", SNAPSHOT, "--output", "json", as_of=story.now).output
    assert '"revenue_30d"' in shown
    w.dbt("docs", "generate", as_of=story.now)
    story.check("after dbt show and dbt docs")

    catalog = json.loads((w.target / "catalog.json").read_text())["nodes"]
    for name in (SNAPSHOT, "dim_braze_customers", "dim_braze_visits", "fct_braze_events"):
        kinds = w.rows("select kind from main.hooks where model = ? order by 1", name)
        assert [row["kind"] for row in kinds] == ["post", "post", "pre", "pre"], name
        node = catalog[f"model.braze_currents.{name}"]
        assert node["metadata"]["comment"] and any(column["comment"] for column in node["columns"].values()), name
        if is_postgres:
            assert w.rows("select has_table_privilege(?, ?, 'select') as can", f"{w.name}_reader", f"{MARTS}.{name}")[
                0
            ]["can"]


@pytest.mark.slow
def test_on_an_engine_that_we_do_not_support_the_host_still_builds_its_own_models(warehouse):
    w = in_host(warehouse, {}, HOST)
    edit(w.project, "profiles.yml", "type: duckdb", "type: other")
    with w.start("build", env={"PYTHONPATH": other_adapter(w.folder / "adapter")}) as process:
        output, _ = process.communicate()
    assert process.returncode == 1 and "not on other" in output, output
    assert w.rows("select * from own") == [{"one": 1}]
    assert not w.rows("select * from information_schema.tables where table_name like '%event_store%'")

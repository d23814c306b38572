"""The project as a dbt package, in a host outside the checkout."""

import re
from pathlib import Path

import dbt.include
import duckdb
import pytest
from support.events import purchase, start
from support.export import Export
from support.hosts import Machine
from support.warehouse import PROJECT

HOST = {
    "dbt_project.yml": "{name: shop, profile: shop, vars: {braze_exchange_rates: ref('braze_exchange_rates')}}",
    "profiles.yml": "shop: {target: dev, outputs: {dev: {type: duckdb, path: shop.duckdb, threads: 4}}}",
    "seeds/tiers.csv": "external_id,tier\nann,gold\n",
    "seeds/braze_erasure_requests.csv": "external_user_id\n007\n",
    "models/own.sql": "select 1 as one",
    "models/visits.sql": "{{ braze_currents.blocks(event='viewed', by_day=true) }}",
    "models/braze_exchange_rates.sql": "select 'EUR' as currency, date '2025-01-01' as rate_date, 1.5 as rate",
    "models/dim_customers.sql": """
        select external_user_id, tier, revenue_lifetime
        from {{ ref('dim_braze_customers') }} left join {{ ref('tiers') }} on external_id = external_user_id
    """,
}
# A host that names every schema itself, and keeps its profile elsewhere.
OWN_SCHEMAS = {
    "macros/names.sql": "{% macro generate_schema_name(name, node) %}{{ name or target.schema }}{% endmacro %}",
    "profiles.yml": "other: {}",
    "settings/profiles.yml": HOST["profiles.yml"],
}


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def make_host(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    Export(folder / "currents").write(
        purchase("u1", "2025-03-01 10:00", 10, "EUR", external_user_id="ann"),
        start("u2", "2025-03-01 10:00", "s1", external_user_id="007"),
    )
    return folder


def rows(database, sql):
    with duckdb.connect(database, read_only=True) as connection:
        return connection.sql(sql).fetchall()


def check_build(machine, host, marts, **env):
    machine.run("dbt build", host, CURRENTS_PATH="currents", CURRENTS_AS_OF="2025-03-03", **env)
    database = host / "shop.duckdb"
    assert rows(database, "from dim_customers") == [("ann", "gold", 15)]
    tables = rows(database, "select table_schema, table_name from information_schema.tables")
    own = {"own", "visits", "tiers", "dim_customers", "braze_exchange_rates", "braze_erasure_requests"}
    assert {name for schema, name in tables if schema == "main"} == own
    assert {schema for schema, _ in tables} == {"main", marts, f"{marts}_internal"}
    assert not [name for _, name in tables if name.startswith("users_")]

    machine.run("currents export --to out && currents publish --include dim_customers", host, **env)
    assert rows(database, f"select external_user_id from '{host}/out/conversions/*/*.parquet'") == [("ann",)]
    published = rows(host / "shop_published.duckdb", "select schema_name, table_name from duckdb_tables()")
    assert (marts, "fct_braze_events") in published
    assert {name for schema, name in published if schema != marts} == {"dim_customers", "visits", "braze_publication"}


@pytest.mark.slow
def test_from_a_local_path_and_a_wheel(machine, tmp_path):
    host = make_host(tmp_path / "shop", HOST | {"packages.yml": f"packages: [{{local: {machine.repository}}}]"})
    machine.run("dbt deps", host)

    assert "No source is set" in machine.run("dbt build", host, ok=False)
    assert rows(host / "shop.duckdb", "from own") == [(1,)]

    machine.run(f"python -m pip wheel -w dist {machine.repository} && python -m pip install dist/*.whl", host)
    check_build(machine, host, "main_braze")


def test_from_a_git_url(machine, tmp_path):
    commit = "git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm Release"
    machine.run(f"git init -qb release && git add . && {commit}", machine.repository)
    url = machine.repository.as_uri()
    packages = {"packages.yml": f"packages: [{{git: '{url}', revision: release}}]"}
    host = make_host(tmp_path / "shop", HOST | OWN_SCHEMAS | packages)
    machine.run(f"python -m pip install git+{url} && dbt deps", host, DBT_PROFILES_DIR="settings")
    check_build(machine, host, "braze", DBT_PROFILES_DIR="settings")


@pytest.mark.slow
def test_raw_tables_need_none_of_our_python(machine, tmp_path):
    host = make_host(tmp_path / "shop", HOST | {"packages.yml": f"packages: [{{local: {machine.repository}}}]"})
    (host / "seeds/users_behaviors_purchase.csv").write_text(
        "id,user_id,external_user_id,time,price,currency,loaded_at\np1,u1,ann,1740823200,10,EUR,2025-03-01 10:00:00\n"
    )
    (host / "seeds/braze_erasure_requests.csv").unlink()
    machine.run("python -c 'import braze_currents'", host, ok=False)
    machine.run("dbt deps && dbt seed --select users_behaviors_purchase", host)
    machine.run(
        "dbt build --vars '{currents_schema: main}' --exclude users_behaviors_purchase",
        host,
        CURRENTS_AS_OF="2025-03-03",
    )
    assert rows(host / "shop.duckdb", "from dim_customers") == [("ann", "gold", 15)]


def test_no_macro_replaces_one_of_dbts_by_accident():
    """dbt's own macros would call ours in its place."""
    theirs = {name for folder in dbt.include.__path__ for name in macro_names(Path(folder))}
    assert macro_names(PROJECT / "macros") & theirs == {"get_create_view_as_sql"}


def macro_names(folder: Path) -> set[str]:
    return {name for path in folder.rglob("*.sql") for name in re.findall(r"macro +(\w+)\(", path.read_text())}

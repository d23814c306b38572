"""BigQuery's real adapter against an emulator, and each statement that it sent through Google's analyser."""

import json
import subprocess

import pytest
from support.emulators import command, emulate
from support.remote import BigQueryWarehouse
from support.twins import FEATURES, MODELS, SETTINGS, Twins

pytestmark = pytest.mark.warehouse


@pytest.fixture(scope="module")
def twins(tmp_path_factory, parse_cache, shared_warehouse):
    # The emulator cannot parse the WITH expression that lists, sets and maps need, so those are only analysed.
    folder, settings = tmp_path_factory.mktemp("bigquery"), SETTINGS | {"braze_features": FEATURES}
    with emulate("bigquery", folder) as port:
        twins = Twins(shared_warehouse(), BigQueryWarehouse(folder, parse_cache, port, "test", settings, MODELS))
        twins.first_build()
        twins.erase()
        twins.restate()
        yield twins


def test_every_mart_equals_duckdbs(twins):
    twins.assert_same()


def test_the_commands_write_what_they_do_on_duckdb(twins):
    twins.assert_same_commands()


def test_googles_analyser_accepts_every_statement(twins):
    bigquery, model = twins.other, "int_braze_declared_days"
    bigquery.dbt("compile", "--select", model, vars=SETTINGS)
    statements = bigquery.declare_tables()
    with statements.open("a") as file:
        print(json.dumps(next(bigquery.target.glob(f"compiled/**/{model}.sql")).read_text()), file=file)
        print(json.dumps("select date '2025-01-01' < timestamp '2025-01-02'"), file=file)
    found = subprocess.run(command("bigquery", "analyse_bigquery.py", statements), capture_output=True, text=True)
    assert found.stdout.endswith(" statements, 1 refused\n") and "DATE, TIMESTAMP" in found.stdout, found.stdout

    # The emulator checked each contract against DuckDB's types.
    types = json.loads(statements.with_name("types.json").read_text())
    names = {"bigint": "int64", "integer": "int64", "float64": "double", "boolean": "bool"}
    nodes = json.loads((bigquery.target / "manifest.json").read_text())["nodes"].values()
    marts = [node for node in nodes if node.get("contract", {}).get("enforced")]
    assert len(marts) > 30
    assert not [
        (mart["name"], name)
        for mart in marts
        for name, column in mart["columns"].items()
        if types[f"test_braze__{mart['name']}"][name]
        != f"TYPE_{names.get(column['data_type'], column['data_type']).upper()}"
    ]

"""A bad declaration stops the build before any event is stored, naming the entry and the fix."""

import json
import shutil
import subprocess
import sys

import pytest
from support.cookbook import in_host, recipe_models, recipe_vars
from support.events import custom

GOOD = {"name": "spend", "event": "checkout", "aggregate": "sum", "property": "amount"}
COUNT = {"name": "spend", "event": "checkout", "aggregate": "count"}
OPENS = {"event": "users.messages.email.Open", "aggregate": "last"}
BLOCK = {"event": "checkout", "by_day": True}
WINDOW = {"event": "checkout", "anchor": "first"}


def feature(entry, **settings):
    return {"braze_features": [entry], **settings}


def field(**entry):
    return {"braze_fields": {"amount": entry}}


CASES = [
    ({"braze_features": GOOD}, "braze_features: write it as a list"),
    (feature("spend"), "entry 1: write it as a mapping"),
    (feature(GOOD | {"window": 7}), "'spend': unknown key 'window'. Use: name,"),
    (feature(GOOD | {"name": "revenue_30d"}), "'revenue_30d': another column already has this name"),
    (feature(GOOD | {"name": "updated_at"}), "'updated_at': another column already has this name"),
    (feature(GOOD | {"name": "row_id"}), "'row_id': another column already has this name"),
    ({"braze_features": [GOOD, GOOD]}, "'spend': another column already has this name"),
    (feature(GOOD | {"name": "My spend"}), "'My spend': give it a name of up to 63"),
    (feature(GOOD | {"aggregate": "median"}), "'spend': aggregate must be one of: count,"),
    (feature(GOOD | {"type": "boolean"}), "'spend': sum does not fit a boolean value"),
    (feature(GOOD | {"window_days": 0}), "window_days must be a whole number from 1"),
    (feature(GOOD | {"window_days": True}), "window_days must be a whole number from 1"),
    (feature(GOOD | {"limit": 5}), "limit goes with list, set or map"),
    (feature(GOOD | {"event": []}), "event must be a custom event's name"),
    (feature(GOOD | {"event": "users.behaviors.purchase"}), "as users.behaviors.Purchase"),
    (feature(GOOD | {"where": {"level": {"over": 3}}}), "test of 'level': unknown key 'over'"),
    (feature(GOOD | {"where": {"level": [1, "a"]}}), "Only is and not take a list, of one kind"),
    (feature(GOOD | {"field": "amount"}), "give only one of: property, field"),
    (feature(COUNT | {"aggregate": "sum"}), "give one of: property,"),
    (feature(COUNT | {"aggregate": "map"}), "key goes with map"),
    (feature(COUNT | {"field": "amount"}), "braze_fields has no field 'amount'"),
    (feature(GOOD | OPENS | {"property": "email_address"}), "'email_address' is not one of Braze's fields that marts"),
    (feature(COUNT | OPENS | {"where": {"user_agent": "x"}, "column": "esp"}), "'user_agent' is not one of Braze's"),
    (field(column="gender"), "'gender' is not one of Braze's"),
    (field(column="device_id"), "'device_id' is not one of Braze's"),
    (field(column="custom_attributes"), "'custom_attributes' is not one of Braze's"),
    (field(property="amount", type="money"), "braze_fields 'amount': type must be one of"),
    (field(property="amount", rule="paid"), "braze_rules has no rule 'paid'"),
    (field(property="amount", check={"above": 0}), "a string cannot be compared with a number"),
    (field(zip=["items"]), "zip must list two"),
    (field(sql="no_such_column + 1"), "no_such_column"),
    ({"braze_fields": {"a": {"sql": "{b}"}, "b": {"sql": "{a}"}}}, "it depends on itself"),
    ({"block": {"event": "checkout"}}, "block model 'mine': give one of: by_day,"),
    ({"block": BLOCK | {"gap": 5}}, "block model 'mine': unknown key 'gap'"),
    ({"block": BLOCK | {"aggregates": [COUNT | {"name": "ended_at"}]}}, "'ended_at': another column"),
    ({"block": BLOCK | {"aggregates": [COUNT | {"window_days": 7}]}}, "unknown key 'window_days'"),
    ({"block": BLOCK | {"aggregates": [COUNT | {"event": "signin"}]}}, "the block does not read 'signin'"),
    ({"window": {"event": "checkout"}}, "window model 'mine': anchor must be 'first' or 'every'"),
    ({"window": WINDOW | {"aggregates": [COUNT | {"days_before": 1, "days_after": 1}]}}, "give only one of: days_"),
    ({"window": WINDOW | {"aggregates": [COUNT | {"hours_after": -1}]}}, "hours_after must be a whole number"),
    (
        {"window": WINDOW | {"aggregates": [COUNT | {"days_after": 1}, COUNT | {"name": "spend_is_complete"}]}},
        "'spend_is_complete': another column",
    ),
    (feature(GOOD | OPENS | {"property": "email_address"}, include_pii=True), None),
    (feature(GOOD, block=BLOCK, window=WINDOW), None),
]
CHECK = """
{% macro check() %}
    {% for kind in ['block', 'window'] if var(kind, none) %}
        {% do braze_currents.compile_table(braze_currents.new_plan(), kind, 'mine', var(kind)) %}
    {% endfor %}
    {% do braze_currents.check_declarations() %}
{% endmacro %}

{% macro definitions() %}{{ print(tojson(braze_currents.declared_definitions())) }}{% endmacro %}
"""
# One process and one parse serve every case.
RUNNER = """
import json, sys
from dbt.cli.main import dbtRunner
manifest, messages = dbtRunner().invoke(["parse", "--quiet"]).result, []
for settings in json.load(sys.stdin):
    events = []
    dbtRunner(manifest, [events.append]).invoke(["run-operation", "check", "--quiet", "--vars", json.dumps(settings)])
    messages.append("".join(event.info.msg for event in events if event.info.level == "error") or None)
print(json.dumps(messages))
"""


@pytest.fixture(scope="module")
def host(shared_warehouse):
    warehouse = in_host(shared_warehouse(), {}, {"macros/check.sql": CHECK})
    warehouse.dbt("seed", "--select", "braze_event_types")
    return warehouse


@pytest.fixture(scope="module")
def messages(host):
    warehouse = host
    settings = json.dumps([settings for settings, _ in CASES])
    options = {"cwd": warehouse.folder, "env": warehouse.environment(), "text": True}
    return json.loads(
        subprocess.check_output([sys.executable, "-c", RUNNER], input=settings, **options).splitlines()[-1]
    )


@pytest.mark.parametrize("number", range(len(CASES)))
def test_the_message_names_the_entry_and_the_fix(messages, number):
    expected = CASES[number][1]
    assert expected in messages[number] if expected else messages[number] is None


def test_bad_declarations_stop_our_models_alone_and_store_nothing(warehouse):
    files = {
        "models/own.sql": "select 1 as one",
        "models/mine.sql": "{{ braze_currents.blocks(event='checkout', by_day=true) }}",
    }
    in_host(warehouse, field(sql="no_such_column + 1"), files).export.write(custom("ann", "2025-03-01 10:00"))
    result = warehouse.build("2025-03-02", expect_ok=False)
    assert "braze_fields 'amount'" in result.output and "no_such_column" in result.output
    assert result.having("error") == {"stg_braze_runs"}
    assert result.statuses["own"] == "success" and result.statuses["stg_braze_event_store"] == "skipped"


def test_definitions_hash_as_existing_warehouses_hold_them(host):
    settings = {
        "braze_features": [
            COUNT | {"field": "amount", "description": "Ignored"},
            {"name": "plan", "attribute": "plan"},
        ],
        "braze_fields": {"amount": {"property": "total", "type": "number", "rule": "paid"}},
        "braze_rules": {"paid": {"status": ["paid", "settled"]}},
    }
    output = host.dbt("run-operation", "definitions", "--quiet", vars=settings).output
    assert json.loads(output) == {
        "spend": "ebc6b2a8496f99408e9f55ce3f39aaec",
        "plan": "04669b8595fb2e83a3db9c678c781054",
    }


def test_state_modified_selects_what_a_declaration_changes(warehouse):
    def modified(settings):
        arguments = ["--select", "state:modified+", "--state", before, "--resource-type", "model", "--output", "name"]
        return set(in_host(warehouse, settings, {}).dbt("ls", "--quiet", *arguments).output.split())

    settings = recipe_vars()
    in_host(warehouse, settings, recipe_models()).dbt("parse")
    before = shutil.copytree(warehouse.target, warehouse.folder / "before")

    settings["braze_features"] = [entry | {"description": "New"} for entry in reversed(settings["braze_features"])]
    assert not modified(settings) & {"int_braze_declared_days", "snapshot_braze_customers", "games"}

    settings["braze_rules"]["real_game"] = {"game": {"exists": True}}
    selected = modified(settings)
    assert selected >= {"int_braze_declared_days", "snapshot_braze_customers", "games", "boosts"}
    assert not selected & {"shopping_days", "dim_braze_visits", "stg_braze_event_store"}

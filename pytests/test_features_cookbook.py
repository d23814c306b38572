"""Every recipe of docs/features.md, built in a host project, and what happens when declarations change."""

import json
from datetime import date
from decimal import Decimal

import pytest
from support.cookbook import in_host, recipe_models, recipe_vars
from support.events import custom, delete, end, message, moment, orphan, purchase, seconds, start, update
from support.postgres import PostgresWarehouse

ODD = 'it\'s a "café".{0} ~/\\ %s --'
EXTRA_FIELDS = {
    "strict": {"sql": "cast({txn_amount} as double)", "type": "number", "check": "{strict} < 20"},
    "bounded": {"property": "txn_amount", "type": "number", "rule": "small"},
}
EXTRA_FEATURES = [
    {"name": "odd_values", "event": ODD, "where": {ODD: {"not": ODD + "!"}}, "aggregate": "set", "property": ODD},
    {"name": "odd_counts", "event": ODD, "aggregate": "map", "key": ODD},
    {"name": "order", "event": "checkout", "aggregate": "sum", "field": "strict"},
    {"name": "small_spend", "event": "checkout", "aggregate": "sum", "field": "bounded"},
    {"name": "due_early", "event": "shipment", "where": {"due": {"below": date(2025, 3, 4)}}, "aggregate": "count"},
    {"name": "never_iso", "event": "shipment", "aggregate": "max", "property": "shipped", "type": "timestamp"},
    {"name": "left_at", "event": "shipment", "aggregate": "first", "property": "left", "type": "timestamp"},
    {"name": "least_note", "event": "shipment", "aggregate": "min", "property": "note", "type": "string"},
    {"name": "last_cheated", "event": "game_end", "aggregate": "last", "property": "cheated", "type": "boolean"},
    {"name": "listed_tags", "event": "shipment", "aggregate": "list", "field": "tags", "limit": 3},
    {"name": "lifetime", "event": "shipment", "aggregate": "set", "field": "basket", "window_days": 30},
]
SETTINGS = recipe_vars()
SETTINGS["braze_fields"] |= EXTRA_FIELDS
SETTINGS["braze_rules"]["small"] = {"bounded": {"below": 10}}
SETTINGS["braze_features"] += EXTRA_FEATURES

SHIPMENT = {
    "address": {"city": "Köln"},
    "packed": seconds("2025-03-02 08:00"),
    "shipped": str(seconds("2025-03-02 09:00") * 1000 + 250),
    "due": "2025-03-04T09:00:00+13:00",
    "left": "2025-03-02 08:00:00.5 -0330",
    "note": "a",
    "items": "tea, jam",
    "quantities": "2,1.5",
    "tags": [["b", "a"], ["c", None], "a"],
}
BAD_SHIPMENT = {
    "address": "none",
    "packed": seconds("2025-03-02 08:00") * 1000,
    "shipped": "soon",
    "due": "2025-02-30T09:00:00Z",
    "note": "B",
    "items": "tea,jam",
    "quantities": "7",
    "tags": "a",
}
EVENTS = [
    custom("ann", "2025-03-01 10:00", "checkout", {"source": "offer", "txn_amount": 100}),
    custom("anon", "2025-03-02 10:00", "checkout", {"source": "offer", "txn_amount": "9.99"}),
    custom("ann", "2025-03-02 11:00", "checkout", {"source": "home", "txn_amount": 20}),
    custom("ann", "2025-03-03 10:00", "checkout", {"source": "offer", "txn_amount": "abc"}),
    custom("ann", "2025-03-03 11:00", "checkout", {"source": "offer"}),
    custom("ann", "2025-03-03 12:00", "checkout", '{"cut": '),
    custom("ann", "2025-03-01 12:00", "game_start", {"game": "puzzle"}),
    custom("ann", "2025-03-01 12:10", "game_end", {"game": "puzzle", "score": 10, "level": 2}),
    custom("ann", "2025-03-01 12:20:01", "game_start", {"game": "racer"}),
    custom("ann", "2025-03-01 12:21", "game_start", {"game": "puzzle"}),
    custom("ann", "2025-03-01 12:22", "game_end", {"game": "puzzle", "score": -5, "level": 3}),
    custom("ann", "2025-03-01 12:23", "game_end", {"game": "puzzle", "score": 900, "level": 9, "cheated": True}),
    custom("ann", "2025-03-02 09:00", "signin", {"signin_method": "fb"}, platform="ios"),
    custom("ann", "2025-03-02 12:00", "shipment", SHIPMENT),
    custom("ann", "2025-03-02 13:00", "shipment", BAD_SHIPMENT),
    custom("ann", "2025-03-02 14:00", ODD, {ODD: ODD + "\x01\x02\x03"}),
    message("ann", "2025-03-02 15:00", "email.Open", campaign_name="Welcome"),
    message("ann", "2025-03-02 15:00", "email.Open", campaign_name="Sale"),
    message("ann", "2025-03-02 15:01", "email.Open", campaign_name="Welcome", machine_open="true"),
    purchase("ann", "2025-03-02 16:00", 19999.99),
    update("ann", "2025-03-01 08:00", custom_attributes='{"plan": "pro", "points": 5}'),
    update("ann", "2025-03-02 08:00", custom_attributes='{"points": "70"}'),
    update("anon", "2025-03-03 08:00", custom_attributes='{"plan": "free"}'),
    start("ann", "2025-03-04 10:00", "AB"),
    end("ann", "2025-03-04 10:05", "ab", 300),
    orphan("anon", "2025-03-04 09:00", "ann"),
    start("bob", "2025-03-01 10:00", "cd"),
]
EXPECTED = {
    "offer_spend_7d": Decimal("9.99"),
    "checkouts": 6,
    "avg_checkout": pytest.approx(43.33),
    "smallest_checkout": Decimal("9.99"),
    "largest_checkout": 100,
    "checkout_sources": 2,
    "first_source": "offer",
    "last_amount": 20,
    "has_big_checkout": True,
    "days_since_checkout": 5,
    "last_two_scores": "[-5,900]",
    "games_played": '["puzzle","racer"]',
    "games_played_3d": "[]",
    "score_by_game": '{"puzzle":900}',
    "plays_by_game": '{"puzzle":2,"racer":1}',
    "welcome_opens": 1,
    "top_price": Decimal("19999.99"),
    "plan": "pro",
    "loyalty_points": 70,
    "spend": Decimal("129.99"),
    "has_used_facebook": True,
    "last_city": "Köln",
    "last_packed_at": moment("2025-03-02 08:00"),
    "last_shipped_at": moment("2025-03-02 09:00:00.250"),
    "last_due_at": moment("2025-03-03 20:00"),
    "quantity_by_item": '{"jam":1.5,"tea":2}',
    "shipped_items": '[["tea",2],["jam",1.5]]',
    "all_tags": '["a","b","c"]',
    "tag_counts": '{"a":2,"b":1,"c":1}',
    "spend_with_tax": Decimal("155.988"),
    "ios_signins": 1,
    "offer_checkouts": 4,
    "avg_fair_score": 10,
    "best_fair_level": 3,
    "odd_values": json.dumps([ODD + "\x01\x02\x03"], ensure_ascii=False),
    "odd_counts": json.dumps({ODD + "\x01\x02\x03": 1}, ensure_ascii=False, separators=(",", ":")),
    "order": Decimal("9.99"),
    "small_spend": Decimal("9.99"),
    "due_early": 1,
    "never_iso": None,
    "left_at": moment("2025-03-02 11:30:00.500"),
    "least_note": "B",
    "last_cheated": True,
    "listed_tags": '["a","c","a"]',
    "lifetime": '[["jam",1.5],["tea",2]]',
}


OURS = ["--select", "+package:host", "+rpt_braze_skipped_values", "--exclude-resource-type", "unit_test"]


def build_recipes(warehouse, settings):
    in_host(warehouse, settings, recipe_models()).export.write(*EVENTS)
    warehouse.build("2025-03-09", *OURS)
    return warehouse


@pytest.fixture(scope="module")
def on_duckdb(shared_warehouse):
    """The tests only read it, except for the last."""
    return build_recipes(shared_warehouse(), SETTINGS)


@pytest.fixture(scope="module", params=["duckdb", pytest.param("postgres", marks=pytest.mark.postgres)])
def built(request):
    if request.param == "duckdb":
        return request.getfixturevalue("on_duckdb")
    # Postgres cannot catch an error in the user's SQL.
    fields = SETTINGS["braze_fields"] | {"strict": EXTRA_FIELDS["strict"] | {"sql": "{txn_amount}"}}
    return build_recipes(request.getfixturevalue("new_postgres")(), SETTINGS | {"braze_fields": fields})


def snapshot(warehouse, customer, day):
    sql = "select * from main_braze.snapshot_braze_customers where customer_id = ? and snapshot_date = ?"
    return warehouse.rows(sql, customer, day)[0]


def values(warehouse, sql):
    return [tuple(row.values()) for row in warehouse.rows(sql)]


def test_every_feature_recipe(built):
    row = snapshot(built, "ann", "2025-03-08")
    assert {feature["name"]: row[feature["name"]] for feature in SETTINGS["braze_features"]} == EXPECTED


def test_a_customer_without_the_events(built):
    row = snapshot(built, "bob", "2025-03-08")
    names = ("checkouts", "spend", "checkout_sources", "avg_checkout", "has_big_checkout", "all_tags", "tag_counts")
    assert [row[name] for name in names] == [0, 0, 0, None, False, "[]", "{}"]


def test_skipped_values_are_counted_with_their_reason(built):
    sql = "select used_by, field, reason, sum(event_count) from main_braze.rpt_braze_skipped_values group by 1, 2, 3"
    report = values(built, sql)
    assert set(report) >= {
        ("offer_spend_7d", "txn_amount", "not a number", 1),
        ("offer_spend_7d", "txn_amount", "missing", 1),
        ("spend", "amount", "invalid JSON", 1),
        ("last_city", "city", "missing", 1),
        ("last_packed_at", "packed_at", "not Unix seconds", 1),
        ("last_shipped_at", "shipped_at", "not Unix milliseconds", 1),
        ("last_due_at", "due_at", "not an ISO time", 1),
        ("quantity_by_item", "basket", "items and values do not pair up", 1),
        ("all_tags", "tags", "not a list", 1),
        ("avg_fair_score", "fair_score", "fails its check", 1),
        ("avg_fair_score", "fair_score", "fails the rule real_game", 1),
        ("best_fair_level", "fair_level", "fails the rule real_game", 1),
        ("order", "strict", "not a number" if isinstance(built, PostgresWarehouse) else "its SQL failed", 1),
        ("order", "strict", "fails its check", 2),
        ("shopping_days.spend", "amount", "not a number", 1),
        ("boosts.paid", "amount", "not a number", 1),
    }
    assert not {row[0] for row in report} & {"plan", "loyalty_points", "checkouts", "offer_checkouts", "odd_values"}


def test_every_block_recipe(built):
    days = "select customer_id, extract(day from block_date), event_count, spend from shopping_days order by 2"
    assert values(built, days) == [
        ("ann", 1, 1, 100),
        ("ann", 2, 2, Decimal("29.99")),
        ("ann", 3, 3, 0),
    ]
    games = values(built, "select block_key, event_count, scores from games order by 1")
    assert games == [("puzzle", 5, "[10]"), ("racer", 1, "[]")]
    sessions = values(built, "select customer_id, block_key, duration_seconds from app_sessions order by 1")
    assert sessions == [("ann", "ab", 300), ("bob", "cd", 0)]
    sittings = values(built, "select event_count, games, is_finished from play_sittings order by started_at")
    assert sittings == [(2, 1, True), (4, 2, False)]


def test_the_window_recipe_and_its_training_set(built):
    names = ("shopping_days", "games", "app_sessions", "play_sittings", "boosts", "boost_training_set")
    assert set(recipe_models()) == {f"models/{name}.sql" for name in names}
    # The games were Ann's, and nobody knew that the second boost was hers until two days later.
    columns = "user_id, paid, games_before, games_after, games_after_is_complete"
    assert values(built, f"select {columns} from boosts order by anchored_at") == [
        ("ann", 100, 0, 3, True),
        ("anon", Decimal("9.99"), 0, 0, True),
        ("ann", 0, 3, 0, True),
        ("ann", 0, 3, 0, True),
    ]
    training = values(built, "select revenue_lifetime, played_again from boost_training_set order by event_id")
    assert training == [(None, True), (None, False), (Decimal("19999.99"), False), (Decimal("19999.99"), False)]


def test_adding_restating_erasing_and_changing(on_duckdb):
    built = on_duckdb
    added = {"name": "signins", "event": "signin", "aggregate": "count"}
    settings = SETTINGS | {"braze_features": [added, *reversed(SETTINGS["braze_features"])]}
    before = snapshot(built, "ann", "2025-03-08")
    in_host(built, settings | {"audit_history": True}, {}).build("2025-03-10")
    assert snapshot(built, "ann", "2025-03-08") == before | {"signins": None}
    assert snapshot(built, "ann", "2025-03-09")["signins"] == 1

    built.export.write(delete("anon", "2025-03-10 05:00"))
    built.build("2025-03-11", *OURS, vars={"restate_from": "2025-03-08"})
    assert [snapshot(built, "ann", day)["signins"] for day in ("2025-03-08", "2025-03-10")] == [1, 1]
    assert [snapshot(built, "ann", day)["spend"] for day in ("2025-03-05", "2025-03-10")] == [120, 120]
    assert values(built, "select sum(spend) from shopping_days") == [(120,)]

    settings["braze_rules"] = settings["braze_rules"] | {"real_game": {"game": {"exists": True}}}
    refused = in_host(built, settings, {}).build("2025-03-11", *OURS, expect_ok=False)
    assert "feature avg_fair_score" in refused.output and "feature spend" not in refused.output
    built.build("2025-03-11", "--full-refresh", "--select", "package:braze_currents", "games")
    assert snapshot(built, "ann", "2025-03-01")["avg_fair_score"] == 455
    assert values(built, "select scores from games where block_key = 'puzzle'") == [("[10,900]",)]

    visits = "main_braze.dim_braze_visits"
    built.execute(f"insert into {visits} select * from {visits} where customer_id = 'bob'")
    built.execute(f"update {visits} set customer_id = 'anon' where customer_id = 'bob'")
    tests = {"dim_braze_visits_key", "dim_braze_visits_have_customers"}
    assert built.dbt("test", "--select", *tests, expect_ok=False).having("fail") == tests

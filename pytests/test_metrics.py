"""Metric marts against answers worked out by hand, MetricFlow against the marts, and the analyses."""

import csv
import json
import shutil
import subprocess
import sys
from datetime import date

import pytest
import yaml
from support.events import conversion, custom, delete, end, event, first_session, message, orphan, purchase, start
from support.warehouse import PROJECT, Warehouse


def customers():
    """3 March 2025 is a Monday. `web` is merged into `ann`, and `gone` is erased."""
    yield first_session("web", "2025-03-03 09:00", "w1")
    yield start("web", "2025-03-03 09:00", "w1")
    yield end("web", "2025-03-03 09:01", "w1", 60)
    yield start("ann", "2025-03-03 12:00", "a1", country="GB")
    yield end("ann", "2025-03-03 12:03", "a1", 180)
    yield start("ann", "2025-03-18 12:00", "a2")
    yield start("bob", "2025-03-04 12:00", "b1", country="FR")
    yield end("bob", "2025-03-20 12:00", "no start", 10)
    yield first_session("gone", "2025-03-04 12:00", "g1", country="FR")
    yield message("gone", "2025-03-04 13:00")
    yield delete("gone", "2025-03-05 12:00")
    yield purchase("bob", "2025-03-04 10:00", -5)
    yield purchase("ann", "2025-03-04 15:00", 20, app_id=None)
    yield purchase("ann", "2025-03-05 15:00", 5, "EUR")
    yield purchase("web", "2025-04-03 15:00", 7)
    yield orphan("web", "2025-04-04 12:00", into="ann")
    for at in ["2025-03-28 08:00", "2025-03-30 08:00", "2025-03-30 20:00"]:
        for _device in range(2):
            yield message("ann", at, "pushnotification.Send", dispatch_id=at)
    yield message("web", "2025-03-03 09:00", "inappmessage.Impression")


def campaigns():
    """Both have the 56/70 against 48/80 of Newcombe's 1998 paper, whose interval is 0.0524 to 0.3339."""
    mail, journey = {"campaign_id": "mail", "dispatch_id": "d1"}, {"canvas_id": "journey"}
    for n in range(150):
        user, is_control = f"u{n}", n >= 70
        yield event("users.canvas.Entry", user, "2025-03-10 08:00", in_control_group=is_control, **journey)
        if is_control:
            yield event("users.campaigns.EnrollInControl", user, "2025-03-10 08:00", campaign_id="mail")
        else:
            address = f"{user}@Common.example" if n < 50 else f"{user}@rare.example"
            yield message(user, "2025-03-10 08:00", campaign_name="Old name", email_address=address, **mail)
        if n < 56 or 70 <= n < 118:
            yield conversion(user, "2025-03-11 08:00", campaign_id="mail")
            yield conversion(user, "2025-03-11 08:00", "canvas", **journey)
            yield conversion(user, "2025-03-11 08:00", "canvas.experimentstep", **journey)
    yield conversion("u0", "2025-03-12 08:00", campaign_id="mail")
    yield conversion("u60", "2025-03-12 08:00", campaign_id="mail", conversion_behavior_index=1)
    yield conversion("u61", "2025-03-09 08:00", campaign_id="mail")
    yield message("u0", "2025-03-10 08:01", "email.Delivery", campaign_name="New name", **mail)
    for day in [10, 15, 20, 27]:
        yield message("u0", f"2025-03-{day} 09:00", "email.Open", **mail)
    yield message("u0", "2025-03-10 09:00", "email.Open", **mail | {"dispatch_id": "d2"})
    yield message("u1", "2025-03-10 09:00", "email.Open", machine_open="true", **mail)
    yield message("u0", "2025-03-10 09:01", "email.Click", **mail)
    yield message("u1", "2025-03-10 09:01", "email.Click", is_suspected_bot_click=True, **mail)
    yield message("u0", "2025-03-10 09:00", "inappmessage.Impression", campaign_id="popup")
    yield message("u2", "2025-03-18 09:00", "email.Bounce", **mail)
    yield message("u60", "2025-03-10 09:00", "email.MarkAsSpam", **mail)


def texts():
    """Four texts five days apart, each clicked. The second is followed by an order, which is sent twice."""
    for day in [5, 10, 15, 20]:
        source = {"campaign_id": "texts", "campaign_name": "Texts", "message_variation_id": "v"}
        name = {5: "First name", 10: "Last name"}.get(day)
        at = f"2025-03-{day:02} 08:00"
        yield message("u0", at, "sms.Send", dispatch_id=at, message_variation_name=name, **source)
        yield message("u0", f"2025-03-{day:02} 10:00", "sms.ShortLinkClick", **source)
    products = [{"product_id": "hat", "quantity": 2, "price": 15}, {"product_id": "pin", "quantity": "many"}, 7]
    order = {"order_id": "o1", "total_value": 30, "currency": "USD", "products": products}
    for at in ["2025-03-12 08:00", "2025-03-13 08:00"]:
        yield custom("u0", at, "ecommerce.order_placed", order)
    yield custom("u149", "2025-03-12 08:00", "ecommerce.order_placed", order | {"products": {"not": "a list"}})


def old_rcs():
    """Before Currents v10, an RCS send named its step and not its Canvas."""
    yield message("u1", "2025-03-10 08:00", "rcs.Send", canvas_step_id="rich", dispatch_id="d3")
    step = {"canvas_id": "welcome", "canvas_step_id": "rich", "canvas_step_name": "Rich text"}
    yield event("users.canvasstep.Progression", "u1", "2025-03-10 08:01", next_step_id="wait", **step)


@pytest.fixture(scope="module")
def w(tmp_path_factory, parse_cache):
    w = Warehouse(tmp_path_factory.mktemp("metrics"), parse_cache)
    w.export.write(*customers(), *campaigns(), *texts(), *old_rcs())
    w.export.write(event("users.behaviors.Uninstall", "bob", "2025-03-21 23:00", id="late"), hour="2025-03-23")
    w.build("2025-04-06")
    return w


def table(w, sql):
    return [tuple(row.values()) for row in w.rows(sql)]


def test_active_customers(w):
    days = {f"{day:%m-%d}": tuple(counts) for day, *counts in table(w, "from rpt_braze_active_customers")}
    assert len(days) == 34
    expected = {"03-03": (1, 1, 1), "03-04": (2, 3, 3), "03-09": (0, 3, 3), "03-10": (0, 2, 3), "03-11": (0, 0, 3)}
    expected |= {"03-18": (1, 1, 3), "03-20": (0, 1, 3), "04-02": (0, 0, 3), "04-03": (0, 0, 1)}
    assert {day: days[day] for day in expected} == expected
    by_country = "select country, dau, wau from rpt_braze_active_customers_by_country"
    assert table(w, f"{by_country} where activity_date = '2025-03-04' order by 1") == [
        ("FR", 1, 1),
        ("GB", 0, 1),
        (None, 1, 1),
    ]


def test_sessions_and_time_to_first_purchase(w):
    columns = "* exclude (first_session_at, first_purchase_at, app_group_id)"
    assert table(w, f"select {columns} from rpt_braze_customer_activity where sessions > 0 order by 1") == [
        ("ann", 3, 2, 2, 120, 120, True, 30, True),
        ("bob", 1, 1, 0, None, None, False, None, None),
    ]


def test_retention_has_every_week_and_keeps_older_customers_apart(w):
    cohort = "from rpt_braze_retention where cohort_week = '2025-03-03' and {} order by weeks_since"
    assert table(w, "select weeks_since, cohort_customers, retention, is_complete " + cohort.format("is_new")) == [
        (0, 2, 1, True),
        (1, 2, 0, True),
        (2, 2, 0.5, True),
        (3, 2, 0, True),
        (4, 2, 0, False),
    ]
    assert table(w, "select active_customers " + cohort.format("not is_new")) == [(1,), (0,), (0,), (0,), (0,)]


def test_message_frequency_counts_a_push_once(w):
    columns = "* exclude (first_message_at, last_message_at, app_group_id)"
    assert table(
        w, f"select {columns} from rpt_braze_message_frequency where customer_id not like 'u%' order by 2"
    ) == [
        ("ann", "inappmessage", 1, 0, 0, None, None),
        ("ann", "pushnotification", 3, 2, 3, 30, 12),
    ]


def test_campaign_counts(w):
    columns = "source_type, source_name, sends, deliveries, impressions, unique_opens, unique_clicks, conversions"
    assert table(w, f"select {columns} from rpt_braze_campaign_performance order by source_id") == [
        ("canvas", None, 0, 0, 0, 0, 0, 104),
        ("campaign", "New name", 70, 1, 0, 3, 1, 107),
        ("campaign", None, 0, 0, 1, 0, 0, 0),
        ("campaign", "Texts", 4, 0, 0, 0, 4, 0),
        ("canvas", None, 1, 0, 0, 0, 0, 0),
    ]


def test_lift_and_its_interval(w):
    columns = "treated_customers, control_customers, lift, lift_low, lift_high, relative_lift"
    journey, mail, popup, *_ = table(w, f"select {columns} from rpt_braze_campaign_performance order by source_id")
    assert journey == mail == pytest.approx((70, 80, 0.2, 0.0524, 0.3339, 1 / 3), abs=1e-4)
    assert popup == (1, 0, None, None, None, None)
    columns = "customers, lift, lift_low, lift_high, runner_up_lift"
    [treated] = table(w, f"select {columns} from rpt_braze_variations where source_id = 'mail' and not is_control")
    assert treated == pytest.approx((70, 0.2, 0.0524, 0.3339, None), abs=1e-4)


def test_campaigns_have_their_channels_and_first_and_last_send(w):
    columns = "source_id, app_group_id, channels, day(first_sent_at), day(last_sent_at)"
    assert table(
        w, f"select {columns} from dim_braze_campaigns where source_id in ('journey', 'texts') order by 1"
    ) == [
        ("journey", "group", None, None, None),
        ("texts", "group", "sms", 5, 20),
    ]


def test_clicks_with_no_dispatch_and_their_revenue_go_to_their_own_text(w):
    columns = "day(send_date), variation_name, messages, click_rate, attributed_revenue"
    assert table(w, f"select {columns} from rpt_braze_message_performance where channel = 'sms' order by 1") == [
        (day, "Last name", 1, 1, 30 if day == 10 else 0) for day in [5, 10, 15, 20]
    ]


def test_an_rcs_send_with_no_canvas_goes_under_its_steps(w):
    assert table(w, "select source_id, step_name from dim_braze_sends where channel = 'rcs'") == [
        ("welcome", "Rich text")
    ]
    assert table(w, "select step_id, step_name, reached, went_on from rpt_braze_canvas_steps order by 1") == [
        ("rich", "Rich text", 1, 1),
        ("wait", None, 1, 0),
    ]


def test_rare_domains_are_pooled_and_no_address_is_shown(w):
    columns = "recipient_domain, sends, delivered, bounces, spam_reports, bounce_rate"
    assert table(w, f"select {columns} from rpt_braze_deliverability where send_week = '2025-03-10' order by 1") == [
        ("(other)", 20, 0, 0, 1, 0),
        ("common.example", 50, 1, 1, 0, 0.02),
    ]
    assert not w.holders("@common.example", "rare.example", marts_only=True)


def test_odd_order_lines_break_nothing(w):
    columns = "customer_id, line_number, product_id, quantity, price"
    assert table(w, f"select {columns} from fct_braze_order_items where order_id = 'o1' order by 2") == [
        ("u0", 1, "hat", 2, 15),
        ("u0", 2, "pin", None, None),
        ("u0", 3, None, None, None),
    ]


@pytest.mark.slow
def test_each_key_test_and_link_test_can_fail(w, warehouse):
    shutil.copyfile(w.database, warehouse.database)
    folders = ["health", "metrics", "messages", "money"]
    files = [PROJECT / f"models/marts/{folder}/_{folder}.yml" for folder in folders]
    models = [model for file in files for model in yaml.safe_load(file.read_text())["models"] if "data_tests" in model]
    with warehouse.connect() as connection:
        for name in [model["name"] for model in models]:
            connection.execute(f"create table broken_{name} as from {name} limit 0")
        for model in models:
            name = model["name"]
            values = {"string": f"'{name}'", "date": "date '2025-01-01'"}
            row = ", ".join(values.get(column["data_type"], "null") for column in model["columns"])
            names = ", ".join(column["name"] for column in model["columns"])
            connection.execute(f"insert into broken_{name} ({names}) values ({row}), ({row})")
            connection.execute(f"create or replace view {name} as from broken_{name}")
    tests = [options["name"] for model in models for test in model["data_tests"] for options in test.values()]
    result = warehouse.dbt("test", "-s", *tests, as_of="2025-04-06", expect_ok=False)
    assert result.having("fail") == set(tests)


def metricflow(w, metrics, group_by):
    """Run `mf query`, without the check for a newer release that `mf` starts with."""
    # It looks for the manifest in the project's own target folder.
    for name in ["dbt_project.yml", "profiles.yml"]:
        shutil.copyfile(PROJECT / name, w.folder / name)
    environment = w.environment(env={"DBT_PROJECT_DIR": w.folder})
    run = [sys.executable, "-c", "from dbt_metricflow.cli.main import query; query()"]
    options = ["--metrics", metrics, "--group-by", group_by, "--csv", "answer.csv"]
    done = subprocess.run(run + options, cwd=w.folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    with (w.folder / "answer.csv").open() as file:
        rows = list(csv.DictReader(file))
    names = metrics.split(",")
    return {row[group_by][:10]: [float(row[name]) if row[name] else None for name in names] for row in rows}


def test_metricflow_agrees_with_the_marts(w):
    counts = "braze_active_customers,braze_wau,braze_mau,braze_sessions,braze_purchases,braze_sends"
    days = metricflow(
        w, f"{counts},braze_sessions_per_customer,braze_avg_session_seconds,braze_revenue", "metric_time__day"
    )
    for day, *expected in table(
        w,
        """select *,
            (select coalesce(sum(sessions), 0) from rpt_braze_session_ends where session_date = activity_date),
            (select coalesce(sum(purchases), 0) from rpt_braze_phantom_purchases where purchase_date = activity_date),
            (select count(*) from fct_braze_messages where action = 'send' and event_timestamp::date = activity_date)
        from rpt_braze_active_customers""",
    ):
        assert [value or 0 for value in days[str(day)][:6]] == expected, day
    assert days["2025-03-03"][6:8] == [2, 120]
    assert (days["2025-03-04"][8], days["2025-03-05"][8], days["2025-03-12"][8]) == (15, None, 60)


def test_metricflow_gives_campaigns_by_name(w):
    metrics = "braze_messages,braze_bounced,braze_click_rate,braze_conversions,braze_attributed_revenue"
    campaigns = metricflow(w, metrics, "braze_campaign__source_name")
    assert campaigns["New name"] == pytest.approx([70, 1, 1 / 70, 107, None])
    assert campaigns["Texts"] == [4, 0, 1, 0, 30]


def test_analyses(w):
    w.dbt("compile", "-s", "path:analyses")
    compiled = {path.stem: w.rows(path.read_text()) for path in w.target.glob("compiled/*/analyses/*.sql")}
    assert compiled.keys() == {path.stem for path in PROJECT.glob("analyses/*.sql")}
    assert all(compiled.values())

    [(events,)] = table(w, "select count(*) from fct_braze_events")
    slices = compiled["braze_daily_slice"]
    assert sum(day["read_by_create_date"] for day in slices) == events
    assert sum(day["read_by_event_date"] for day in slices) == events - 1
    assert [day["closed_date"] for day in slices if day["lost_by_event_date"]] == [date(2025, 3, 21)]
    assert [row["event_id"] for row in compiled["braze_rows_lost_by_event_date"]] == ["late"]

    # The merge of `web` comes after the snapshot's day, so the label is still its own.
    buyers = [row for row in compiled["braze_training_set"] if row["purchases_next_7d"]]
    assert [(row["snapshot_date"], row["customer_id"], row["purchases_lifetime"]) for row in buyers] == [
        (date(2025, 3, 29), "web", 0)
    ]


@pytest.mark.slow
@pytest.mark.parametrize("opts_in", [False, True])
def test_a_host_keeps_its_time_spine_and_overview(tmp_path, parse_cache, opts_in):
    host = tmp_path / "host"
    (host / "models").mkdir(parents=True)
    (host / "packages.yml").write_text(f"packages: [{{local: {PROJECT}}}]")
    (host / "dbt_packages").mkdir()
    (host / "dbt_packages/braze_currents").symlink_to(PROJECT)
    spine = {"name": "days", "time_spine": {"standard_granularity_column": "day"}}
    files = {
        "dbt_project.yml": {
            "name": "host",
            "profile": "host",
            "vars": {"braze_semantic_layer": True} if opts_in else {},
            "flags": {"warn_error_options": {"error": "all", "silence": ["MFConverterIssue"] if opts_in else []}},
        },
        "profiles.yml": {"host": {"target": "dev", "outputs": {"dev": {"type": "duckdb", "path": "host.duckdb"}}}},
        "models/days.yml": {"models": [spine | {"columns": [{"name": "day", "granularity": "day"}]}]},
    }
    for name, content in files.items():
        (host / name).write_text(yaml.safe_dump(content))
    (host / "models/days.sql").write_text("select current_date as day")
    w = Warehouse(tmp_path / "run", parse_cache, host)
    w.dbt("parse")
    semantic = json.loads((w.target / "semantic_manifest.json").read_text())
    assert [spine["node_relation"]["alias"] for spine in semantic["project_configuration"]["time_spines"]] == ["days"]
    assert bool(semantic["metrics"]) == opts_in
    assert "doc.braze_currents.__overview__" not in json.loads((w.target / "manifest.json").read_text())["docs"]

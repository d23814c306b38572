"""`currents simulate`, judged by what fastavro reads back from its files."""

import io
import json
import re
from collections import Counter, defaultdict
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import fastavro
import numpy as np
import pytest
from click.testing import CliRunner

from braze_currents.simulate import schemas
from braze_currents.simulate.command import simulate as command
from braze_currents.simulate.population import NEVER, Population
from braze_currents.simulate.run import simulate
from braze_currents.simulate.settings import DAY, Settings

START = date(2025, 1, 1)
SETTINGS = Settings(profiles=4000, days=10, start=START, seed=3)
LAYOUT = re.compile(
    r"dataexport\.prod-01\.S3\.integration\.[0-9a-f]{24}/event_type=(?P<type>[\w.]+)/date=(?P<hour>[\d-]{13})"
    r"/(?P<version>9|version=10)/prod-01/[^/+]+\+0\+\d{10}\.avro"
)


class Events:
    """An export's rows, each with the `hour`, `version` and `file` it came from."""

    def __init__(self, folder):
        self.by_type = defaultdict(list)
        for path in sorted(folder.rglob("*.avro")):
            place = LAYOUT.fullmatch(path.relative_to(folder).as_posix())
            hour = datetime.strptime(place["hour"], "%Y-%m-%d-%H").replace(tzinfo=UTC).timestamp()
            reader = fastavro.reader(io.BytesIO(path.read_bytes()))
            assert reader.writer_schema["name"] == f"dataexport.S3.inner.{place['type']}"
            source = {"hour": hour, "version": place["version"], "file": path}
            self.by_type[place["type"]] += [row | source for row in reader]
        self.all = [row for rows in self.by_type.values() for row in rows]

    def __getitem__(self, suffix):
        (rows,) = (rows for name, rows in self.by_type.items() if name.endswith(f".{suffix}"))
        return list({row["id"]: row for row in reversed(rows)}.values())


@pytest.fixture(scope="module")
def events(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    summary = simulate(folder, SETTINGS)
    events = Events(folder)
    assert summary.rows_by_type == {name: len(rows) for name, rows in events.by_type.items()}
    return events


def share(rows, holds):
    return sum(bool(holds(row)) for row in rows) / len(rows)


def test_a_seed_fixes_every_byte(tmp_path):
    def contents(name, seed):
        folder = tmp_path / name
        simulate(folder, Settings(profiles=100, days=2, start=START, seed=seed))
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.avro")}

    assert contents("a", 1) == contents("b", 1) != contents("c", 2)


def test_every_type_arrives_within_the_days_asked_for(events):
    assert set(events.by_type) == set(schemas.FIELDS)
    hours = {row["hour"] for row in events.all}
    assert (min(hours), max(hours)) == (SETTINGS.begins_at, SETTINGS.ends_at - 3600)


def test_files_keep_required_fields_required(events):
    with events["Purchase"][0]["file"].open("rb") as file:
        types = {field["name"]: field["type"] for field in fastavro.reader(file).writer_schema["fields"]}
    assert (types["time"], types["price"], types["app_id"]) == ("int", "float", ["null", "string"])


def test_fields_come_and_go_with_the_layout(events):
    for name, field, version in (
        ("email.Click", "is_suspected_bot_click", "version=10"),
        ("inappmessage.Impression", "dispatch_id", "9"),
        ("rcs.Send", "canvas_id", "version=10"),
    ):
        assert {row["version"] for row in events[name] if field in row} == {version}
        assert {row["version"] for row in events[name]} == {"9", "version=10"}


def test_duplicates_repeat_the_event_sometimes_hours_later(events):
    deliveries = defaultdict(list)
    for row in events.by_type["users.behaviors.CustomEvent"]:
        deliveries[row["id"]].append(row)
    pairs = [rows for rows in deliveries.values() if len(rows) > 1]
    assert 0.002 < len(pairs) / len(deliveries) < 0.008
    assert all(a[key] == b[key] for a, b in pairs for key in ("user_id", "time", "properties"))
    assert 0 < share(pairs, lambda pair: pair[1]["hour"] > pair[0]["hour"]) < 1


def test_identity(events):
    merges = {row["user_id"]: row["orphaned_by_id"] for row in events["UserOrphan"]}
    assert len(merges) == 40
    assert merges.keys() & set(merges.values()), "no chain"
    gone_at = {row["user_id"]: row["time"] for row in events["UserOrphan"] + events["UserDeleteRequest"]}
    assert len(gone_at) == 42
    assert all(row["time"] < gone_at.get(row["user_id"], NEVER) for row in events["SessionStart"])

    known, owners = defaultdict(set), defaultdict(set)
    for row in events["Update"]:
        known[row["user_id"]].add(bool(row["external_user_id"]))
        if row["email_address"]:
            owners[row["email_address"]].add(row["user_id"])
    assert {False, True} in known.values()
    assert max(map(len, owners.values())) > 1
    assert len({row["app_group_id"] for row in events["Update"]}) == 2


def test_session_ends_are_late_or_lost(events):
    ends = {row["session_id"].lower(): row for row in events["SessionEnd"]}
    # Only early sessions have had the time for a late end.
    starts = [row for row in events["SessionStart"] if row["time"] < SETTINGS.begins_at + 4 * DAY]
    pairs = [(row, ends[row["session_id"].lower()]) for row in starts if row["session_id"].lower() in ends]
    assert 0.98 < len(pairs) / len(starts) < 0.995
    web = [row for row in starts if row["platform"] == "web"]
    assert share(web, lambda row: row["session_id"] in ends) < 0.97
    assert any(start["session_id"] != end["session_id"] for start, end in pairs)
    late = [(start, end) for start, end in pairs if end["hour"] - start["time"] > DAY]
    assert {end["platform"] for start, end in late if end["time"] - start["time"] > DAY} == {"ios"}
    assert {end["platform"] for _, end in late} == {"ios", "android", "web"}


def test_purchases(events):
    purchases = events["Purchase"]
    assert 0.15 < share(purchases, lambda row: row["app_id"] is None) < 0.35
    assert 0 < share(purchases, lambda row: row["price"] < 0) < 0.1
    assert max(Counter((row["user_id"], row["time"]) for row in purchases).values()) == 3
    assert {row["currency"] for row in purchases} == {"USD"}
    custom = defaultdict(list)
    for row in events["CustomEvent"]:
        custom[row["name"]].append(json.loads(row["properties"]))
    assert {type(checkout["txn_amount"]) for checkout in custom["checkout"]} == {str, float}
    orders = [custom[f"ecommerce.order_{kind}"] for kind in ("placed", "refunded", "cancelled")]
    placed, refunded, cancelled = ({order["order_id"]: order for order in kind} for kind in orders)
    assert refunded and cancelled and refunded.keys() | cancelled.keys() < placed.keys()
    assert 0 < 1 - len(placed) / len(orders[0]) < 0.05, "a few orders are sent twice"
    assert all(order == placed[order["order_id"]] for order in orders[0])
    assert {len(order["products"]) for order in placed.values()} == {1, 2, 3, 4}
    assert {order == placed[order_id] for order_id, order in refunded.items()} == {True, False}, "whole and part"
    for order in orders[0] + orders[1]:
        total = sum(line["price"] * line["quantity"] for line in order["products"])
        assert order["total_value"] in ("n/a", round(total, 2))


def test_messages_and_untidy_values(events):
    sent_at = {(row["user_id"], row["dispatch_id"]): row["time"] for row in events["pushnotification.Send"]}
    opens = events["pushnotification.Open"]
    assert 0 < share(opens, lambda row: row["time"] < sent_at[row["user_id"], row["dispatch_id"]]) < 0.2
    assert {row["machine_open"] for row in events["email.Open"]} == {None, "true"}
    assert any(row.get("is_suspected_bot_click") for row in events["email.Click"])
    assert any(row["user_id"] is None for row in events["InboundReceive"])
    custom = events["CustomEvent"]
    assert any(row["ad_id"] == "[REDACTED]" for row in custom)
    assert any(row["external_user_id"] == "" for row in custom)
    assert any("@" in (row["external_user_id"] or "") for row in custom)
    assert sum("/" not in row["timezone"] for row in custom) == 1
    assert 0 < share(custom, lambda row: abs(row["time"] - row["hour"]) > 50 * DAY) < 0.002


def test_events_that_are_not_what_they_seem(events):
    bots = [row for row in events["email.Click"] if row.get("suspected_bot_click_reason")]
    assert {row["is_suspected_bot_click"] for row in bots} == {None, True}
    assert {row["button_action_type"] for row in events["pushnotification.Open"]} == {None, "close"}
    assert not any("dispatch_id" in row for row in events["ShortLinkClick"])
    assert "Control" in {row["message_variation_name"] for row in events["featureflag.Impression"]}
    assert max(Counter(row["activity_id"] for row in events["liveactivity.Send"]).values()) == 4
    assert any(row["gender"] and row["device_id"] for row in events["banner.Impression"])
    assert len({row["canvas_step_id"] for row in events["rcs.Send"] if "canvas_id" not in row} - {None}) == 2

    def acts(name):
        return {(row["user_id"], row["canvas_id"], row["time"]) for row in events[name]}

    assert set() < acts("experimentstep.Conversion") < acts("canvas.Conversion")


def test_outcomes_follow_their_sends(events):
    def messages(name):
        return {(row["user_id"], row["dispatch_id"]) for row in events[f"email.{name}"]}

    assert messages("Bounce") | messages("SoftBounce") < messages("Send") - messages("Delivery")
    assert messages("Unsubscribe") | messages("MarkAsSpam") < messages("Open")


def test_texts_stop_when_someone_leaves_the_group(tmp_path):
    simulate(tmp_path, Settings(profiles=100, days=6, start=START, activity=30))
    events = Events(tmp_path)
    changes = events["subscriptiongroup.StateChange"]
    assert {row["channel"] for row in changes} == {"sms", "whats_app", "email"}
    last = {(row["user_id"], row["subscription_group_id"]): row for row in sorted(changes, key=lambda row: row["time"])}
    states = {
        change["subscription_status"]
        for row in events["sms.Send"] + events["rcs.Send"] + events["whatsapp.Send"]
        if (change := last.get((row["user_id"], row["subscription_group_id"]))) and change["time"] < row["time"] - DAY
    }
    assert states == {"Subscribed"}


def test_each_canvas_entry_takes_one_way_through_the_steps(events):
    entries = defaultdict(list)
    for row in events["Progression"]:
        entries[row["canvas_entry_id"]].append(row)
    ways = set()
    for rows in entries.values():
        steps = {row["canvas_step_id"]: row for row in rows}
        (row,) = (row for row in rows if row["is_canvas_entry"])
        way = [row["canvas_step_name"]]
        while row["next_step_id"] in steps:
            row = steps[row["next_step_id"]]
            way.append(row["canvas_step_name"])
        assert len(way) == len(rows)
        ways.add((*way, row["exit_reason"]))
    assert ways == {
        ("Offer test", "control_group"),
        ("Offer test", "First message", "completed"),
        ("First message", None),
        ("First message", "Wait a day", "performed_event"),
        ("First message", "Wait a day", "matched_audience"),
        ("First message", "Wait a day", "Reminder", "completed"),
    }
    held = {row["user_id"] for row in events["SplitEntry"] if row["in_control_group"]}
    assert held and not held & {row["user_id"] for row in events["pushnotification.Send"] if row["canvas_id"]}


def test_a_planted_lift_moves_only_the_first_variant(tmp_path):
    simulate(tmp_path, Settings(profiles=12_000, days=1, start=START, activity=0.01, planted_lift=1))
    events = Events(tmp_path)
    for entries, conversions, arm, names in (
        ("EnrollInControl email.Send", "campaigns.Conversion", "message_variation_name", "Control,Variant A,Variant B"),
        ("SplitEntry", "experimentstep.Conversion", "experiment_split_name", "Holdout,Path A,Path B"),
    ):
        entered, converted = (
            Counter(
                row[arm]
                for name in types.split()
                for row in events[name]
                if (row.get("campaign_name") or row.get("canvas_name") or "").startswith("Planted lift")
            )
            for types in (entries, conversions)
        )
        rates = [converted[name] / entered[name] for name in names.split(",")]
        assert rates == pytest.approx([0.2, 0.4, 0.2], abs=0.04)


def test_messages_lift_conversions(events):
    control = {(row["user_id"], row["campaign_id"]) for row in events["EnrollInControl"]}
    sends = events["email.Send"] + events["pushnotification.Send"] + events["sms.Send"] + events["whatsapp.Send"]
    treated = {(row["user_id"], row["campaign_id"]) for row in sends if row["campaign_id"]}
    converted = {(row["user_id"], row["campaign_id"]) for row in events["campaigns.Conversion"]}
    assert not control & treated
    assert len(converted - control - treated) == 1, "only the test event converts without entering"
    assert 1.05 < share(treated, converted.__contains__) / share(control, converted.__contains__) < 2


def test_the_last_day_has_as_many_active_profiles_after_a_long_history():
    def active(days):
        settings = Settings(profiles=30_000, days=days, start=START)
        people = Population(settings, np.random.default_rng(0))
        return np.sum(np.minimum(people.dormant_at, people.gone_at) >= settings.ends_at)

    assert active(360) == pytest.approx(active(36), rel=0.05)


def test_benchmark_options(tmp_path):
    arguments = (
        "--profiles 400 --days 4 --start 2025-01-01 --events-per-file 20 --whale-events 3001 --merge-wave 0.25 "
        "--late-end-days 2 --erasures-per-day 3 --currencies usd,EUR --activity 4"
    )
    result = CliRunner().invoke(command, [str(tmp_path), *arguments.split()])
    events = Events(tmp_path)
    assert result.output.startswith(f"Wrote {len(events.all):,} simulated events")
    assert max(Counter(row["file"] for row in events.all).values()) == 20
    assert 3001 <= max(Counter(row["user_id"] for row in events["CustomEvent"]).values()) < 3100

    def by_day(name):
        return Counter((row["hour"] - SETTINGS.begins_at) // DAY for row in events[name])

    assert 100 <= by_day("UserOrphan")[3] <= 104
    assert by_day("UserDeleteRequest") == {0: 3, 1: 3, 2: 3, 3: 3}
    assert by_day("SessionStart")[3] > 200
    assert share(events["SessionEnd"], lambda row: row["hour"] - row["time"] > DAY) > 0.05
    assert {row["currency"] for row in events["Purchase"]} == {"USD", "EUR"}


def test_the_smallest_export_ends_yesterday_and_has_a_delete_request(tmp_path):
    before = datetime.now(UTC).date()
    settings = Settings(profiles=10, days=1)
    assert settings.last_day + timedelta(1) in (before, datetime.now(UTC).date())
    assert simulate(tmp_path, settings).rows_by_type["users.UserDeleteRequest"] >= 1


@pytest.mark.parametrize(
    "arguments",
    [
        "--profiles 0",
        "--days 0",
        "--seed -1",
        "--start 01/02/2025",
        "--start 2037-12-31",
        "--activity nan",
        "--merge-wave 2",
        "--planted-lift 50",
        "--planted-lift nan",
        "--currencies dollars",
        "--events-per-file 0",
        "--late-end-days 30",
        "--erasures-per-day 1000",
    ],
)
def test_a_bad_argument_is_named_and_nothing_is_written(tmp_path, arguments):
    result = CliRunner().invoke(command, [str(tmp_path / "out"), *arguments.split()])
    assert result.exit_code == 2
    assert arguments.split()[0] in result.output
    assert not (tmp_path / "out").exists()


def test_a_folder_in_use_is_refused(tmp_path: Path):
    (tmp_path / "real.avro").touch()
    for target in (tmp_path, tmp_path / "real.avro"):
        result = CliRunner().invoke(command, [str(target)])
        assert result.exit_code == 2
        assert "not an empty folder" in result.output
    assert [path.name for path in tmp_path.iterdir()] == ["real.avro"]

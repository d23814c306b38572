"""Two days that cost more than a plain one: with a campaign sent to everyone, and with a window model."""

import shutil
from datetime import UTC, datetime, time, timedelta
from pathlib import Path

import fastavro
import yaml

from .rig import PROJECT, START, WORK, Warehouse, report, simulated

_DAYS = 33
_WINDOW = """{{ braze_currents.windows(event='checkout', anchor='every', aggregates=[
    {'name': 'games_before', 'event': 'game_start', 'aggregate': 'count', 'days_before': 7},
    {'name': 'games_after', 'event': 'game_start', 'aggregate': 'count', 'days_after': 3}]) }}"""


def special_days(seed: int) -> None:
    project = _host()
    warehouse = Warehouse(simulated(profiles=100_000, days=_DAYS + 3, seed=seed), project)
    warehouse.deliver(_DAYS).build()
    report("A plain day", warehouse.deliver(_DAYS + 1).build())

    rows = _send_to_everyone(warehouse.deliver(_DAYS + 2))
    report(f"A day with a campaign to everyone, which adds {rows:,} rows", warehouse.build())

    (project / "models" / "checkouts.sql").write_text(_WINDOW)
    warehouse.build("--select", "checkouts")
    day = warehouse.deliver(_DAYS + 3).build()
    report(f"A day with a window model of {warehouse.row('select count(*) from checkouts')[0]:,} anchors", day)


def _host() -> Path:
    shutil.rmtree(host := WORK / "host", ignore_errors=True)
    for folder in ("models", "dbt_packages"):
        (host / folder).mkdir(parents=True)
    (host / "dbt_packages" / "braze_currents").symlink_to(PROJECT)
    profile = yaml.safe_load((PROJECT / "profiles.yml").read_text())["braze_currents"]
    (host / "profiles.yml").write_text(yaml.safe_dump({"host": profile}))
    (host / "packages.yml").write_text(yaml.safe_dump({"packages": [{"local": str(PROJECT)}]}))
    (host / "dbt_project.yml").write_text("{name: host, profile: host}")
    return host


def _send_to_everyone(warehouse: Warehouse) -> int:
    """Add an email's send, delivery and open for each customer, all in one hour of the last day delivered."""
    (customers,) = warehouse.row("select list(customer_id) from main_braze.dim_braze_customers")
    at = datetime.combine(START + timedelta(warehouse.days - 1), time(12), UTC)
    shared = {"time": int(at.timestamp()), "campaign_id": "everyone", "dispatch_id": "once"}
    types = dict.fromkeys(["id", "user_id", *shared], "string") | {"time": "long"}
    schema = {"type": "record", "name": "Email", "fields": [{"name": n, "type": t} for n, t in types.items()]}
    actions = ("Send", "Delivery", "Open")
    for action in actions:
        folder = warehouse.bucket / f"event_type=users.messages.email.{action}" / f"date={at:%Y-%m-%d-%H}"
        folder.mkdir(parents=True)
        with (folder / "everyone.avro").open("wb") as file:
            fastavro.writer(file, schema, (shared | {"id": f"{action}-{user}", "user_id": user} for user in customers))
    return len(actions) * len(customers)

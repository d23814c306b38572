"""Awkward inputs, each timed as a backfill and as one added day."""

import yaml

from .rig import PROJECT, Warehouse, report, simulated

SHAPES: dict[str, dict[str, float]] = {
    "small": {"profiles": 2_000, "days": 30},
    "plain": {"profiles": 30_000, "days": 36},
    "whale": {"profiles": 30_000, "days": 36, "whale_events": 1_000_000},
    "merge-wave": {"profiles": 30_000, "days": 36, "merge_wave": 0.1},
    "erasures": {"profiles": 30_000, "days": 36, "erasures_per_day": 100},
    "late-ends": {"profiles": 10_000, "days": 108, "late_end_days": 90},
    "tiny-files": {"profiles": 30_000, "days": 36, "events_per_file": 2},
    "tenfold": {"profiles": 1_000_000, "days": 91, "erasures_per_day": 0},
}


def shape(name: str, seed: int) -> None:
    _backfill_and_day(name, SHAPES[name], seed, None)


def features(seed: int) -> None:
    declared = yaml.safe_load((PROJECT / "benchmarks" / "twenty_features.yml").read_text())
    options: dict[str, float] = {"profiles": 100_000, "days": 36}
    _, without = _backfill_and_day("no declared features", options, seed, None)
    _, with_them = _backfill_and_day("twenty declared features", options, seed, declared)
    report("Twenty features add", *(f"{more / less - 1:.0%}" for more, less in zip(with_them, without, strict=True)))


def commands(seed: int) -> None:
    warehouse = _backfill_and_day("plain", SHAPES["plain"], seed, None)[0]
    (week,) = warehouse.row("select max(closed_date) - 6 from rpt_braze_days")
    report("`currents report`", warehouse.currents("report", "--to", warehouse.folder / "report.html"))
    (customer,) = warehouse.row("select min(customer_id) from snapshot_braze_customers where sessions_lifetime > 30")
    report("`currents subject --to`", warehouse.currents("subject", customer, "--to", warehouse.folder / "subject"))
    report("Restating a week", warehouse.build(settings={"restate_from": str(week)}))
    (exclusions := warehouse.folder / "exclusions.csv").write_text(f"kind,value\nuser_id,{customer}\n")
    report("Excluding a customer of long standing", warehouse.build(settings={"braze_exclusions": str(exclusions)}))


def _backfill_and_day(
    label: str, options: dict[str, float], seed: int, settings: dict[str, object] | None
) -> tuple[Warehouse, list[float]]:
    warehouse, days = Warehouse(simulated(**options, seed=seed)), int(options["days"])
    backfill = warehouse.deliver(days - 1).build(settings=settings)
    day = warehouse.deliver(days).build(settings=settings)
    files, rows = warehouse.row("select count(*), sum(row_count) from rpt_braze_files")
    report(f"{label}: {rows:,} rows in {files:,} files", f"backfill {backfill}", f"day {day}")
    return warehouse, [backfill.seconds, day.seconds]

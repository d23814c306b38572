"""The whole build on a local Spark, set up as docs/scaling.md advises. It needs the `spark` extra."""

import os
import re

from .rig import Warehouse, report, simulated

_INPUTS = [{"profiles": 2_000, "days": 30}, {"profiles": 100_000, "days": 20}]

_DEFAULTS = f"""
spark.driver.memory 3g
spark.driver.host 127.0.0.1
spark.sql.shuffle.partitions {os.cpu_count()}
spark.ui.enabled false
"""


def on_spark(seed: int) -> None:
    for options in _INPUTS:
        warehouse = Warehouse(simulated(**options, seed=seed))
        (warehouse.folder / "spark-defaults.conf").write_text(_DEFAULTS)
        for work, days in ("backfill", options["days"] - 1), ("day", options["days"]):
            cost = warehouse.deliver(days).build("--target", "spark")
            ((files, events),) = re.findall(r"Currents: (\d+) files .*?, (\d+) events", cost.output)
            report(f"Spark, {options['profiles']:,} profiles, {work}", f"{int(events):,} events in {files} files", cost)

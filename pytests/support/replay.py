"""Feed a history to a warehouse on any engine, and check its marts against the reference after every build."""

from datetime import datetime

from .compare import assert_same_marts
from .reference import Build, Exclusion, expected_marts
from .tables import put_table


class Replay:
    def __init__(self, warehouse, history, timezone="UTC", **settings):
        self.warehouse = warehouse
        self.history = history
        self.env = {"TZ": timezone}
        self.settings = settings
        self.builds = []
        put_table(warehouse, "braze_exchange_rates", history.rates)

    def build(self, as_of, *dbt_args, restate_from=None, exclusions=()):
        """`exclusions` is the whole table for this build. A file can be excluded once a build has listed it."""
        previous = self.builds[-1].as_of if self.builds else datetime.min
        self.warehouse.export.deliver(self.history.landed(previous, as_of))
        self.builds.append(Build(as_of, restate_from, tuple(exclusions)))
        rows = [(row.kind, self._value(row), row.app_group_id) for row in exclusions]
        put_table(self.warehouse, "braze_exclusions", rows)
        settings = self.settings | ({"restate_from": restate_from} if restate_from else {})
        self.warehouse.build(as_of, *dbt_args, vars=settings, env=self.env)
        marts = self.warehouse.marts()
        expected = expected_marts(self.history.deliveries, self.builds, self.history.rates)
        context = f"build {len(self.builds)} as of {as_of}, restating from {restate_from}, in {self.warehouse.folder}"
        assert_same_marts(marts, expected, context)
        return marts

    def _value(self, row: Exclusion) -> str:
        if row.kind != "file":
            return row.value
        sql = "select file_path from rpt_braze_files where event_type = ? and delivered_at = ?"
        path = self.warehouse.rows(sql, *row.value)[0]["file_path"]
        # An Avro file's folder, or the whole name of a raw table's hour.
        return path.rpartition("/")[0] or path

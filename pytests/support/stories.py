"""A random history that is delivered bit by bit, to builds that may be partial, killed or repeated."""

from datetime import datetime, timedelta

from . import events
from .compare import assert_same_marts
from .histories import History
from .kills import kill_build
from .reference import Build, expected_marts


class Story:
    def __init__(self, warehouse, schema="main", seed=7):
        self.warehouse, self.schema = warehouse, schema
        self.history = History(seed, builds=5, late_files=True)
        self.builds = []

    @property
    def now(self) -> datetime:
        return self.builds[-1].as_of

    def day(self, number: float) -> datetime:
        return self.history.start + timedelta(number)

    def advance(self, day: float, restate_from=None) -> datetime:
        """Land the files up to that day of the history, and expect one build to be recorded then."""
        self.warehouse.export.deliver(self.history.landed(self.now if self.builds else datetime.min, self.day(day)))
        self.builds.append(Build(self.day(day), restate_from))
        return self.now

    def erase(self, day: int) -> tuple[str, str]:
        """Add requests to delete three profiles, and return the external ids that must then be gone."""
        at = self.day(day)
        self.history.add_as_is(events.custom("user-3", at, external_user_id="to-be-erased"), at, at)
        for user in ("user-3", "chain-0", "dormant"):
            self.history.add_as_is(events.delete(user, at), at, at)
        return "to-be-erased", "ext-dormant"

    def kill(self, points, *dbt_args, vars=None) -> None:
        for point in points:
            kill_build(self.warehouse, point, self.now, *dbt_args, vars=vars)

    def finish(self, context: str, vars=None, currency="USD"):
        """Run a plain build, after which the marts must be right."""
        result = self.warehouse.build(self.now, vars=vars)
        self.check(context, currency)
        return result

    def check(self, context: str, currency="USD", schema=None) -> None:
        expected = expected_marts(self.history.deliveries, self.builds, currency=currency)
        assert_same_marts(self.warehouse.marts(schema or self.schema), expected, context)

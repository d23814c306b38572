"""The example host project with the real dbt-utils, run by the example workflow's own commands."""

import json
import os
import re
import shutil
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

import duckdb
import pytest
import yaml
from support.commands import currents
from support.hosts import Machine
from support.warehouse import PROJECT

WORKFLOW = PROJECT / "examples/workflows/warehouse.yml"
DAMAGE = {
    "one_row_per_customer_and_day": "insert into snapshot_braze_customers from snapshot_braze_customers limit 1",
    "session_windows_nest": "update snapshot_braze_customers set sessions_7d = sessions_30d + 1",
    "snapshot_is_recent": "update snapshot_braze_customers set snapshot_date = snapshot_date - 30",
    "one_row_per_purchase": "update main_braze_internal.stg_braze_event_store set event_id = 'same'",
    "durations_are_not_negative": "update main_braze_internal.int_braze_session_events set duration_seconds = -1",
    "incremental_totals_equal_rebuilt_ones": "update dim_braze_customers set sessions_lifetime = 0",
}


class Runner:
    """Runs the `run` steps of a job, with the workflow's variables filled in."""

    def __init__(self, folder):
        self.machine = Machine(folder)
        self.machine.env["DBT_UTILS_PATH"] = str(Path(os.environ["DBT_UTILS_PATH"]).resolve())
        self.workflow = yaml.safe_load(WORKFLOW.read_text())
        self.project = self.machine.repository / self.workflow["defaults"]["run"]["working-directory"]
        self.database, self.exported = folder / "live.duckdb", folder / "exported"
        self.values = {
            "vars.CURRENTS_PATH": folder / "currents",
            "vars.CURRENTS_DB": self.database,
            "vars.EXPORT_TO": self.exported,
            "github.event.number": 12,
        }
        currents("simulate", folder / "currents", "--profiles", 150, "--days", 6)

    def run_job(self, name):
        job = self.workflow["jobs"][name]
        for step in job["steps"]:
            if "run" in step:
                env = self.workflow["env"] | job["env"] | step.get("env", {})
                self.machine.run(step["run"], self.project, **{key: self._fill(value) for key, value in env.items()})

    def checks(self):
        results = json.loads((self.project / "target/run_results.json").read_text())["results"]
        statuses = {result["unique_id"].split(".")[2]: result["status"] for result in results}
        return {name: statuses[name] for name in DAMAGE}

    def _fill(self, value):
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: str(self.values.get(match[1], "")), value)


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    if not os.environ.get("DBT_UTILS_PATH"):
        pytest.skip("needs the real dbt-utils: set DBT_UTILS_PATH to a checkout, as the tests do not call the dbt hub")
    return Runner(tmp_path_factory.mktemp("example"))


def value(database, sql):
    with duckdb.connect(database, read_only=True) as connection:
        return connection.sql(sql).fetchall()[0][0]


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_the_workflow_passes_actionlint():
    result = subprocess.run(["actionlint", WORKFLOW], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.slow
def test_a_pull_request_builds_a_slice_in_its_own_schema(runner):
    first = datetime.now(UTC).date() - timedelta(3)
    runner.run_job("pull-request")
    database = runner.project / "pull_request.duckdb"
    schemas = value(database, "select list(distinct table_schema) from information_schema.tables")
    assert sorted(schemas) == ["pr_12", "pr_12_braze", "pr_12_braze_internal"]
    assert value(database, "select min(closed_date) from pr_12_braze.rpt_braze_days") >= first
    assert set(runner.checks().values()) == {"pass"}


@pytest.mark.slow
def test_the_daily_job_publishes_and_exports_and_each_check_can_fail(runner):
    # An earlier build, so that the job's is an incremental one.
    earlier = {"CURRENTS_AS_OF": datetime.now(UTC).date() - timedelta(3), "CURRENTS_DB": runner.database}
    source = runner.values["vars.CURRENTS_PATH"]
    runner.machine.run(
        "python -m pip install ../.. && ./deps.sh && dbt build", runner.project, CURRENTS_PATH=source, **earlier
    )
    runner.run_job("daily")
    assert set(runner.checks().values()) == {"pass"}
    published = runner.database.with_name("live_published.duckdb")
    assert value(published, "select max(purchases_per_session) from dim_customers") > 0
    days = value(published, "select count(*) from main_braze.rpt_braze_days")
    assert len(list(runner.exported.glob("profiles/date=*/*.parquet"))) == days >= 6

    with duckdb.connect(runner.database) as connection:
        connection.execute("use main_braze;" + ";".join(DAMAGE.values()))
    runner.machine.run("dbt test --select package:warehouse", runner.project, ok=False, CURRENTS_DB=runner.database)
    assert runner.checks() == dict.fromkeys(DAMAGE, "fail") | {"snapshot_is_recent": "warn"}

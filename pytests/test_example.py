"""The example host project with the real dbt-utils, run by the example workflow's own commands."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from support.commands import currents
from support.hosts import Machine
from support.warehouse import PROJECT

WORKFLOW = PROJECT / "examples/workflows/warehouse.yml"
SNAPSHOT = "analytics_braze.snapshot_braze_customers"
DAMAGE = {
    "one_row_per_customer_and_day": f"insert into {SNAPSHOT} select * from {SNAPSHOT} limit 1",
    "session_windows_nest": f"update {SNAPSHOT} set sessions_7d = sessions_30d + 1",
    "snapshot_is_recent": f"update {SNAPSHOT} set snapshot_date = snapshot_date - 30",
    "one_row_per_purchase": "update analytics_braze_internal.stg_braze_event_store set event_id = 'same'",
    "durations_are_not_negative": "update analytics_braze_internal.int_braze_session_events set duration_seconds = -1",
    "incremental_totals_equal_rebuilt_ones": "update analytics_braze.dim_braze_customers set sessions_lifetime = 0",
}


class Runner:
    """Runs the `run` steps of a job, with the workflow's variables filled in. Those of `gh` are left out."""

    def __init__(self, folder, postgres):
        self.machine = Machine(folder)
        self.machine.env["DBT_UTILS_PATH"] = str(Path(os.environ["DBT_UTILS_PATH"]).resolve())
        self.workflow = yaml.safe_load(WORKFLOW.read_text())
        self.project = self.machine.repository / self.workflow["defaults"]["run"]["working-directory"]
        self.values = {name: value for name, value in postgres.environment().items() if name.startswith("PG")}
        self.values |= {"CURRENTS_PATH": folder / "currents", "EXPORT_TO": folder / "exported", "number": 12}
        currents("simulate", folder / "currents", "--profiles", 150, "--days", 6)

    def run_job(self, name) -> str:
        steps = [step for step in self.workflow["jobs"][name]["steps"] if not step.get("run", "gh ").startswith("gh ")]
        return "".join(self.run(name, step["run"]) for step in steps)

    def run(self, job, script, ok=True) -> str:
        env = self.workflow["env"] | self.workflow["jobs"][job]["env"]
        return self.machine.run(script, self.project, ok, **{key: self._fill(value) for key, value in env.items()})

    def statuses(self):
        results = json.loads((self.project / "target/run_results.json").read_text())["results"]
        return {result["unique_id"].split(".")[2]: result["status"] for result in results}

    def _fill(self, value):
        return re.sub(r"\$\{\{ \S+\.(?:CI_)?(\w+) \}\}", lambda match: str(self.values.get(match[1], "")), value)


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_the_workflow_passes_actionlint():
    result = subprocess.run(["actionlint", WORKFLOW], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.skipif(not os.environ.get("DBT_UTILS_PATH"), reason="set DBT_UTILS_PATH to a checkout of dbt-utils")
def test_the_daily_job_then_a_pull_request_and_each_check_can_fail(tmp_path, postgres):
    runner = Runner(tmp_path, postgres)
    runner.run_job("daily")
    assert {runner.statuses()[name] for name in DAMAGE} == {"pass"}
    assert postgres.rows("select max(purchases_per_session) as most from analytics.dim_customers")[0]["most"] > 0
    days = len(postgres.rows("select * from analytics_braze.rpt_braze_days"))
    assert len(list(tmp_path.glob("exported/profiles/date=*/*.parquet"))) == days >= 5

    runner.run("daily", "mkdir production && cp target/manifest.json production")
    model = runner.project / "models/marketing/dim_customers.sql"
    model.write_text(model.read_text().replace("    customer_id,", "    customer_id, country,"))
    assert "pr_12.dim_customers" in runner.run_job("pull-request")
    assert runner.statuses()["dim_customers"] == "success" and "stg_braze_event_store" not in runner.statuses()
    assert not postgres.rows("select 1 from information_schema.schemata where schema_name like 'pr%'")

    postgres.execute(";".join(DAMAGE.values()))
    runner.run("daily", "dbt test --select package:warehouse", ok=False)
    assert {name: runner.statuses()[name] for name in DAMAGE} == dict.fromkeys(DAMAGE, "fail") | {
        "snapshot_is_recent": "warn"
    }

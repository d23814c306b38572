"""The last release that wrote stored format 1, taken from this repository's history."""

import subprocess
import sys
from pathlib import Path

from .warehouse import PROJECT, Result, Warehouse

COMMIT = "8a461cd"


class FirstRelease:
    """Runs that release on a warehouse's own export and database."""

    def __init__(self, folder: Path):
        self.project = folder
        archive = subprocess.run(["git", "-C", PROJECT, "archive", COMMIT], capture_output=True)
        assert not archive.returncode, f"These tests need commit {COMMIT}. Run `git fetch --unshallow`."
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        self.env = {"PYTHONPATH": str(folder / "src")}

    def build(self, warehouse: Warehouse, as_of, *dbt_args, vars=None, env=None, expect_ok=True) -> Result:
        then = Warehouse(warehouse.folder, warehouse.cache, self.project)
        own = self.env | {"DBT_TARGET_PATH": warehouse.folder / "first_target"} | (env or {})
        return then.build(as_of, *dbt_args, vars=vars, env=own, expect_ok=expect_ok)

    def currents(self, warehouse: Warehouse, *arguments) -> subprocess.CompletedProcess:
        command = [sys.executable, "-c", "from braze_currents.cli import main; main()", *arguments]
        return subprocess.run(
            [*command, "--database", warehouse.database], env=self.env, capture_output=True, text=True
        )

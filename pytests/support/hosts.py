"""What a host has outside the checkout: a copy of the package, an environment without it, or another adapter."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from importlib.resources import files
from pathlib import Path

from .warehouse import BUILD_TIMEOUT_SECONDS, PROJECT, Warehouse

_OTHER_ADAPTER = """
from pathlib import Path
from dbt.adapters.base import AdapterPlugin
from dbt.adapters.duckdb import DuckDBAdapter, DuckDBConnectionManager, DuckDBCredentials

class Credentials(DuckDBCredentials):
    type = "other"

class Connections(DuckDBConnectionManager):
    TYPE = "other"

class OtherAdapter(DuckDBAdapter):
    ConnectionManager = Connections

Plugin = AdapterPlugin(OtherAdapter, Credentials, str(Path(__file__).with_name("other")))
"""


def copy_repository(to: Path) -> Path:
    ignored = [line.rstrip("/") for line in (PROJECT / ".gitignore").read_text().split()]
    return shutil.copytree(PROJECT, to, ignore=shutil.ignore_patterns(".git", *ignored))


def copy_package(warehouse: Warehouse) -> Path:
    """Replace a host's link to this package with a copy that a test may edit."""
    package = warehouse.project / "dbt_packages/braze_currents"
    package.unlink()
    return copy_repository(package)


def other_adapter(folder: Path) -> Path:
    """Write an adapter of the type `other` for PYTHONPATH. It is DuckDB's, under a name unknown to the package."""
    module = folder / "dbt/adapters/other"
    shutil.copytree(str(files("dbt.include.duckdb")), module / "other")
    (module / "impl.py").write_text(_OTHER_ADAPTER)
    (module / "__init__.py").write_text("from .impl import Plugin")
    (module / "__version__.py").write_text('version = "1.0.0"')
    for path in [module / "other/dbt_project.yml", *module.rglob("*.sql")]:
        path.write_text(
            re.sub(r"""duckdb(?=__)|(?<=name: dbt_)duckdb|(?<=adapter=['"])duckdb""", "other", path.read_text())
        )
    return folder


class Machine:
    """Has the tests' own dependencies; or, with `only`, that one requirement and what it needs."""

    def __init__(self, folder: Path, only: str | None = None):
        self.repository = copy_repository(folder / "repository")

        self.venv = folder / "venv"
        venv.create(self.venv, symlinks=True)
        if only:
            pip = [sys.executable, "-m", "pip", "--python", self.venv / "bin/python"]
            subprocess.run(
                [*pip, "install", "--quiet", "--constraint", PROJECT / "requirements.lock", only], check=True
            )
        else:
            self._borrow_dependencies()

        own = ("CURRENTS_", "DBT_", "PG", "PYTHONPATH")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(own)} | {
            "PATH": f"{self.venv}/bin{os.pathsep}{os.environ['PATH']}",
            "PIP_NO_DEPS": "1",
            "PIP_IGNORE_INSTALLED": "1",
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
            "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
            "DBT_USE_COLORS": "false",
        }

    def _borrow_dependencies(self) -> None:
        """By path, which leaves out the editable install of this package."""
        (next(self.venv.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
        dbt = self.venv / "bin/dbt"
        dbt.write_text(f"#!{self.venv}/bin/python\nfrom dbt.cli.main import cli\ncli()\n")
        dbt.chmod(0o755)

    def run(self, script: str, folder: Path, ok=True, **env) -> str:
        result = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", script],
            cwd=folder,
            env=self.env | {name: str(value) for name, value in env.items()},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=BUILD_TIMEOUT_SECONDS,
        )
        assert (result.returncode == 0) == ok, result.stdout
        return result.stdout

"""A user's machine, outside the checkout: a copy of the repository and an environment without this package."""

import os
import shutil
import subprocess
import sysconfig
import venv
from pathlib import Path

from .warehouse import BUILD_TIMEOUT_SECONDS, PROJECT


class Machine:
    def __init__(self, folder: Path):
        self.repository = folder / "repository"
        ignored = [line.rstrip("/") for line in (PROJECT / ".gitignore").read_text().split()]
        shutil.copytree(PROJECT, self.repository, ignore=shutil.ignore_patterns(".git", *ignored))

        # It borrows the dependencies by path, which leaves out the editable install of this package.
        self.venv = folder / "venv"
        venv.create(self.venv, symlinks=True)
        (next(self.venv.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
        dbt = self.venv / "bin/dbt"
        dbt.write_text(f"#!{self.venv}/bin/python\nfrom dbt.cli.main import cli\ncli()\n")
        dbt.chmod(0o755)

        own = ("CURRENTS_", "DBT_", "PYTHONPATH")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(own)} | {
            "PATH": f"{self.venv}/bin{os.pathsep}{os.environ['PATH']}",
            "PIP_NO_DEPS": "1",
            "PIP_IGNORE_INSTALLED": "1",
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
            "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
            "DBT_USE_COLORS": "false",
        }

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

"""Run the `currents` command."""

import subprocess
import sys

from click.testing import CliRunner

from braze_currents.cli import main

from .warehouse import PROJECT

_KILLED_AT_RENAME = """
import itertools, os, signal, sys
from braze_currents.cli import main
renames, fatal = itertools.count(1), int(sys.argv.pop(1))
def watch(event, _):
    if event == "os.rename" and next(renames) == fatal:
        os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(watch)
main()
"""


def currents(*arguments, ok=True) -> str:
    """Run it in this process and return its output. If it is to fail, it must do so with a message."""
    unset = dict.fromkeys(["CURRENTS_DB", "CURRENTS_TARGET_SCHEMA"])
    result = CliRunner().invoke(main, list(map(str, arguments)), env=unset, catch_exceptions=False)
    assert (result.exit_code == 0) == ok, result.output
    return result.output


def kill_at_rename(number: int, *arguments) -> None:
    """Run it in a process that gets SIGKILL just before its nth rename of a file or folder."""
    command = [sys.executable, "-c", _KILLED_AT_RENAME, str(number), *map(str, arguments)]
    result = subprocess.run(command, env={"PYTHONPATH": str(PROJECT / "src")}, capture_output=True, text=True)
    assert result.returncode == -9, result.stdout + result.stderr

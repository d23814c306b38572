"""The `currents` command."""

import click

from .compact import compact
from .export.command import export
from .load.command import load
from .publish import publish
from .report.command import report
from .simulate.command import simulate
from .subject import subject


@click.group()
@click.version_option(package_name="braze-currents")
def main() -> None:
    """Tools around the braze_currents dbt project."""


main.add_command(compact)
main.add_command(export)
main.add_command(load)
main.add_command(publish)
main.add_command(report)
main.add_command(simulate)
main.add_command(subject)

"""The `currents` command."""

import click

from .simulate.command import simulate


@click.group()
@click.version_option(package_name="braze-currents")
def main() -> None:
    """Tools around the braze_currents dbt project. `dbt build` does the loading."""


main.add_command(simulate)

"""python -m benchmarks [NAMES]"""

from functools import partial
from pathlib import Path

import click

from . import load_postgres, loading, postgres, shapes, targets
from .rig import WORK
from .special_days import special_days


@click.command()
@click.argument(
    "names",
    nargs=-1,
    type=click.Choice(
        ["baseline", "history", "loading", "features", "commands", "special-days", "postgres", "load", *shapes.SHAPES]
    ),
)
@click.option("--baseline", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="The baseline script.")
@click.option("--profiles", default=100_000, help="For the comparison with the baseline.")
@click.option("--days", default=90, help="For the comparison with the baseline.")
@click.option("--seed", default=7)
def main(names: tuple[str, ...], baseline: Path | None, profiles: int, days: int, seed: int) -> None:
    """Run the named benchmarks, by default the comparison with the baseline, and print rows of a Markdown table."""
    names = names or ("baseline",)
    runs = {
        "history": targets.history,
        "features": shapes.features,
        "commands": shapes.commands,
        "special-days": special_days,
        "postgres": postgres.history,
        "load": load_postgres.against_plain_script,
    }
    if baseline:
        runs["baseline"] = partial(targets.against_baseline, baseline, profiles, days)
        runs["loading"] = partial(loading.against_duckdb, baseline)
    elif {"baseline", "loading"} & set(names):
        raise click.UsageError("Give the baseline script's path: make bench BASELINE=path/to/baseline.py")
    WORK.mkdir(parents=True, exist_ok=True)
    for name in names:
        runs.get(name, partial(shapes.shape, name))(seed)


main()

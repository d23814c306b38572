"""The recipes of docs/features.md, and a host project that builds them."""

import re
from pathlib import Path

import yaml

from .warehouse import PROJECT, Warehouse

_PAGE = (PROJECT / "docs" / "features.md").read_text()


def recipe_vars() -> dict:
    merged = {"braze_features": [], "braze_fields": {}, "braze_rules": {}}
    for recipe in map(yaml.safe_load, re.findall(r"```yaml\n(.*?)```", _PAGE, re.DOTALL)):
        merged["braze_features"] += recipe.pop("braze_features")
        for name, entries in recipe.items():
            merged[name] |= entries
    return merged


def recipe_models() -> dict[str, str]:
    return dict(re.findall(r"```sql\n-- (\S+)\n(.*?)```", _PAGE, re.DOTALL))


def write_host(folder: Path, settings: dict, files: dict[str, str]) -> Path:
    """Write a project that installs ours, whose marts are then in the schema `main_braze`."""
    profile = yaml.safe_load((PROJECT / "profiles.yml").read_text())["braze_currents"]
    files = (
        {"packages.yml": yaml.safe_dump({"packages": [{"local": str(PROJECT)}]})}
        | files
        | {
            "dbt_project.yml": yaml.safe_dump({"name": "host", "profile": "host", "vars": settings}),
            "profiles.yml": yaml.safe_dump({"host": profile}),
        }
    )
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    package = folder / "dbt_packages" / "braze_currents"
    if not package.exists():
        package.parent.mkdir()
        package.symlink_to(PROJECT)
    return folder


def in_host(warehouse: Warehouse, settings: dict, files: dict[str, str]) -> Warehouse:
    warehouse.project = write_host(warehouse.folder / "host", settings, files)
    return warehouse

"""Keep on disk what dbt would work out again in every process: parses, compiled Jinja and JSON schemas.

Each entry is named by a hash of all that it was made from, so none can be stale.
"""

import hashlib
import marshal
import os
import pickle
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

KEPT_SECONDS = 6 * 3600
_DBT_FOLDERS = ("analyses", "docs/site", "macros", "models", "seeds", "tests")


def entry(folder: Path, *made_from) -> Path:
    return folder / hashlib.sha256(repr(made_from).encode()).hexdigest()


def store(path: Path, content: bytes) -> None:
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(content)
    os.replace(file.name, path)


def prune(folder: Path) -> None:
    for path in folder.iterdir():
        if path.stat().st_mtime < time.time() - KEPT_SECONDS:
            path.unlink(missing_ok=True)


def project_digest(project: Path) -> str:
    digest = hashlib.sha256()
    paths = [*project.glob("*.yml"), *(path for name in _DBT_FOLDERS for path in (project / name).rglob("*.*"))]
    for path in sorted(paths):
        digest.update(bytes(path) + path.read_bytes())
    return digest.hexdigest()


def install(folder: Path) -> None:
    """Make dbt, in this process, use the entries in `folder`."""
    from dbt_common.clients.jinja import MacroFuzzEnvironment
    from dbt_common.dataclass_schema import dbtClassMixin

    compile_template, parse_template = MacroFuzzEnvironment.compile, MacroFuzzEnvironment.parse
    json_schema = dbtClassMixin.json_schema.__func__

    def kept(make: Callable[[], bytes], *made_from) -> bytes:
        path = entry(folder, *made_from)
        try:
            return path.read_bytes()
        except FileNotFoundError:
            store(path, content := make())
            return content

    def cached_compile(self, source):
        return marshal.loads(kept(lambda: marshal.dumps(compile_template(self, source)), type(self), source))

    def cached_parse(self, source):
        tree = kept(lambda: pickle.dumps(parse_template(self, source).set_environment(None)), "tree", source)
        return pickle.loads(tree).set_environment(self)

    @cache
    def cached_schema(cls):
        return pickle.loads(kept(lambda: pickle.dumps(json_schema(cls)), "schema", cls))

    MacroFuzzEnvironment.compile, MacroFuzzEnvironment.parse = cached_compile, cached_parse
    dbtClassMixin.json_schema = classmethod(cached_schema)

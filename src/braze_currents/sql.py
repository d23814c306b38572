"""Names and values written into SQL."""

import re


def identifier(*parts: str | None) -> str:
    """Spark has no catalog, which is None."""
    return ".".join('"' + part.replace('"', '""') + '"' for part in parts if part is not None)


def parts(relation: str) -> list[str]:
    """The reverse."""
    return [part.replace('""', '"') for part in re.findall(r'"((?:[^"]|"")*)"', relation)]


def text(value: object) -> str:
    return "'" + str(value).replace("'", "''") + "'"

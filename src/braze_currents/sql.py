"""Names and values written into SQL."""


def identifier(*parts: str) -> str:
    return ".".join('"' + part.replace('"', '""') + '"' for part in parts)


def text(value: object) -> str:
    return "'" + str(value).replace("'", "''") + "'"

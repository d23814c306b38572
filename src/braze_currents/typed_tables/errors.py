"""What goes wrong in a typed table."""


class TypedTableError(ValueError):
    """A table cannot be read. The message gives the place, the cause and the fix, and never an id."""


class CellError(ValueError):
    """The cause and fix for one value. The sheet that holds it adds the place."""

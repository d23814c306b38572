"""The rows under a header, held by column, with the place of each for messages."""

from collections.abc import Callable, Iterable, Sequence

from .errors import CellError, TypedTableError
from .layouts import Layout

_PADDING = " \t\r\n\u00a0\u2007\u2009\u202f\u3000\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u2060\ufeff"


def trim(value: str) -> str | None:
    """Drop padding, visible or not. An empty cell becomes None."""
    return value.strip(_PADDING) or None


class Sheet:
    """The non-empty rows of one file."""

    def __init__(
        self,
        layout: Layout,
        origin: str,
        header: Sequence[str],
        rows: Iterable[tuple[int, Sequence[str]]],
        header_line: int,
        separator: str,
    ) -> None:
        self.layout = layout
        self.origin = origin
        self.separator = separator
        self.lines: list[int] = []
        headings = [trim(heading) for heading in header]
        while headings and headings[-1] is None:
            headings.pop()
        self.width = len(headings)
        positions = self._find_columns(headings, header_line)
        self._cells: dict[str, list[str | None]] = {name: [] for name in positions}
        self._fill(headings, positions, rows)

    def error(self, line: int, column: str, message: str) -> TypedTableError:
        return TypedTableError(f"{self.origin}, line {line}, column {column}: {message}")

    def cells(self, column: str) -> list[str | None]:
        """Return a column's trimmed values. An absent column is empty in every row."""
        return self._cells.get(column) or [None] * len(self.lines)

    def texts(self, column: str) -> set[str]:
        return {cell for cell in self.cells(column) if cell}

    def read(self, column: str, respell: Callable[[str], str | None]) -> list[str | None]:
        values: list[str | None] = []
        for line, cell in zip(self.lines, self.cells(column), strict=True):
            try:
                values.append(cell and respell(cell))
            except CellError as problem:
                # In a table of ids, a shifted row can put an id in any column.
                shown = "the value" if self.layout.is_personal else repr(str(cell)[:40])
                raise self.error(line, column, f"{shown} {problem}") from None
        return values

    def drop(self, column: str, is_unwanted: Callable[[str], bool]) -> None:
        kept = [index for index, cell in enumerate(self.cells(column)) if not (cell and is_unwanted(cell))]
        self.lines = [self.lines[index] for index in kept]
        self._cells = {name: [cells[index] for index in kept] for name, cells in self._cells.items()}

    def _find_columns(self, headings: list[str | None], line: int) -> dict[str, int]:
        names = self.layout.match(headings)
        positions: dict[str, int] = {}
        for position, name in enumerate(names):
            if name and name in positions:
                raise self.error(line, name, "the header has this column twice. Keep one.")
            if name:
                positions[name] = position
            elif (meant := self.layout.resembles(headings[position])) and meant not in names:
                message = f"the heading looks like a misspelt {meant}. Correct it, or give it a different name."
                raise self.error(line, str(position + 1), message)
        return positions

    def _fill(
        self, headings: list[str | None], positions: dict[str, int], rows: Iterable[tuple[int, Sequence[str]]]
    ) -> None:
        width = self.width
        targets = [(self._cells[name].append, position) for name, position in positions.items()]
        for line, row in rows:
            cells = [trim(cell) for cell in row]
            if cells.count(None) == len(cells):
                continue
            if len(cells) != width:
                if any(cell is not None for cell in cells[width:]):
                    message = "a value has no heading. Add one, or put quotes round a value that holds the separator."
                    stray = next(index for index in range(width, len(cells)) if cells[index] is not None)
                    raise self.error(line, str(stray + 1), message)
                cells = (cells + [None] * width)[:width]
            if cells == headings:  # Files joined end to end repeat their header.
                continue
            self.lines.append(line)
            for append, position in targets:
                append(cells[position])

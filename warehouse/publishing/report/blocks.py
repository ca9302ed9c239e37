"""A table of the report with its chart, and how a protected figure is shown in it."""

import re
from dataclasses import dataclass, field
from typing import Literal

from warehouse.publishing.report.figures import Row

Kind = Literal["text", "count", "rate", "margin", "pay"]

_MARKS = {"7 or fewer": "≤7", "based on fewer than 23": "*", "based on 7 or fewer": "†"}


@dataclass(frozen=True)
class Cell:
    value: str | float | None
    kind: Kind = "text"

    @property
    def height(self) -> float | None:
        """What a chart draws: the number, the least that a high rate can be, or nothing."""
        if not isinstance(self.value, str):
            return self.value
        bound = re.fullmatch(r"≥(\d+)%", self.value)
        return int(bound[1]) / 100 if bound else None


@dataclass(frozen=True)
class Chart:
    title: str
    points: list[tuple[str, Cell]]
    is_line: bool = False


@dataclass(frozen=True)
class Block:
    title: str
    headers: list[str]
    rows: list[list[Cell]]
    chart: Chart | None = None
    total: list[Cell] = field(default_factory=list)


def figure(row: Row, column: str, kind: Kind) -> Cell:
    """The value, or else its band or the mark of the reason that it is hidden."""
    if row.get(column) is not None:
        return Cell(row[column], kind)
    reasons = dict(part.split(": ") for part in (row.get("withheld") or "").split("; ") if part)
    return Cell(row.get(f"{column}_band") or _MARKS.get(reasons.get(column, "")), kind)

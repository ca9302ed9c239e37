"""XLSX and XLS."""

import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from datetime import datetime, time
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import pyarrow as pa
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from warehouse.reading.grid import Grid
from warehouse.reading.problems import BadFile
from warehouse.reading.workbook_xml import SheetFacts, inspect_workbook

DAMAGED = (
    "is cut short, damaged or not a workbook. Export it again, or open it in Excel and save it as "
    ".xlsx."
)
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, ParseError, LookupError)
_DAMAGE += (ValueError, RuntimeError, OverflowError, OSError)  # type: ignore[assignment]
_EXACT_DIGITS = 1e15  # Excel keeps 15 significant digits


def read_workbook(path: Path) -> Iterator[Grid]:
    try:
        yield from _grids(path)
    except (
        BaseException
    ) as error:  # a panic in calamine is no `Exception`, and has no importable name
        if not isinstance(error, _DAMAGE) and type(error).__name__ != "PanicException":
            raise
        if isinstance(error, PasswordError) or _is_encrypted(path):
            raise BadFile("is protected by a password. Save a copy without one.") from None
        raise BadFile(DAMAGED) from None


def _grids(path: Path) -> Iterator[Grid]:
    with path.open("rb") as file:
        is_zipped = file.read(2) == b"PK"
        facts = inspect_workbook(path) if is_zipped else {}
        file.seek(0)
        workbook = CalamineWorkbook.from_filelike(file)
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        own = facts.get(about.name, SheetFacts())
        sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=own.has_merges)
        rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
        for row, column in own.percentages:
            if row < len(rows) and column < len(rows[row]) and type(rows[row][column]) is float:
                rows[row][column] = f"{rows[row][column] * 100:.15g}%"
        _fill_merged_labels(rows, sheet.merged_cell_ranges if own.has_merges else [])
        yield Grid(
            [_column(cells) for cells in zip(*rows, strict=True)],
            "xlsx" if is_zipped else "xls",
            sheet=about.name,
            is_hidden=about.visible != SheetVisibleEnum.Visible,
            uncalculated=own.uncalculated,
        )


def _is_encrypted(path: Path) -> bool:
    with path.open("rb") as file:
        return "EncryptedPackage".encode("utf-16-le") in file.read(1 << 24)


def is_label(text: str, column: int) -> bool:
    """A name, year or id merged down several rows holds for each. A merged count does not."""
    is_number = re.fullmatch(r"[-+]?[\d., ]+%?", text)
    return not is_number or (column < 3 and bool(re.fullmatch(r"(19[5-9]|20\d)\d|\d{6,}", text)))


def _fill_merged_labels(rows: list[list[Any]], ranges: list) -> None:
    for (top, left), (bottom, _) in ranges:
        if top < len(rows) and left < len(rows[top]) and is_label(_text(rows[top][left]), left):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]


def _column(cells: Sequence[Any]) -> pa.ChunkedArray:
    return pa.chunked_array([[c if type(c) is str else _text(c) for c in cells]], pa.string())


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        if abs(cell) >= _EXACT_DIGITS:
            return f"{cell:.14E}"  # keeps in sight that an id this long has lost digits
        return f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell).upper() if isinstance(cell, bool) else str(cell)

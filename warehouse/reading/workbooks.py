"""XLSX and XLS."""

import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime, time
from pathlib import Path
from typing import Any

import pyarrow as pa
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from warehouse.reading import limits
from warehouse.reading.grid import Grid
from warehouse.reading.problems import BadFile

_EXACT_DIGITS = 1e15  # Excel keeps 15 significant digits


def read_workbook(path: Path) -> Iterator[Grid]:
    try:
        if zipfile.is_zipfile(path):
            limits.check_zipped_workbook(path)
        # Opened by content, since exports often carry the other format's ending.
        with path.open("rb") as file:
            workbook = CalamineWorkbook.from_filelike(file)
        for about in workbook.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = workbook.get_sheet_by_name(about.name)
            rows = sheet.to_python(skip_empty_area=False)
            _fill_merged_labels(rows, sheet.merged_cell_ranges or [])
            columns = [
                pa.chunked_array([[_text(cell) for cell in cells]], pa.string())
                for cells in zip(*rows, strict=True)
            ]
            is_hidden = about.visible != SheetVisibleEnum.Visible
            yield Grid(columns, path.suffix[1:].lower(), sheet=about.name, is_hidden=is_hidden)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError) as error:
        if isinstance(error, PasswordError) or _is_encrypted(path):
            raise BadFile("is protected by a password. Save a copy without one.") from None
        raise BadFile(
            "is cut short, damaged or not a workbook. Export it again, or open it in Excel and "
            "save it as .xlsx."
        ) from None


def _is_encrypted(path: Path) -> bool:
    with path.open("rb") as file:
        return "EncryptedPackage".encode("utf-16-le") in file.read(1 << 24)


def _fill_merged_labels(rows: list[list[Any]], ranges: list) -> None:
    """A label or year merged down several rows holds for each. A merged count does not."""
    for (top, left), (bottom, _) in ranges:
        if top < len(rows) and left < len(rows[top]):
            value = rows[top][left]
            if isinstance(value, str) or (left < 2 and value in range(1950, 2100)):
                for row in rows[top + 1 : bottom + 1]:
                    row[left] = value


def _text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        if abs(cell) >= _EXACT_DIGITS:
            return f"{cell:.14E}"  # keeps in sight that an id this long has lost digits
        return str(int(cell)) if cell.is_integer() else repr(cell)
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell).upper() if isinstance(cell, bool) else str(cell)

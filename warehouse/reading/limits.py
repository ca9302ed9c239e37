"""Stated limits on one input file, checked before it is read."""

import gzip
import re
import zipfile
from pathlib import Path

from warehouse.reading.problems import BadFile

GB = 1024**3
MAX_BYTES = 10 * GB  # a national cohort in one CSV is about 3 GB
MAX_WORKBOOK_BYTES = 4 * GB  # of XML; a full sheet of 60 columns is about 2.5 GB
MAX_COLUMNS = 20_000
MAX_CELLS = 200_000_000  # in a sheet's used range
MAX_EXPANSION = 200  # real tables shrink about 10 times
_ALWAYS_ALLOWED = GB // 4
_BLOCK = 1 << 22


def check_size(size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise BadFile(f"is over the limit of {limit // GB} GB. Split it into a folder of files.")


def check_columns(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise BadFile(f"has {columns:,} columns, over the limit of {MAX_COLUMNS:,}.")


def check_expansion(packed: int, unpacked: int, limit: int = MAX_BYTES) -> None:
    check_size(unpacked, limit)
    if unpacked > max(_ALWAYS_ALLOWED, MAX_EXPANSION * packed):
        raise BadFile(f"unpacks to over {MAX_EXPANSION} times its size, which is the limit.")


def check_gzip(path: Path) -> None:
    unpacked = 0
    with path.open("rb") as packed, gzip.open(packed) as stream:
        while block := stream.read(_BLOCK):
            unpacked += len(block)
            check_expansion(packed.tell(), unpacked)


def check_zipped_workbook(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        check_expansion(path.stat().st_size, unpacked, MAX_WORKBOOK_BYTES)
        for name in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                _check_used_range(archive, name)


def _check_used_range(archive: zipfile.ZipFile, name: str) -> None:
    """A sheet is held as a full rectangle, so one stray far cell could exhaust memory."""
    with archive.open(name) as sheet:
        block = sheet.read(_BLOCK)
        declared = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', block)
        if declared and _column_number(declared[1]) * int(declared[2]) <= MAX_CELLS:
            return
        columns = rows = 0
        while block:  # the declared range also counts cells that are only formatted
            cells = re.findall(rb'<c r="([A-Z]+)(\d+)"[^>/]*>', block)
            columns = max([columns, *map(_column_number, {letters for letters, _ in cells})])
            rows = max(rows, int(cells[-1][1]) if cells else 0)
            block = sheet.read(_BLOCK)
    if columns * rows > MAX_CELLS:
        raise BadFile(
            f"has a sheet of {rows:,} rows by {columns:,} columns, over the limit of "
            f"{MAX_CELLS:,} cells. Delete stray cells beyond the table."
        )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))

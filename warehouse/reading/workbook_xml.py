"""What calamine does not tell of an XLSX: its size, percent formats and formulas never run."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from warehouse.reading import limits

_BLOCK = 1 << 22
_CELL = rb'<c r="([A-Z]+)(\d+)"'
_NO_RESULT = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")


@dataclass
class SheetFacts:
    has_merges: bool = True
    percentages: list[tuple[int, int]] = field(default_factory=list)  # row and column, from 0
    uncalculated: str | None = None  # the first such cell


def inspect_workbook(path: Path) -> dict[str, SheetFacts]:
    """By sheet name. Refuses a workbook that is past the limits."""
    with zipfile.ZipFile(path) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        limits.check_expansion(path.stat().st_size, unpacked, limits.MAX_WORKBOOK_BYTES)
        targets = {
            link.get("Id"): link.get("Target", "").removeprefix("/xl/")
            for link in _parse(archive, "_rels/workbook.xml.rels")
        }
        styles = _percent_styles(archive)
        return {
            sheet.get("name", ""): _inspect_sheet(archive, f"xl/{targets[value]}", styles)
            for sheet in _parse(archive, "workbook.xml").iterfind("{*}sheets/{*}sheet")
            for name, value in sheet.items()
            if name.endswith("}id") and f"xl/{targets.get(value)}" in archive.namelist()
        }


def _parse(archive: zipfile.ZipFile, name: str) -> ElementTree.Element:
    is_there = f"xl/{name}" in archive.namelist()
    return ElementTree.fromstring(archive.read(f"xl/{name}") if is_there else "<absent/>")


def shows_percent(number_format: str) -> bool:
    """Whether 0.052 is shown as 5.2%. A quoted or escaped sign multiplies nothing."""
    return "%" in re.sub(r'"[^"]*"|[\\_*].', "", number_format)


def _percent_styles(archive: zipfile.ZipFile) -> list[bytes]:
    styles = _parse(archive, "styles.xml")
    formats = {"9", "10"} | {
        own.get("numFmtId")
        for own in styles.iterfind("{*}numFmts/{*}numFmt")
        if shows_percent(own.get("formatCode", ""))
    }
    used = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return [b"%d" % index for index, style in used if style.get("numFmtId") in formats]


def _inspect_sheet(archive: zipfile.ZipFile, name: str, styles: list[bytes]) -> SheetFacts:
    facts, rows, columns, is_small = SheetFacts(has_merges=False), 0, 0, False
    for block in _blocks(archive, name):
        if declared := re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', block[:4096]):
            is_small = _column_number(declared[1]) * int(declared[2]) <= limits.MAX_CELLS
        if not is_small:  # the declared range also counts cells that are only formatted
            cells = re.findall(_CELL + rb"[^>/]*>", block)
            columns = max([columns, *map(_column_number, {letters for letters, _ in cells})])
            rows = max(rows, int(cells[-1][1]) if cells else 0)
            limits.check_cells(rows, columns)
        facts.has_merges |= b"mergeCell" in block
        facts.uncalculated = facts.uncalculated or _uncalculated(block)
        if styles:
            cells = re.findall(_CELL + rb'[^>]*? s="(?:%s)"' % b"|".join(styles), block)
            facts.percentages += [(int(row) - 1, _column_number(c) - 1) for c, row in cells]
    return facts


def _blocks(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """The sheet's XML, cut between rows."""
    with archive.open(name) as sheet:
        rest = b""
        while block := sheet.read(_BLOCK):
            whole, end, after = (rest + block).rpartition(b"row>")
            yield whole + end if end else after
            rest = after if end else b""
        yield rest


def _uncalculated(block: bytes) -> str | None:
    for formula in _NO_RESULT.finditer(block):
        cell = block[block.rfind(b"<c ", 0, formula.start()) : formula.start()]
        if b't="str"' not in cell and (place := re.match(_CELL, cell)):  # "" is a result
            return (place[1] + place[2]).decode()
    return None


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))

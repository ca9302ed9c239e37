"""The first thing done to any sheet: identifiers and erased students are taken out of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from warehouse.reading import headers
from warehouse.reading.columns import Column
from warehouse.reading.personal import masked
from warehouse.reading.privacy import (
    is_record,
    redacted,
    why_identifier,
    without_own_names,
    without_streets,
)
from warehouse.reading.roles import PLACES
from warehouse.reading.sheet import Field, Sheet
from warehouse.reading.student_ids import tidy_ids
from warehouse.reading.text import key

PERSONAL_INPUTS = ("students", "terms", "extra")
_CODED = ("institution", "college", "major", "course")
_UNMISTAKABLE_ID = 8  # characters; no score, year or region's code is as long


@dataclass(frozen=True)
class Screen:
    erased: Sequence[str] = ()
    id_headers: Sequence[str] = ()  # those that study.yml maps to student_id, as keys

    def passes(self, sheet: Sheet) -> bool:
        """False if the sheet is unusable, its header being someone's record."""
        is_personal = sheet.origin.input in PERSONAL_INPUTS
        if is_personal and is_record(sheet):
            sheet.origin.headers, sheet.origin.columns = [], {}
            sheet.report(
                "has no header that names its columns. Add one, and separate the columns with "
                f"commas, semicolons or tabs.{sheet.origin.sheets_hint}"
            )
            return False
        sheet.titles = [masked(title) for title in sheet.titles]
        ids = [source for source in sheet.fields if is_personal and self._is_id(source)]
        for source in ids:
            tidy_ids(sheet, source)
        if is_personal and self.erased:
            self._erase(sheet, ids)
        _withhold(sheet, ids, is_personal)
        return True

    def _is_id(self, source: Field) -> bool:
        name = source.name or headers.STUDENTS.name_of(source.header)
        return (
            name == "student_id"
            or key(source.header) in self.id_headers
            or (source.header.rstrip(":?是为").endswith("的学号"))
        )

    def _erase(self, sheet: Sheet, ids: list[Field]) -> None:
        rows, found = np.zeros(len(sheet), bool), set[str]()
        for source in ids:
            own = source.column.is_in(self.erased)
            # Excel may have dropped the leading zeros on either side.
            absent = set(self.erased) - set(source.column.take(own).values.to_pylist())
            bare = source.column.without_leading_zeros()
            own |= bare.is_in(student.lstrip("0") for student in absent)
            rows, found = rows | own, found | set(bare.take(own).values.to_pylist())
        if sheet.origin.input == "extra":  # where the id may stand under any header
            long_ids = [student for student in self.erased if len(student) >= _UNMISTAKABLE_ID]
            for source in sheet.fields:
                rows |= source.column.is_in(long_ids)
        sheet.erasures = [
            i for i, student in enumerate(self.erased) if student.lstrip("0") in found
        ]
        sheet.set_aside(rows, "erased")


def _withhold(sheet: Sheet, ids: list[Field], is_personal: bool) -> None:
    of_students = sheet.origin.input == "students" or bool(ids)
    listed, published = (
        set(map(key, h)) for h in (sheet.options.identifiers, sheet.options.publish)
    )
    others = [f for f in sheet.fields if f not in ids and key(f.header) not in published]
    for source in others:
        if key(source.header) in listed:
            source.why_withheld = "listed under `identifiers` in study.yml"
        elif source.name is None:
            source.why_withheld = why_identifier(sheet, source, is_personal, of_students)
    sheet.withheld = [source for source in others if source.why_withheld]
    sheet.fields = [source for source in sheet.fields if not source.why_withheld]
    for source in others:
        if source.name in PLACES and not source.why_withheld:
            source.column = without_streets(source.column)
        elif not source.why_withheld:
            if (source.name in _CODED or not of_students) and _is_numeric(source.column):
                continue
            source.column = redacted(source.column)
            if is_personal and source.name in (None, "employer", "occupation"):
                source.column = without_own_names(source.column, sheet.withheld)
    for source in sheet.withheld:
        source.column = Column.filled(None, 0)
        sheet.describe([source], f"withheld: {source.why_withheld}")


def _is_numeric(column: Column) -> bool:
    """As a code, or in a table of regions, 13500000000 is not a phone number."""
    return column.matches(r"^[-+]?[\d., ]+%?$").sum() >= 0.8 * (~column.is_blank()).sum()

"""The `terms` input, from rows per term, columns per term or grades per course."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from warehouse.reading import headers
from warehouse.reading.columns import TEXT, stacked
from warehouse.reading.courses import number_terms, term_means
from warehouse.reading.files import DataFolder
from warehouse.reading.gpa_scales import Grades, check_scales
from warehouse.reading.numbers import checked_numbers, parse_numbers
from warehouse.reading.sheet import Field, Sheet
from warehouse.reading.student_ids import numbered, report_repeats
from warehouse.reading.term_names import (
    academic_year,
    academic_year_named,
    dated_term,
    semester,
    term_column,
)
from warehouse.reading.text import NO_VALUE

# A national cohort has 70 million terms, so values are held once each.
_NUMBER = pa.dictionary(pa.int8(), pa.float64())
TERMS = pa.schema({"student_id": TEXT, "term": pa.int32(), "gpa": _NUMBER, "credits": _NUMBER})
_PASSES = {"合格", "不合格", "通过", "不通过", "p", "np", "pass", "免修", "缓考"}
_FIRST_DATED = 101
_TERMS_A_YEAR = 3
_YEAR = r"^(19|20)\d\d([-~/–—]\d{2,4})?(学?年度?)?$"
_PASS_MARK = 60  # out of 100


@dataclass
class _Part:
    """Terms from one sheet, row for row; a null term is a row that gives none."""

    sheet: Sheet
    grades: Grades
    table: pa.Table
    course: Field | None = None

    @property
    def last_term(self) -> int:
        return pc.max(self.table["term"]).as_py() or 0

    @property
    def is_dated(self) -> bool:
        return self.last_term >= _FIRST_DATED


def open_terms(folder: DataFolder) -> list[Sheet]:
    return [sheet for sheet in folder.sheets("terms", headers.TERMS) if sheet.require("student_id")]


def read_terms(sheets: Sequence[Sheet], students: Sequence[Sheet]) -> pa.Table:
    """Terms from both inputs. Takes the per-term columns out of the student sheets."""
    parts = [part for sheet in students for part in _from_columns(sheet)]
    for sheet in sheets:
        sheet.require_values(sheet.named("student_id")[0])
        has_only_scores = sheet.named("score") and not sheet.named("gpa")
        if from_columns := _from_columns(sheet):
            parts += from_columns
        elif sheet.require("term", "score" if has_only_scores else "gpa"):
            parts.append(_from_rows(sheet))
        sheet.describe(sheet.others, "ignored")
    if not parts:
        return TERMS.empty_table()
    check_scales([part.grades for part in parts])

    _date_by_names([part for part in parts if part.sheet in sheets and not part.is_dated])
    dated = [part for part in parts if part.is_dated]
    if dated and any(
        not part.is_dated and part.table["term"].null_count < len(part.sheet) for part in parts
    ):
        dated[0].sheet.report("names terms by year, but other terms are numbered. Use one way.")
    for part, table in zip(dated, number_terms([part.table for part in dated]), strict=True):
        part.table = table
    _report_repeats(parts, _number_students(sheets, students))

    table = stacked(TERMS, [part.table for part in parts if not part.course])
    if per_course := [part.table for part in parts if part.course]:
        table = stacked(TERMS, [table, term_means(stacked(TERMS, per_course))])
    # Chunk by chunk, since filtering the whole would join the chunks' dictionaries.
    batches = [
        batch.filter(pc.is_valid(batch["term"])) if batch["term"].null_count else batch
        for batch in table.to_batches()
    ]
    return pa.Table.from_batches(batches, table.schema)


def _part(sheet: Sheet, source: Field, credits: Field | None, term: pa.Array) -> _Part:
    grades = checked_numbers(sheet, source)
    weights = (
        checked_numbers(sheet, credits).encoded() if credits else pa.nulls(len(sheet), _NUMBER)
    )
    ids = sheet.named("student_id")[0].column.encoded()
    table = pa.table([ids, term, grades.encoded(), weights], names=TERMS.names)
    return _Part(sheet, Grades(sheet, source, grades), table)


def _from_columns(sheet: Sheet) -> list[_Part]:
    """Removes a sheet's per-term columns. Scores stand in only where there are no grade points."""
    found: dict[tuple[str, int], Field] = {}
    for source in sheet.fields:
        if (meaning := term_column(source)) and found.setdefault(meaning, source) is not source:
            sheet.report(f"gives the same term as {found[meaning].header}.", source.header)
    graded = "gpa" if any(measure == "gpa" for measure, _ in found) else "score"
    parts = []
    for (measure, term), source in found.items():
        if (graded, term) not in found:
            continue
        # None may stay a feature, which would show a model the terms that are still to come.
        sheet.fields.remove(source)
        name = f"{term // 100}-{term % 100}" if term >= _FIRST_DATED else term
        is_read = measure in (graded, "credits")
        sheet.describe([source], f"{measure} of term {name}" if is_read else "ignored: gpa is read")
        if measure == graded:
            is_blank = source.column.without(NO_VALUE).is_blank()
            terms = pa.array(np.full(len(sheet), term, np.int32), mask=is_blank)
            parts.append(_part(sheet, source, found.get(("credits", term)), terms))
    return parts


def _from_rows(sheet: Sheet) -> _Part:
    source, terms = sheet.field("gpa") or sheet.field("score"), sheet.field("term")
    assert source and terms
    if source.name == "gpa" and (scores := sheet.named("score")):
        sheet.describe(scores, "ignored: gpa is read")
        _report_blank_failures(sheet, source, scores[0])
    source.column = source.column.without(_PASSES)  # a pass carries no grade
    sheet.require_values(terms)
    if terms.column.matches(r"\d{4}").any():
        term = sheet.convert(terms, dated_term, pa.int32())
    else:
        term = sheet.convert(terms, semester, pa.int32())
        if years := sheet.field("academic_year"):
            sheet.require_values(years)
            year = sheet.convert(years, academic_year, pa.int32())
            term = _in_year(term, year)
        elif sheet.named("course") or sheet.named("course_name"):
            _report_unread_years(sheet, term)
    credits = sheet.field("credits")
    part = _part(sheet, source, credits, term)
    part.course = sheet.field("course") or sheet.field("course_name")
    if part.course and credits:
        is_unweighted = credits.column.without(NO_VALUE).is_blank() & ~np.isnan(
            part.grades.numbers.rows()
        )
        message = "is blank, so the course's grade cannot be weighted. Write 0 to leave it out."
        sheet.report_rows(is_unweighted, credits, message, quote=False)
    return part


def _in_year(term: pa.Array, year: pa.Array | int) -> pa.Array:
    return pc.add(pc.multiply(year, 100), term).cast(pa.int32())


def _date_by_names(parts: Sequence[_Part]) -> None:
    """Where each academic year has a file or sheet of its own, terms restart in each."""
    years = [
        academic_year_named([p.sheet.origin.sheet or "", p.sheet.origin.stem, *p.sheet.titles])
        for p in parts
    ]
    if len(set(years) - {None}) < 2 or any(part.last_term > _TERMS_A_YEAR for part in parts):
        return
    for part, year in zip(parts, years, strict=True):
        if year:
            part.table = part.table.set_column(1, "term", _in_year(part.table["term"], year))
            note = f"academic year {year}-{year + 1}, from its name or title"
            part.sheet.origin.notes += [] if note in part.sheet.origin.notes else [note]


def _report_unread_years(sheet: Sheet, term: pa.Array) -> None:
    """Courses of every autumn would otherwise be averaged as the first term."""
    for source in sheet.others:
        years = source.column.without(NO_VALUE).distinct()
        is_given = ~years.is_blank()
        if len(years.values) < 2 or (years.matches(_YEAR) != is_given).any():
            continue
        students = sheet.named("student_id")[0].column.distinct().codes
        rows = pd.DataFrame({"id": students, "term": term.to_pandas(), "year": years.codes})
        if rows[is_given].drop_duplicates().duplicated(["id", "term"]).any():
            line = sheet.origin.study_line(f"columns: {{academic_year: {source.header}}}")
            sheet.report(
                f"gives several years for one student's term. If they are academic years: {line} "
                "If they are calendar years, write each term like 2024春. Else `ignore` it.",
                source.header,
            )


def _report_blank_failures(sheet: Sheet, points: Field, scores: Field) -> None:
    """Leaving out failed courses would raise the GPA of just those who are most at risk."""
    is_blank = points.column.without(NO_VALUE).is_blank()
    if is_blank.any():
        marks = parse_numbers(sheet, scores).rows()
        message = (
            "is blank beside a failing score. Write 0; or, if such grades do not count: "
            + sheet.origin.study_line(f"ignore: {scores.header}")
        )
        is_failed = (marks < _PASS_MARK) & (marks > _PASS_MARK).any()
        sheet.report_rows(is_blank & is_failed, points, message, quote=False)


def _number_students(sheets: Sequence[Sheet], students: Sequence[Sheet]) -> dict[Sheet, np.ndarray]:
    """A number for each sheet's distinct ids. Reports the ids that `students` lacks."""
    ids = {sheet: sheet.named("student_id")[0] for sheet in (*students, *sheets)}
    numbers = dict(
        zip(ids, numbered([source.column.values for source in ids.values()]), strict=True)
    )
    last_known = max((numbers[sheet].max(initial=-1) for sheet in students), default=np.inf)
    for sheet in sheets:
        is_stranger = (numbers[sheet] > last_known)[ids[sheet].column.codes]
        message = "is not in students. Add the student, or erase them."
        sheet.report_rows(is_stranger, ids[sheet], message)
    return numbers


def _report_repeats(parts: Sequence[_Part], numbers: dict[Sheet, np.ndarray]) -> None:
    sources = [(part.sheet, part.sheet.named("student_id")[0]) for part in parts]
    courses = numbered([part.course.column.values for part in parts if part.course])
    stride = max((int(codes.max(initial=0)) for codes in courses), default=0) + 2
    terms = max(part.last_term for part in parts) + 1
    keys = np.empty(sum(len(part.sheet) for part in parts), np.int64)
    pieces = np.split(keys, np.cumsum([len(part.sheet) for part in parts])[:-1])
    for part, (sheet, source), own in zip(parts, sources, pieces, strict=True):
        student = numbers[sheet][source.column.codes].astype(np.int64)
        term = part.table["term"].fill_null(-1).to_numpy()
        own[:] = np.where((student < 0) | (term < 0), -1, (student * terms + term) * stride)
    whole = [own for part, own in zip(parts, pieces, strict=True) if not part.course]
    whole_terms = np.concatenate(whole) if courses and whole else keys[:0]
    for part, own in zip(parts, pieces, strict=True):
        if part.course:  # a course keeps its term's key if that term is also given whole
            course = courses.pop(0)[part.course.column.codes] + 1
            own += np.where((own < 0) | np.isin(own, whole_terms), 0, course)
    what = "course and term" if any(part.course for part in parts) else "term"
    message = (
        f"has the same {what} in {{first}}. Keep one; or, if terms restart each year, add 学年."
    )
    report_repeats(sources, keys, message)

"""The `terms` input, from rows per term, columns per term or grades per course."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from warehouse.reading import headers
from warehouse.reading.columns import flags
from warehouse.reading.courses import number_terms, term_means
from warehouse.reading.files import DataFolder
from warehouse.reading.gpa_scales import Grades, check_scales
from warehouse.reading.numbers import nullable, read_numbers
from warehouse.reading.problems import BadValue
from warehouse.reading.sheet import Field, Sheet
from warehouse.reading.student_ids import numbered, report_repeats
from warehouse.reading.text import key, small_number

TERMS = pa.schema(
    {"student_id": pa.string(), "term": pa.int32(), "gpa": pa.float64(), "credits": pa.float64()}
)
MAX_TERM = 60
_N = r"(\d\d?|[一二三四五六七八九十]{1,2})"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_MEASURE = r"(gpa|(?:平均)?(?:学分)?绩点|credits|学分)"
_TERM = (
    rf"(?:第?{_N}学期|(?:semester|sem|term|学期|s|t){_N}|{_N}(?:st|nd|rd|th)?(?:semester|sem|term))"
)
_PASSES = {"合格", "不合格", "通过", "不通过", "p", "np", "pass", "免修", "缓考"}


@dataclass(frozen=True)
class _Part:
    """Terms from one sheet, row for row; a null term is a row that gives none."""

    sheet: Sheet
    table: pa.Table


def open_terms(folder: DataFolder) -> list[Sheet]:
    return [sheet for sheet in folder.sheets("terms", headers.TERMS) if sheet.require("student_id")]


def term_column(source: Field) -> tuple[str, int] | None:
    """The measure and term of a header such as 第一学期绩点, gpa_3 or 大二上绩点."""
    for text in map(key, (source.name or "", source.header, "".join(source.parts))):
        text = re.sub(r"[()]", "", text).replace("forth", "fourth")
        text = re.sub("|".join(_ORDINALS), lambda m: str(_ORDINALS.index(m[0]) + 1), text)
        text = re.sub(
            r"大([一二三四五])([上下])(?:学期)?|第?([一二三四五1-5])学年第?([一二12])学期",
            _as_term,
            text,
        )
        match = re.fullmatch(rf"{_MEASURE}(?:{_TERM}|(\d\d?))", text)
        if match := match or re.fullmatch(_TERM + _MEASURE, text):
            measure = "credits" if {"credits", "学分"} & set(match.groups()) else "gpa"
            number = next(g for g in match.groups() if g and re.fullmatch(_N, g))
            return (measure, small_number(number)) if small_number(number) else None
    return None


def _as_term(match: re.Match[str]) -> str:
    year, half = match[1] or match[3], match[2] or match[4]
    return f"第{2 * small_number(year) - (half in '上一1')}学期"


def take_term_columns(sheet: Sheet) -> dict[tuple[str, int], Field]:
    """Removes a sheet's per-term GPA columns, and the credits that go with them."""
    found: dict[tuple[str, int], Field] = {}
    for source in sheet.fields:
        if (meaning := term_column(source)) and found.setdefault(meaning, source) is not source:
            sheet.report(f"gives the same term as {found[meaning].header}.", source.header)
    found = {meaning: source for meaning, source in found.items() if ("gpa", meaning[1]) in found}
    for (measure, term), source in found.items():
        sheet.describe([source], f"{measure} of term {term}")
        sheet.fields.remove(source)
    return found


def read_terms(sheets: Sequence[Sheet], students: Sequence[Sheet]) -> pa.Table:
    """Terms from both inputs. Takes the per-term columns out of the student sheets."""
    parts: list[_Part] = []
    grades: list[Grades] = []
    courses: list[_Part] = []
    for sheet in students:
        parts += _from_columns(sheet, take_term_columns(sheet), grades)
    for sheet in sheets:
        sheet.require_values(sheet.named("student_id")[0])
        if columns := take_term_columns(sheet):
            parts += _from_columns(sheet, columns, grades)
        elif sheet.require("term", "score" if _has_only_scores(sheet) else "gpa"):
            (courses if _is_by_calendar(sheet) else parts).append(_from_rows(sheet, grades))
        sheet.describe(sheet.others, "ignored")
    if students:
        _report_strangers(sheets, students)
    check_scales(grades)

    if courses and any(part.sheet in sheets for part in parts):
        courses[0].sheet.report("names terms by year, but other files number them. Use one way.")
    renumbered = number_terms([part.table for part in courses])
    parts += [_Part(part.sheet, table) for part, table in zip(courses, renumbered, strict=True)]
    _report_repeats(parts)
    per_course = [part.table for part in parts if _course(part.sheet)]
    tables = [part.table for part in parts if not _course(part.sheet)]
    tables += [term_means(pa.concat_tables(per_course))] if per_course else []
    table = pa.concat_tables([TERMS.empty_table(), *(table.cast(TERMS) for table in tables)])
    return table.filter(pc.is_valid(table["term"])) if table["term"].null_count else table


def _course(sheet: Sheet) -> Field | None:
    return sheet.field("course") or sheet.field("course_name")


def _has_only_scores(sheet: Sheet) -> bool:
    return bool(sheet.named("score")) and not sheet.named("gpa")


def _is_by_calendar(sheet: Sheet) -> bool:
    return bool(
        sheet.named("academic_year") or sheet.named("term")[0].column.matches(r"\d{4}").any()
    )


def _table(sheet: Sheet, term: pa.Array, gpa: np.ndarray, credits: np.ndarray) -> pa.Table:
    ids = sheet.named("student_id")[0].column.plain()
    return pa.table([ids, term, nullable(gpa), nullable(credits)], schema=TERMS)


def _credits(sheet: Sheet, source: Field | None) -> np.ndarray:
    return read_numbers(sheet, source) if source else np.full(len(sheet), np.nan)


def _from_columns(
    sheet: Sheet, columns: dict[tuple[str, int], Field], grades: list[Grades]
) -> list[_Part]:
    parts = []
    for (measure, term), source in columns.items():
        if measure == "gpa":
            gpa, credits = (
                read_numbers(sheet, source),
                _credits(sheet, columns.get(("credits", term))),
            )
            grades.append(Grades(sheet, source, gpa))
            terms = pa.array(np.full(len(sheet), term, np.int32), mask=np.isnan(gpa))
            parts.append(_Part(sheet, _table(sheet, terms, gpa, credits)))
    return parts


def _from_rows(sheet: Sheet, grades: list[Grades]) -> _Part:
    source, terms = sheet.field("gpa") or sheet.field("score"), sheet.field("term")
    assert source and terms
    source.column = source.column.without(_PASSES)  # a pass carries no grade
    gpa, credits = read_numbers(sheet, source), _credits(sheet, sheet.field("credits"))
    grades.append(Grades(sheet, source, gpa))
    sheet.require_values(terms)
    if _course(sheet) and (weights := sheet.field("credits")):
        is_unweighted = weights.column.is_blank() & ~np.isnan(gpa)
        message = "is blank, so the course's grade cannot be weighted. Write 0 to leave it out."
        sheet.report_rows(is_unweighted, weights, message, quote=False)
    if years := sheet.field("academic_year"):
        sheet.require_values(years)
        year = sheet.convert(years, _academic_year, pa.int32())
        term = pc.add(pc.multiply(year, 100), sheet.convert(terms, _semester, pa.int32()))
    else:
        term = sheet.convert(
            terms, _dated_term if _is_by_calendar(sheet) else _semester, pa.int32()
        )
    return _Part(sheet, _table(sheet, term.cast(pa.int32()), gpa, credits))


def _academic_year(text: str) -> int:
    if match := re.fullmatch(r"((?:19|20)\d\d)(?:\.0|[-~/–—]\d\d(?:\d\d)?)?(?:学?年度?)?", text):
        return int(match[1])
    if match := re.fullmatch(rf"[第大]?{_N}(?:学年)?", text):
        return small_number(match[1])
    raise BadValue("is not an academic year. Write it like 2023-2024.")


def _semester(text: str) -> int:
    match = re.fullmatch(rf"(?i)(?:第|term|semester)? ?{_N}(?:\.0+)?(?:学期)?", text)
    if match and 1 <= small_number(match[1]) <= MAX_TERM:
        return small_number(match[1])
    for number, season in enumerate(("秋|上|fall|autumn", "春|下|spring", "夏|小|短|summer"), 1):
        if re.fullmatch(rf"({season})季?(学期)?", text, re.IGNORECASE):
            return number
    raise BadValue(f"is not a term. Number terms from 1 to {MAX_TERM}.")


def _dated_term(text: str) -> int:
    """2023-2024-1, 2023-2024学年第一学期, 20231 or 2024春, as a number that sorts in time."""
    match = re.fullmatch(r"((?:19|20)\d\d)([-~/–—]\d{4})?(?:学?年度?)?[- ]?\(?(.+?)\)?", text)
    if not match:
        raise BadValue("is not a term. Write it like 2023-2024-1.")
    is_calendar_spring = not match[2] and re.match("(?i)春|夏|spring|summer", match[3])
    return (int(match[1]) - bool(is_calendar_spring)) * 100 + _semester(match[3])


def _report_strangers(sheets: Sequence[Sheet], students: Sequence[Sheet]) -> None:
    known = pa.concat_arrays([sheet.named("student_id")[0].column.values for sheet in students])
    sources = [sheet.named("student_id")[0] for sheet in sheets]
    asked = pa.chunked_array([source.column.values for source in sources], pa.string())
    is_known, start = flags(pc.is_in(asked, known).combine_chunks()), 0
    for sheet, source in zip(sheets, sources, strict=True):
        is_stranger = ~is_known[start:][source.column.codes] & ~source.column.is_blank()
        sheet.report_rows(
            is_stranger, source, "is not in students. Add the student, or erase them."
        )
        start += len(source.column.values)


def _report_repeats(parts: Sequence[_Part]) -> None:
    sources = [(part.sheet, part.sheet.named("student_id")[0]) for part in parts]
    if not sources:
        return
    distinct = numbered([source.column.values for _, source in sources])
    courses = [_course(sheet) for sheet, _ in sources]
    course_codes = numbered([course.column.plain() for course in courses if course])
    stride = int(course_codes.max(initial=0)) + 2
    keys, start = [], 0
    for part, (_, source), course in zip(parts, sources, courses, strict=True):
        student = distinct[start:][source.column.codes].astype(np.int64)
        start += len(source.column.values)
        term = part.table["term"].fill_null(-1).to_numpy()
        own = (student * 1_000 + term) * stride
        if course:
            own, course_codes = own + course_codes[: len(own)] + 1, course_codes[len(own) :]
        keys.append(np.where((student < 0) | (term < 0), -1, own))
    what = "course and term" if any(courses) else "term"
    message = (
        f"has the same {what} in {{first}}. Keep one; or, if terms restart each year, add 学年."
    )
    report_repeats(sources, np.concatenate(keys), message)

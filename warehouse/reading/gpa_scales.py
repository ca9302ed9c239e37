"""Finds grades that are not on the same scale as the rest."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from warehouse.reading.sheet import Field, Sheet

_TOPS = (4, 5, 10, 20, 100)
# A file has a lower scale if it stays under a top that the others pass so often that chance
# would do it less than once in a million.
_CHANCE = 1e-6


@dataclass(frozen=True)
class Grades:
    sheet: Sheet
    source: Field
    values: np.ndarray


def check_scales(columns: Sequence[Grades]) -> None:
    by_sheet: dict[int, list[Grades]] = defaultdict(list)
    for grades in columns:
        by_sheet[id(grades.sheet)].append(grades)
    summaries = []
    for parts in by_sheet.values():
        values = np.concatenate([part.values[~np.isnan(part.values)] for part in parts])
        if len(values):
            _report_strays(parts, values)
            above = {top: float(np.mean(values > top)) for top in _TOPS}
            summaries.append((parts[0].sheet, len(values), float(values.max()), above))
    for sheet, rows, highest, _ in summaries:
        for other, _, other_highest, above in summaries:
            scales = sheet.options.gpa_scale, other.options.gpa_scale
            if scales[0] and scales[1]:
                is_lower = scales[0] < scales[1]
            else:
                is_lower = any(highest <= t and (1 - above[t]) ** rows < _CHANCE for t in _TOPS)
            if is_lower:
                sheet.report(
                    f"has grades up to {highest:g}, but {other.origin.label} has them up to "
                    f"{other_highest:g}. Convert them to one scale. If they are on one, give it "
                    f"in study.yml: inputs: {{{sheet.origin.input}: {{gpa_scale: TOP}}}}"
                )
                break


def _report_strays(parts: Sequence[Grades], values: np.ndarray) -> None:
    """Percentages among grade points, or grade points among percentages."""
    sheet, typical = parts[0].sheet, np.median(values[values > 0]) if values.any() else 0
    top = sheet.options.gpa_scale or (10 if typical <= 5 else 20 if typical <= 20 else 150)
    has_points = (
        not sheet.options.gpa_scale and top > 20 and np.mean((values > 0) & (values <= 5)) > 0.05
    )
    message = (
        f"is not on the scale of the other grades, which are about {typical:g}. Correct it, or "
        "give the top of the scale as `gpa_scale` in study.yml."
    )
    for part in parts:
        is_point = has_points & (part.values > 0) & (part.values <= 5)
        sheet.report_rows((part.values > top) | is_point, part.source, message)

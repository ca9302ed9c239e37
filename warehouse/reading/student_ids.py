"""Student ids: whole, the same in every input, and one to a student."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from warehouse.reading.columns import restore_zeros
from warehouse.reading.privacy import ID_NUMBER
from warehouse.reading.sheet import Field, Sheet
from warehouse.reading.text import key


def tidy_ids(sheets: Sequence[Sheet]) -> None:
    """Undoes what Excel does to ids, over all the inputs that have them."""
    sources = [(sheet, source) for sheet in sheets if (source := sheet.field("student_id"))]
    for sheet, source in sources:
        if pc.match_substring(source.column.values, ".").true_count:
            message = "has lost digits in Excel. Export the ids again, formatted as text."
            sheet.report_rows(source.column.matches(r"^\d\.\d+[eE]\+?\d+$"), source, message)
            whole = pc.replace_substring_regex(source.column.values, r"^(\d+)\.0+$", r"\1")
            source.column = source.column.with_values(whole)
        is_allowed = key(source.header) in map(key, sheet.options.publish)
        is_long = pc.max(pc.binary_length(source.column.values)).as_py() == 18
        if is_long and not is_allowed and source.column.matches(f"^{ID_NUMBER}$").mean() > 0.5:
            line = sheet.origin.study_line(f"publish: [{source.header}]")
            message = f"holds ID numbers, which would be published. Use another id. Or: {line}"
            sheet.report(message, source.header)
    padded = restore_zeros([source.column for _, source in sources])
    for (_, source), column in zip(sources, padded, strict=True):
        source.column = column


def report_repeats(parts: Sequence[tuple[Sheet, Field]], keys: np.ndarray, message: str) -> None:
    """Reports each row whose key an earlier row has. `keys` runs through the sheets in turn.

    A negative key is no key. In `message`, `{first}` is where the earlier row stands.
    """
    ordered = np.sort(keys)
    if not np.any((ordered[1:] == ordered[:-1]) & (ordered[1:] >= 0)):
        return
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    earlier = np.where((first[inverse] < np.arange(len(keys))) & (keys >= 0), first[inverse], -1)
    starts = np.cumsum([0, *(len(sheet) for sheet, _ in parts)])
    for (sheet, source), start in zip(parts, starts, strict=False):
        codes = earlier[start : start + len(sheet)]
        errors = {}
        for position in np.unique(codes[codes >= 0]).tolist():
            holder = int(np.searchsorted(starts, position, side="right")) - 1
            other, row = parts[holder][0], parts[holder][0].rows[position - starts[holder]]
            where = (
                f"row {row}" if other.origin is sheet.origin else f"{other.origin.label}, row {row}"
            )
            errors[position] = message.format(first=where)
        sheet.report_codes(codes, errors, source)


def numbered(arrays: Sequence[pa.Array]) -> np.ndarray:
    """One number for each distinct value across the arrays, and -1 for null."""
    encoded = pc.dictionary_encode(pa.concat_arrays([pa.array([], pa.string()), *arrays]))
    return encoded.indices.fill_null(-1).to_numpy()

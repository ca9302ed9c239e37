"""Finds, from their values, the columns that a model must not use. Each finding is a reason."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from warehouse.learning.encoding import as_text

# What files put in a cell that does not apply, or does not apply yet.
PLACEHOLDERS = (
    "0",
    "-",
    "--",
    "/",
    "no",
    "none",
    "n/a",
    "na",
    "not applicable",
    "无",
    "否",
    "不适用",
)
MIN_EVIDENCE = 10  # filled cells that a group must lack before chance is ruled out
MIN_CATEGORY_ROWS = 5


def unusable_columns(
    frame: pd.DataFrame, labels: np.ndarray, classes: Sequence[str]
) -> dict[str, tuple[str, str]]:
    """The role and reason of each column that reveals `labels` or cannot inform them."""
    found = {}
    for name in frame.columns:
        column = frame[name]
        if column.nunique(dropna=False) < 2:
            found[name] = "feature", "is the same, or blank, for every past student"
        elif reason := _reveals_outcome(column, labels, classes):
            found[name] = "outcome", reason
        elif _names_individuals(column):
            found[name] = "identifier", "is text that differs for nearly every student"
    return found


def is_lacking(filled: float, rows: float, usual_share: float, ratio: float) -> bool:
    """Whether a group fills a column at under `ratio` of the usual rate, beyond chance."""
    expected = rows * usual_share
    return expected - filled >= MIN_EVIDENCE and filled <= ratio * expected


def _reveals_outcome(column: pd.Series, labels: np.ndarray, classes: Sequence[str]) -> str | None:
    codes, values = pd.factorize(column)
    is_placeholder = as_text(pd.Series(values)).str.lower().isin(PLACEHOLDERS).to_numpy()
    sizes = np.bincount(labels, minlength=len(classes))
    # A zero or a "no" is often a true value, so it takes a starker contrast than a blank does.
    for is_filled, ratio in ((codes >= 0, 0.05), ((codes >= 0) & ~is_placeholder[codes], 0.005)):
        filled = np.bincount(labels, is_filled, minlength=len(classes))
        shares = filled / np.maximum(sizes, 1)
        most = int(np.argmax(np.where(filled >= MIN_EVIDENCE, shares, -1)))
        for other in np.argsort(shares):
            if filled[most] >= MIN_EVIDENCE and is_lacking(
                filled[other], sizes[other], shares[most], ratio
            ):
                return (
                    f"is filled for {shares[most]:.0%} of {classes[most]} but {shares[other]:.0%} "
                    f"of {classes[other]}, so it is recorded once the destination is known"
                )
    return _restates_class(codes + 1, labels, classes)


def _restates_class(codes: np.ndarray, labels: np.ndarray, classes: Sequence[str]) -> str | None:
    students = np.bincount(codes)
    if len(students) * MIN_EVIDENCE > len(codes):
        return None  # with so many values, any column would fit the labels
    for position, name in enumerate(classes):
        members = np.bincount(codes, labels == position)
        mistakes = np.minimum(members, students - members).sum()
        smaller_side = min(members.sum(), len(codes) - members.sum())
        if smaller_side >= MIN_EVIDENCE and mistakes <= 0.02 * smaller_side:
            return f"tells by itself who is {name}, so it restates the destination"
    return None


def _names_individuals(column: pd.Series) -> bool:
    if pd.api.types.is_numeric_dtype(column):
        return False
    counts = column.value_counts()
    return counts[counts >= MIN_CATEGORY_ROWS].sum() < 0.1 * counts.sum()

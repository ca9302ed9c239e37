"""The rows, labels and variables that estimators are compared on."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sqlglot import exp

from warehouse.analyses.expressions import parse
from warehouse.classify.options import ClassifyOptions
from warehouse.errors import Unsupported, UserError, did_you_mean
from warehouse.learning.encoding import Encoder, as_text

MOST_CLASSES = 100


@dataclass(frozen=True)
class Problem:
    classes: list[str]
    labels: np.ndarray
    numbers: np.ndarray
    categories: pd.DataFrame

    @classmethod
    def of(cls, frame: pd.DataFrame, options: ClassifyOptions) -> "Problem":
        frame = frame[frame[options.y].notna()]
        if len(frame) > options.max_rows:
            frame = frame.sample(options.max_rows, random_state=options.seed)
        labels, classes = pd.factorize(as_text(frame[options.y]), sort=True)
        if len(classes) > MOST_CLASSES:
            raise UserError(
                f"`y: {options.y}` has {len(classes):,} values, and the limit is {MOST_CLASSES} "
                "classes. Group them with an expression."
            )
        sizes = np.bincount(labels)
        if len(classes) < 2:
            raise Unsupported(f"{options.y} has fewer than two classes")
        if sizes.min() < 2:
            raise Unsupported(
                f"the class {classes[sizes.argmin()]} has one row, which cannot be both learned "
                "from and tested on; leave it out with `where`"
            )
        if len(frame) < 2 * options.folds:
            raise Unsupported(f"{len(frame)} rows are too few for {options.folds} folds")
        variables = frame[_variables(frame, options)]
        is_number = np.array(
            [t.kind in "biuf" and n not in options.categorical for n, t in variables.dtypes.items()]
        )
        numbers = variables.loc[:, is_number].to_numpy(float, na_value=np.nan)
        return cls(list(classes), labels, numbers, variables.loc[:, ~is_number])

    @property
    def is_categorical(self) -> np.ndarray:
        return np.repeat([False, True], [self.numbers.shape[1], self.categories.shape[1]])

    def matrices(self, train: np.ndarray, held_out: np.ndarray) -> list[np.ndarray]:
        """Categories are coded by the training rows alone."""
        encoder = Encoder.fit(self.categories.iloc[train], self.categories.columns)
        return [
            np.hstack([self.numbers[rows], encoder.transform(self.categories.iloc[rows])])
            for rows in (train, held_out)
        ]


def _variables(frame: pd.DataFrame, options: ClassifyOptions) -> list[str]:
    for option in ("exclude", "categorical"):
        for name in getattr(options, option):
            if name not in frame:
                hint = did_you_mean(name, frame.columns)
                raise UserError(f'`{option}` names "{name}", which is not a variable.{hint}')
    left_out = {options.y.lower()}
    if options.x is None or "*" in options.x:
        left_out |= {"student_id", *_columns_in(options.y)}
    names = [n for n in frame if n.lower() not in left_out and n not in options.exclude]
    if not names:
        raise UserError("no variable is left to classify by. Name some in `x`.")
    return names


def _columns_in(expression: str) -> set[str]:
    """What `y` is computed from would give it away."""
    try:
        return {column.name.lower() for column in parse(expression).find_all(exp.Column)}
    except UserError:  # a column's own name need not be valid SQL
        return set()

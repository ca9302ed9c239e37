"""The discriminants whose plugins are more than a class."""

from functools import partial
from typing import Any

import numpy as np
from sklearn.compose import make_column_transformer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder

from warehouse.highdim.discriminant import PCALDA, ClippedLDA, ShrinkageLDA

shrinkage_lda_mean = partial(ShrinkageLDA, shrink_mean=True)
clipped_lda_mean = partial(ClippedLDA, shrink_mean=True)


def pca_lda(categorical_features: np.ndarray, **parameters: Any) -> Pipeline:
    """Takes the matrix unprepared, because filling its blanks would defeat the method."""
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False, max_categories=40)
    prepare = make_column_transformer(
        (one_hot, np.flatnonzero(categorical_features)), remainder="passthrough"
    )
    return make_pipeline(prepare, PCALDA(**parameters))

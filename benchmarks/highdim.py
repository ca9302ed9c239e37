"""Our discriminants beside scikit-learn's: `python -m benchmarks.highdim FOLDER [PART]`.

FOLDER holds golub.csv.gz, khan.csv.gz and mfeat.csv.gz, each with its label first. PART is `real`,
`simulation` or `speed`; all three run by default. scikit-learn's shrinkage LDA takes minutes a
fit on golub, so `real` gives it the equivalent solution in the span of the rows, which `speed`
checks against the real thing.
"""

import sys
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.covariance import ledoit_wolf_shrinkage
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import RepeatedStratifiedKFold, StratifiedShuffleSplit
from sklearn.preprocessing import StandardScaler

from warehouse.highdim.discriminant import PCALDA, ClippedLDA, ShrinkageLDA

Sample = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]
THEIR_SHRINKAGE = LinearDiscriminantAnalysis(solver="lsqr", shrinkage="auto")
ESTIMATORS = {
    "shrinkage_lda": ShrinkageLDA(),
    "shrinkage_lda_mean": ShrinkageLDA(shrink_mean=True),
    "clipped_lda": ClippedLDA(),
    "clipped_lda_mean": ClippedLDA(shrink_mean=True),
    "pca_lda": PCALDA(),
    "sklearn plain": LinearDiscriminantAnalysis(),
    "sklearn shrinkage": THEIR_SHRINKAGE,
}


class WoodburyLDA(BaseEstimator):
    """scikit-learn's estimate is a diagonal plus a low rank, so Woodbury's identity inverts it."""

    def fit(self, rows: np.ndarray, labels: np.ndarray) -> Self:
        self.classes_, sizes = np.unique(labels, return_counts=True)
        means, factors, diagonal = [], [], 0
        for label, prior in zip(self.classes_, sizes / len(rows), strict=True):
            scaler = StandardScaler().fit(own := rows[labels == label])
            scaled = scaler.transform(own)
            weight = ledoit_wolf_shrinkage(scaled)
            diagonal += prior * weight * scaled.var(axis=0).mean() * scaler.scale_**2
            factors.append((own - scaler.mean_) * np.sqrt(prior * (1 - weight) / len(own)))
            means.append(scaler.mean_)
        factor, plain = np.vstack(factors), np.array(means) / diagonal
        inner = np.eye(len(factor)) + factor / diagonal @ factor.T
        self.coef_ = plain - plain @ factor.T @ np.linalg.solve(inner, factor / diagonal)
        self.intercept_ = np.log(sizes / len(rows)) - (self.coef_ * means).sum(axis=1) / 2
        return self

    def predict(self, rows: np.ndarray) -> np.ndarray:
        return self.classes_[(rows @ self.coef_.T + self.intercept_).argmax(axis=1)]


def read(folder: Path, name: str) -> tuple[np.ndarray, np.ndarray]:
    table = pd.read_csv(folder / f"{name}.csv.gz")
    return table.iloc[:, 1:].to_numpy(float), pd.factorize(table.iloc[:, 0])[0]


def accuracies(samples: Iterator[Sample]) -> pd.Series:
    found = []
    for rows, labels, new, truth in samples:
        fast = {"sklearn shrinkage": WoodburyLDA()} if rows.shape[1] > 1000 else {}
        found.append(
            {
                name: np.mean(clone(estimator).fit(rows, labels).predict(new) == truth)
                for name, estimator in (ESTIMATORS | fast).items()
            }
        )
    return 100 * pd.DataFrame(found).mean()


def real(folder: Path) -> None:
    folds, results = RepeatedStratifiedKFold(n_splits=5, n_repeats=10, random_state=0), {}
    for case, splits in {
        "golub": folds,
        "khan": folds,
        "mfeat": RepeatedStratifiedKFold(n_splits=5, n_repeats=2, random_state=0),
        "mfeat, 200 rows": StratifiedShuffleSplit(10, train_size=200, random_state=0),
    }.items():
        rows, labels = read(folder, case.partition(",")[0])
        samples = ((rows[a], labels[a], rows[b], labels[b]) for a, b in splits.split(rows, labels))
        results[case] = accuracies(samples)
    print(pd.DataFrame(results).round(1).to_string())


def simulated(correlation: float, is_dense: bool) -> Iterator[Sample]:
    """The paper gives the sizes and correlations. Three classes, AR(1) and the means are ours."""
    positions = np.arange(300)
    root = np.linalg.cholesky(correlation ** np.abs(positions - positions[:, None]))
    labels = np.arange(180 + 1200) % 3
    for seed in range(50):
        random = np.random.default_rng(seed)
        blocks = 0.6 * (positions // 20 == np.arange(3)[:, None])
        means = random.normal(0, 0.15, (3, 300)) if is_dense else blocks
        rows = random.normal(size=(len(labels), 300)) @ root.T + means[labels]
        yield rows[:180], labels[:180], rows[180:], labels[180:]


def simulation(_: Path) -> None:
    results = {
        (means, correlation): accuracies(simulated(correlation, means == "dense"))
        for means in ("blocks", "dense")
        for correlation in (0.1, 0.3, 0.6, 0.8)
    }
    print(pd.DataFrame(results).round(1).to_string())


def speed(folder: Path) -> None:
    rows, labels = read(folder, "golub")
    seconds, fitted = {}, {}
    for name in ("shrinkage_lda", "clipped_lda", "sklearn shrinkage"):
        started = time.perf_counter()
        fitted[name] = clone(ESTIMATORS[name]).fit(rows, labels)
        seconds[name] = time.perf_counter() - started
    for name, taken in seconds.items():
        print(f"{name:20}{taken:9.3f} s{seconds['sklearn shrinkage'] / taken:9.0f}x")
    theirs, ours = fitted["sklearn shrinkage"].coef_[0], WoodburyLDA().fit(rows, labels).coef_
    difference = np.abs(ours[1] - ours[0] - theirs).max() / np.abs(theirs).max()
    print(f"Woodbury's form differs from scikit-learn's coefficients by {difference:.0e}")


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    warnings.filterwarnings("ignore", "Variables are collinear")
    for part in (real, simulation, speed):
        if sys.argv[2:] in ([], [part.__name__]):
            part(Path(sys.argv[1]))


if __name__ == "__main__":
    main()

"""Recursive feature elimination inside the folds, and its stability under the bootstrap."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from warehouse.destinations.boosting import boost, tree_margins
from warehouse.destinations.effort import Effort
from warehouse.destinations.samples import Split
from warehouse.destinations.search import judge

# Small trees and long steps rank features much as a tuned model does, at a tenth of the cost.
_PROBE = {"n_estimators": 25, "max_depth": 3, "learning_rate": 0.45, "reg_lambda": 20.0}
_MOST_SINGLE_STEPS = 50


@dataclass(frozen=True)
class Selection:
    ranking: list[str]  # of the whole training set, best first
    fold_rankings: list[list[str]]  # each from that fold's training rows alone
    count: int
    curve: pd.DataFrame  # validation scores by number of features

    @property
    def kept(self) -> list[str]:
        return self.ranking[: self.count]

    def applied_to(self, folds: Sequence[Split]) -> list[Split]:
        pairs = zip(folds, self.fold_rankings, strict=True)
        return [fold.select(ranking[: self.count]) for fold, ranking in pairs]


def select_features(
    whole: Split, folds: Sequence[Split], required: Collection[str], effort: Effort, seed: int
) -> Selection:
    counts = _counts(len(whole.encoder.names), max(len(required), 1), effort)
    *by_fold, (ranking, _) = Parallel(prefer="threads")(
        delayed(_eliminate)(split, counts, required, seed, scored=split is not whole)
        for split in [*folds, whole]
    )
    truth = np.concatenate([fold.held_out_y for fold in folds])
    curve = pd.DataFrame(
        {"n_features": count} | judge(np.concatenate([m[step] for _, m in by_fold]), truth)
        for step, count in enumerate(counts)
    )
    best = curve.macro_f1.argmax() if effort.objective == "macro_f1" else curve.log_loss.argmin()
    curve["is_chosen"] = curve.index == best
    return Selection(ranking, [order for order, _ in by_fold], counts[best], curve)


def stability(
    whole: Split, count: int, required: Collection[str], effort: Effort, seed: int
) -> pd.Series:
    """The share of bootstrap samples in which each feature is among the `count` that are kept."""
    names, n_rows = whole.encoder.names, len(whole.y)
    if count == len(names):
        return pd.Series(1.0, names)
    counts = _counts(len(names), count, effort)
    samples = np.random.default_rng(seed).integers(n_rows, size=(effort.bootstraps, n_rows))
    rankings = Parallel(prefer="threads")(
        delayed(_eliminate)(whole.resample(rows), counts[:-1], required, seed, scored=False)
        for rows in samples
    )
    return pd.Series({n: np.mean([n in order[:count] for order, _ in rankings]) for n in names})


def _counts(most: int, fewest: int, effort: Effort) -> list[int]:
    counts = [most]
    while counts[-1] > fewest:
        share = effort.kept_per_step if counts[-1] <= _MOST_SINGLE_STEPS else 0.7
        counts.append(max(fewest, min(counts[-1] - 1, round(counts[-1] * share))))
    return counts


def _eliminate(
    split: Split, counts: Sequence[int], required: Collection[str], seed: int, *, scored: bool
) -> tuple[list[str], list[np.ndarray]]:
    """Features from last to first dropped, and the held-out margins at each count."""
    ranking, margins = split.encoder.names, []
    for count in counts:
        survivors = split.select(ranking[:count])
        booster = boost(survivors, _PROBE, seed)
        if scored:
            margins.append(tree_margins(booster, survivors.held_out_x))
        gains = booster.get_score(importance_type="total_gain")
        worth = {
            name: (name in required, gains.get(f"f{position}", 0.0))
            for position, name in enumerate(survivors.encoder.names)
        }
        ranking[:count] = sorted(worth, key=worth.__getitem__, reverse=True)
    return ranking, margins

"""A mean for many variables on comparable scales (after Wang, Tong, Cao and Miao 2014)."""

import numpy as np


def shrunken_mean(rows: np.ndarray) -> np.ndarray:
    """The sample mean, pulled towards the average of its entries as far as noise explains it."""
    n, p = rows.shape
    mean = rows.mean(axis=0)
    if n < 2:
        return mean
    target = mean.mean()
    noise = rows.var(axis=0, ddof=1).sum() / n
    signal = ((mean - target) ** 2).sum() - noise + rows.sum(axis=1).var(ddof=1) / (n * p)
    weight = signal / (noise + signal) if signal > 0 else 0.0
    return weight * mean + (1 - weight) * target

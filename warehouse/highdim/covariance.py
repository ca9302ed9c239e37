"""Covariance estimates that stay invertible when variables outnumber rows."""

from dataclasses import dataclass

import numpy as np

# Below this, the kernel of the smallest eigenvalue reaches zero (Ledoit and Wolf 2020).
FEWEST_DEGREES_OF_FREEDOM = 12
_ROOT5 = np.sqrt(5)


@dataclass(frozen=True)
class Covariance:
    """D (U diag(values) U' + rest (I - UU')) D, kept in factors so that it is never p by p."""

    vectors: np.ndarray  # U: p by r, orthonormal
    values: np.ndarray
    rest: float  # the eigenvalue of every other direction
    scale: np.ndarray  # the diagonal of D

    def solve(self, rows: np.ndarray) -> np.ndarray:
        """`rows` times the inverse."""
        scaled = rows / self.scale
        inside = (scaled @ self.vectors * (1 / self.values - 1 / self.rest)) @ self.vectors.T
        return (inside + scaled / self.rest) / self.scale


def nonlinear_shrinkage(residuals: np.ndarray, n: int) -> Covariance:
    """Ledoit and Wolf's (2020) analytical estimate, from centred rows with n degrees of freedom."""
    sample, vectors = _spectrum(residuals, n)
    p, rank = vectors.shape
    repeated = len(residuals) - len({row.tobytes() for row in residuals})
    is_wide = n - repeated <= rank < p and rank >= FEWEST_DEGREES_OF_FREEDOM
    if is_wide:
        n = rank  # a repeated row brings no new direction
    elif n < FEWEST_DEGREES_OF_FREEDOM:
        raise ValueError(
            f"nonlinear shrinkage needs {FEWEST_DEGREES_OF_FREEDOM} more rows than classes, "
            f"and has {n} more"
        )
    h = n ** (-1 / 3)
    x = (sample[:, None] - sample) / (h * sample)
    density = (3 / (4 * _ROOT5) * np.maximum(1 - x**2 / 5, 0) / (h * sample)).mean(axis=1)
    hilbert = (_kernel_hilbert(x) / (h * sample)).mean(axis=1)
    if is_wide:
        values = 1 / (np.pi**2 * sample * (density**2 + hilbert**2))
        at_zero = (_kernel_hilbert(np.array(-1 / h)) / (h * sample)).mean()
        rest = 1 / (np.pi * (p / n - 1) * at_zero)
    else:
        c = rank / n  # nor does a collinear column
        spread = np.pi * c * sample
        values = sample / ((spread * density) ** 2 + (1 - c - spread * hilbert) ** 2)
        rest = values.min()
    if (edge := int(np.sqrt(rank))) >= abs(n - p):
        # With as many rows as variables, the lowest eigenvalues touch zero and lie too far apart
        # for their kernels to overlap, so the formula would leave them near zero.
        floor = np.median(values[: 3 * edge])
        values[:edge], rest = np.maximum(values[:edge], floor), max(rest, floor)
    return Covariance(vectors, values, rest, np.ones(p))


def eigenvalue_clipping(residuals: np.ndarray) -> Covariance:
    """Flattens the correlation eigenvalues under the Marchenko-Pastur edge (Laloux et al. 1999).

    `residuals` are centred, and no column is constant.
    """
    n, p = residuals.shape
    deviations = np.sqrt((residuals**2).mean(axis=0))
    sample, vectors = _spectrum(residuals / deviations, n)
    is_signal = sample >= (1 + np.sqrt(p / n)) ** 2
    if is_signal.all():  # collinear columns: keep some noise, or there would be no inverse
        is_signal[0] = False
    rest = sample[~is_signal].sum() / (p - is_signal.sum())
    values, vectors = sample[is_signal], vectors[:, is_signal]
    diagonal = vectors**2 @ (values - rest) + rest
    return Covariance(vectors, values, rest, deviations / np.sqrt(diagonal))


def _spectrum(residuals: np.ndarray, n: int) -> tuple[np.ndarray, np.ndarray]:
    """The nonzero eigenvalues of X'X / n, ascending, and their vectors, by the smaller product."""
    is_wide = residuals.shape[1] > len(residuals)
    product = residuals @ residuals.T if is_wide else residuals.T @ residuals
    values, vectors = np.linalg.eigh(product)
    kept = values > values[-1] * max(residuals.shape) * np.finfo(float).eps
    values, vectors = values[kept], vectors[:, kept]
    return values / n, residuals.T @ (vectors / np.sqrt(values)) if is_wide else vectors


def _kernel_hilbert(x: np.ndarray) -> np.ndarray:
    """The Hilbert transform of the Epanechnikov kernel."""
    with np.errstate(divide="ignore", invalid="ignore"):
        logarithm = np.nan_to_num(np.log(np.abs((_ROOT5 - x) / (_ROOT5 + x))), posinf=0, neginf=0)
        exact = -0.3 * x + 3 / (4 * _ROOT5) * (1 - x**2 / 5) * logarithm
        # Far out those two terms cancel and lose every digit, so use the series in 1 / x.
        series = -(1 + (1 + 15 / 7 / x**2) / x**2) / x
    return np.where(np.abs(x) > 100, series, exact) / np.pi

"""Poisson pseudo-maximum likelihood (Santos Silva and Tenreyro 2006), with absorbed effects."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.linalg import cg
from scipy.special import xlogy

from warehouse.errors import Unsupported

_MAX_STEPS = 200


@dataclass(frozen=True)
class PoissonFit:
    rows: np.ndarray  # those used: all but the zeros that the model predicts exactly
    statuses: list[str]  # for each column of x: ok, absorbed, collinear or separated
    beta: np.ndarray  # for the columns that are ok
    mu: np.ndarray
    influence: np.ndarray  # each row's contribution to the error in beta

    def covariance(self, clusters: list[np.ndarray]) -> np.ndarray:
        """Clustered one or two ways (Cameron, Gelbach and Miller 2011), each scaled by G/(G-1)."""
        if len(clusters) == 2:
            first, second = clusters
            both = first * (second.max() + 1) + second
            return self.covariance([first]) + self.covariance([second]) - self.covariance([both])
        sums = _dummies(clusters).T @ self.influence
        return sums.T @ sums * len(sums) / (len(sums) - 1)


def deviance(y: np.ndarray, mu: np.ndarray | float) -> float:
    return float(2 * (xlogy(y, y / mu) - y + mu).sum())


def fit_poisson(y: np.ndarray, x: np.ndarray, effects: list[np.ndarray]) -> PoissonFit:
    """`effects` holds one or more groupings of the rows, as whole numbers from zero."""
    has_flows = [np.bincount(groups, y)[groups] > 0 for groups in effects]
    rows = np.flatnonzero(np.all(has_flows, axis=0))
    if not len(rows):
        raise Unsupported("every flow is zero")
    scale = np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), 1.0)
    x = (x - x.mean(axis=0)) / scale
    statuses = ["ok"] * x.shape[1]
    for attempt in range(_MAX_STEPS):
        dummies = _dummies([groups[rows] for groups in effects])
        for j, status in enumerate(_identification(x[rows], dummies)):
            if status != "ok" and statuses[j] == "ok":
                statuses[j] = "separated" if attempt else status
        usable = np.array(statuses) == "ok"
        beta, mu, is_separated = _iterate(y[rows], x[rows][:, usable], dummies)
        if not is_separated.any():
            break
        rows = rows[~is_separated]
    within = _partial_out(x[rows][:, usable], dummies, mu)
    bread = np.linalg.inv(within.T @ (within * mu[:, None]))
    influence = (within * (y[rows] - mu)[:, None]) @ bread
    return PoissonFit(rows, statuses, beta / scale[usable], mu, influence / scale[usable])


def _dummies(groupings: list[np.ndarray]) -> sparse.csr_array:
    n = len(groupings[0])
    codes = [pd.factorize(groups)[0] for groups in groupings]
    return sparse.hstack([sparse.csr_array((np.ones(n), (np.arange(n), c))) for c in codes], "csr")


def _partial_out(columns: np.ndarray, dummies: sparse.csr_array, weights: np.ndarray) -> np.ndarray:
    """Residuals from the weighted regression on the effects, by conjugate gradients."""
    root = np.sqrt(weights)
    design = sparse.csr_array(dummies * root[:, None] / np.sqrt(dummies.T @ weights))
    gram = design.T @ design
    residuals = columns.copy()
    for column in residuals.T:
        target = column * root
        tolerance = 1e-12 * np.linalg.norm(target)
        solution, unfinished = cg(gram, design.T @ target, rtol=0, atol=tolerance, maxiter=10_000)
        if unfinished:
            raise Unsupported("the fixed effects did not converge")
        column -= design @ solution / root
    return residuals


def _identification(x: np.ndarray, dummies: sparse.csr_array) -> list[str]:
    """Whether each standardised column adds to the effects and to the columns before it."""
    statuses, basis, floor = [], np.empty((len(x), 0)), 1e-7 * np.sqrt(len(x))
    for column in _partial_out(x, dummies, np.ones(len(x))).T:
        novel = column - basis @ (basis.T @ column)
        if np.linalg.norm(novel) > floor:
            basis = np.c_[basis, novel / np.linalg.norm(novel)]
            statuses.append("ok")
        else:
            statuses.append("collinear" if np.linalg.norm(column) > floor else "absorbed")
    return statuses


def _iterate(
    y: np.ndarray, x: np.ndarray, dummies: sparse.csr_array
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Newton's method. Returns beta, the fitted means and the zeros found to be separated."""
    eta, misfit = np.log((y + y.mean()) / 2), np.inf
    for _ in range(_MAX_STEPS):
        mu = np.exp(eta)
        working = eta + (y - mu) / mu
        within = _partial_out(np.c_[working, x], dummies, mu)
        root = np.sqrt(mu)
        beta = np.linalg.lstsq(within[:, 1:] * root[:, None], within[:, 0] * root)[0]
        step = (y - mu) / mu - (within[:, 0] - within[:, 1:] @ beta)
        # Where no estimate exists, some zeros sink at every step while all else stands still.
        sinking = (y == 0) & (step < -1e-4)
        if np.abs(step[~sinking]).max() < 1e-7:
            return beta, np.exp(eta + step), sinking
        with np.errstate(all="ignore"):
            for _ in range(50):
                reached = deviance(y, np.exp(np.maximum(eta + step, -300)))
                if reached <= misfit + 1e-9 * y.sum():
                    break
                step /= 2
        eta, misfit = np.maximum(eta + step, -300), reached
    raise Unsupported("the Poisson fit did not converge")

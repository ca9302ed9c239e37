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
    residual: np.ndarray
    within: np.ndarray  # the columns that are ok, net of the effects
    effects: list[np.ndarray]

    def influence(self) -> np.ndarray:
        """Each row's contribution to the error in beta."""
        bread = np.linalg.inv(self.within.T @ (self.within * self.mu[:, None]))
        return (self.within * self.residual[:, None]) @ bread

    def shift(self, kept: np.ndarray) -> np.ndarray:
        """One Newton step from beta on the `kept` rows. NaN for a term that they cannot fit."""
        mu, scale = self.mu[kept], np.sqrt(self.mu @ self.within**2 / self.mu.sum())
        columns = np.c_[self.residual[kept] / mu, self.within[kept] / scale]
        dummies = _dummies([groups[kept] for groups in self.effects])
        net = _partial_out(columns, dummies, mu) * np.sqrt(mu / self.mu.mean())[:, None]
        usable = np.array(_identification(net[:, 1:])) == "ok"
        step = np.full(len(scale), np.nan)
        step[usable] = np.linalg.lstsq(net[:, 1:][:, usable], net[:, 0])[0]
        return step / scale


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
        net = _partial_out(x[rows], dummies, np.ones(len(rows)))
        for j, status in enumerate(_identification(net)):
            if status != "ok" and statuses[j] == "ok":
                statuses[j] = "separated" if attempt else status
        usable = np.array(statuses) == "ok"
        beta, mu, is_separated = _iterate(y[rows], x[rows][:, usable], dummies)
        if not is_separated.any():
            break
        rows = rows[~is_separated]
    within = _partial_out(x[rows][:, usable], dummies, mu) * scale[usable]
    effects = [groups[rows] for groups in effects]
    return PoissonFit(rows, statuses, beta / scale[usable], mu, y[rows] - mu, within, effects)


def _dummies(groupings: list[np.ndarray]) -> sparse.csr_array:
    n = len(groupings[0])
    codes = [pd.factorize(groups)[0] for groups in groupings]
    starts = np.cumsum([0, *(c.max() + 1 for c in codes[:-1])])
    columns = (np.column_stack(codes) + starts).ravel()
    return sparse.csr_array((np.ones(len(columns)), columns, np.arange(n + 1) * len(codes)))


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


def _identification(x: np.ndarray) -> list[str]:
    """Whether each column, standardised and then net of the effects, adds to those before it."""
    statuses, basis, floor = [], np.empty((len(x), 0)), 1e-7 * np.sqrt(len(x))
    for column in x.T:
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

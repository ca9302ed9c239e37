import json

import numpy as np
import pandas as pd
import pytest

from warehouse.highdim.covariance import eigenvalue_clipping, nonlinear_shrinkage
from warehouse.highdim.means import shrunken_mean
from warehouse.highdim.missing_pca import penalised_spectrum


@pytest.fixture
def reference(shared):
    def load(case, file="data"):
        folder = shared / "methods" / "reference" / case
        document = json.loads((folder / "expected.json").read_text("utf-8"))
        rows = pd.read_csv(folder / f"{file}.csv").to_numpy()
        return rows, document["expected"], document["tolerance"]

    return load


def dense(covariance):
    return np.linalg.inv(covariance.solve(np.eye(len(covariance.scale))))


def assert_matches(matrix, expected, tolerance):
    found = {
        "eigenvalues_ascending": np.linalg.eigvalsh(matrix),
        "diagonal": np.diag(matrix),
        "first_row": matrix[0],
    }
    for name, values in found.items():
        np.testing.assert_allclose(values, expected[name], **tolerance)


@pytest.mark.parametrize("shape", ["tall", "wide"])
def test_nonlinear_shrinkage_matches_nonlinshrink(reference, shape):
    rows, expected, tolerance = reference("cov_nonlinear_shrinkage", shape)
    found = nonlinear_shrinkage(rows - rows.mean(axis=0), len(rows) - 1)
    assert_matches(dense(found), expected[shape], tolerance)


def test_clipping_matches_pyrmt(reference):
    rows, expected, tolerance = reference("cov_mp_clipping")
    assert_matches(dense(eigenvalue_clipping(rows - rows.mean(axis=0))), expected, tolerance)


def test_shrunken_mean_matches_the_double_sum_form(reference):
    rows, expected, tolerance = reference("mean_shrinkage")
    np.testing.assert_allclose(shrunken_mean(rows), expected["mean"], **tolerance)


def test_penalised_covariance_matches_numerical_minimisation(reference):
    rows, expected, tolerance = reference("cov_missing_lounici")
    filled = np.nan_to_num(rows - np.nanmean(rows, axis=0))
    values, vectors = penalised_spectrum(filled, expected["delta"], rows.shape[1], 0.2)
    np.testing.assert_allclose(vectors.T * values @ vectors, expected["penalised"], **tolerance)


def test_wide_clipping_equals_the_recipe_on_the_full_matrix():
    random = np.random.default_rng(0)
    rows = (random.normal(size=(30, 80)) + random.normal(size=(30, 1))) * np.arange(1, 81)
    values, vectors = np.linalg.eigh(np.corrcoef(rows.T))
    is_noise = values < (1 + np.sqrt(80 / 30)) ** 2
    values[is_noise] = values[is_noise].mean()
    clipped = vectors * values @ vectors.T
    scale = rows.std(axis=0) / np.sqrt(np.diag(clipped))
    found = dense(eigenvalue_clipping(rows - rows.mean(axis=0)))
    np.testing.assert_allclose(found, clipped * np.outer(scale, scale), rtol=1e-7)


@pytest.mark.parametrize("n", [60, 99, 100, 101, 102, 300])
def test_shrinkage_is_far_nearer_the_truth_than_the_sample_covariance(n):
    rows = np.random.default_rng(n).normal(size=(n, 100))
    found = dense(nonlinear_shrinkage(rows - rows.mean(axis=0), n - 1))
    assert np.linalg.norm(found - np.eye(100)) < np.linalg.norm(np.cov(rows.T) - np.eye(100)) / 2

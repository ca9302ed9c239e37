import tracemalloc

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.preprocessing import scale
from sklearn.utils.estimator_checks import check_estimator

from warehouse.highdim.discriminant import PCALDA, ClippedLDA, ShrinkageLDA
from warehouse.highdim.missing_pca import MissingPCA

DISCRIMINANTS = [ShrinkageLDA(), ClippedLDA(), ShrinkageLDA(True), ClippedLDA(True)]


def planted(n, p, seed=0, gap=1.5):
    """Three classes that differ in 30 variables, under one common factor."""
    random = np.random.default_rng(seed)
    labels = np.arange(n) % 3
    rows = random.normal(size=(n, p)) + random.normal(size=(n, 1))
    rows[:, :30] += gap * (np.arange(30) % 3 == labels[:, None])
    return rows, labels


@pytest.mark.parametrize("estimator", [*DISCRIMINANTS[1:3], PCALDA(), MissingPCA()], ids=repr)
def test_scikit_learn_accepts_it(estimator):
    check_estimator(estimator, on_skip=None)


def test_with_many_rows_shrinkage_is_plain_lda():
    rows, labels = planted(20_000, 30, gap=0.5)
    plain = LinearDiscriminantAnalysis().fit(rows, labels).predict_proba(rows)
    assert np.abs(ShrinkageLDA().fit(rows, labels).predict_proba(rows) - plain).mean() < 0.005


@pytest.mark.parametrize("estimator", DISCRIMINANTS, ids=repr)
@pytest.mark.parametrize("n", [60, 101, 103, 105, 300])
def test_it_holds_where_rows_equal_variables(estimator, n):
    assert estimator.fit(*planted(n, 100)).score(*planted(600, 100, seed=1)) > 0.95


@pytest.mark.parametrize("estimator", DISCRIMINANTS, ids=repr)
def test_units_and_constant_columns_change_nothing(estimator):
    (rows, labels), (new, _) = planted(60, 100, gap=0.5), planted(50, 100, seed=1)
    expected = estimator.fit(rows, labels).predict_proba(new)

    def disguise(x):
        return np.c_[(x + 7) * np.logspace(-6, 6, 100), np.full(len(x), 0.1)]

    found = estimator.fit(disguise(rows), labels).predict_proba(disguise(new))
    np.testing.assert_allclose(found, expected, atol=1e-6)


@pytest.mark.parametrize("estimator", DISCRIMINANTS[:2], ids=repr)
@pytest.mark.parametrize("n", [45, 300])
def test_repeated_rows_and_columns_do_little_harm(estimator, n):
    (rows, labels), (new, truth) = planted(n, 100), planted(600, 100, seed=1)
    again, columns = np.r_[:n, :15], np.r_[:100, :20]
    assert (
        estimator.fit(rows[again][:, columns], labels[again]).score(new[:, columns], truth) > 0.93
    )


@pytest.mark.parametrize("estimator", [ShrinkageLDA(), ClippedLDA(), PCALDA()], ids=repr)
def test_no_square_matrix_of_variables_is_built(estimator):
    rows, labels = planted(40, 4000)
    tracemalloc.start()
    estimator.fit(rows, labels).predict(rows)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 4000 * 4000 * 8 / 5


@pytest.mark.parametrize("p", [40, 800])
def test_without_blanks_the_components_are_those_of_pca(p):
    rows, _ = planted(90, p)
    expected = PCA(3, svd_solver="full").fit_transform(scale(rows))
    np.testing.assert_allclose(np.abs(MissingPCA(3).fit_transform(rows)), abs(expected), atol=1e-6)


def test_blanks_do_not_shrink_the_leading_component():
    rows, labels = planted(2000, 40)
    blanked = np.where(np.random.default_rng(1).random(rows.shape) < 0.4, np.nan, rows)
    whole, found = MissingPCA(3).fit(rows), MissingPCA(3).fit(blanked)
    assert found.explained_variance_ == pytest.approx(whole.explained_variance_, rel=0.06)
    assert found.transform(blanked)[:, 0].std() == pytest.approx(
        whole.transform(rows)[:, 0].std(), rel=0.05
    )
    assert PCALDA(3).fit(blanked[:300], labels[:300]).score(blanked[300:], labels[300:]) > 0.95

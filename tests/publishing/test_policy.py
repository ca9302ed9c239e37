import duckdb
import pytest
import yaml

from warehouse.connection import open_published
from warehouse.publishing import policy
from warehouse.publishing.release import Release
from warehouse.workspace import PROJECT

# Numbers that may leave as they are: keys, settings, and facts of regions or of a method.
PLAIN_NUMBERS = {
    *("cohort_year", "year", "previous_year", "scheme", "as_of_term", "position", "component"),
    *("horizon", "threshold", "distance_km", "seconds", "fit_seconds", "n_periods", "df"),
    *("n_instruments", "n_variables", "origin_year", "bin", "rank", "lags"),
}


@pytest.fixture(scope="module")
def release(demo):
    with open_published(demo.folder) as database:
        yield Release(database, students=False)


def test_each_of_our_tables_is_classified_once(demo):
    ours = demo.rows(
        "select schema_name || '.' || table_name from duckdb_tables() "
        "where schema_name not in ('extra', 'custom')"
    )
    classified = [*policy.PUBLIC, *policy.PROTECTED, *policy.PRIVATE]
    assert sorted(classified) == sorted(name for (name,) in ours), (
        "Name each table in warehouse/publishing/policy.py, or give it a file under protected/."
    )


@pytest.mark.parametrize("table", sorted(policy.PROTECTED))
def test_each_column_has_a_rule(release, table):
    database = release.database
    protected = database.sql(release.rules_query(table))
    assert sorted(protected.columns) == sorted(database.sql(f"from {table}").columns)
    plain = {
        name
        for name, kind in zip(protected.columns, protected.types, strict=True)
        if kind.id not in ("struct", "varchar", "boolean", "timestamp")
    }
    if table == "marts.region_panel":
        plain -= set(database.sql("from marts.region_indicators").df()["indicator"])
    assert plain <= PLAIN_NUMBERS


def test_a_column_that_has_no_rule_stays_behind(publish):
    folder = publish(
        "create table marts.flow_sources as select 2020 as year, 'a' as institution, "
        "'b' as study_region_id, 'c' as source, true as is_used, 12 as graduates, 3 as added"
    )
    with open_published(folder) as database:
        table = Release(database, students=False).table("marts.flow_sources")
        assert database.sql(table.query).fetchall() == [(2020, "a", "b", "c", True, 10, None)]


@pytest.fixture(scope="module")
def rules():
    database = duckdb.connect()
    database.execute(policy.RULES.read_text("utf-8"))
    return database


@pytest.mark.parametrize(
    ("call", "value", "reason", "band"),
    [
        ("headcount(0)", None, "7 or fewer", None),
        ("headcount(7)", None, "7 or fewer", None),
        ("headcount(8)", 10, None, None),
        ("headcount(12)", 10, None, None),
        ("headcount(13)", 15, None, None),
        ("headcount(null)", None, None, None),
        ("rate(11, 22)", None, "based on fewer than 23", None),
        ("rate(11, 23)", 0.4, None, None),
        ("rate(0, 0)", None, "based on fewer than 23", None),
        ("rate(null, 50)", None, None, None),
        ("rate(1, 100)", None, "near 0 or 100%", "≤8%"),
        ("rate(99, 100)", None, "near 0 or 100%", "≥96%"),
        ("rate(994, 1000)", None, "near 0 or 100%", "≥99%"),
        ("rate(990, 1000)", 0.99, None, None),
        ("average(5149, 7, 100)", None, "based on 7 or fewer", None),
        ("average(5149, 8, 100)", 5100, None, None),
        ("estimate(0.00123456, 23)", 0.00123, None, None),
        ("estimate(0.5, null)", None, "based on fewer than 23", None),
        ("coarse(8765e-4, 499)", 0.88, None, None),
        ("coarse(8765e-4, 100)", 0.9, None, None),
    ],
)
def test_hand_worked_cases(rules, call, value, reason, band):
    (found,) = rules.sql(f"select {call}").fetchone()
    assert (found["value"], found["reason"], found.get("band")) == (value, reason, band)


def test_bands_and_intervals_hold_the_truth_for_every_count(rules):
    from statsmodels.stats.proportion import proportion_confint

    cases = rules.sql(
        "select h, n, rate(h, n).band as band, rate_low(h, n).value as low, "
        "rate_high(h, n).value as high "
        "from range(23, 260) as a(n), range(260) as b(h) where h <= n"
    ).df()
    shown, banded = cases[cases.band.isna()], cases[cases.band.notna()]
    low, high = proportion_confint(shown.h, shown.n, method="wilson")
    assert (shown.low <= low).all() and (shown.high >= high).all()
    bound, rate = banded.band.str[1:-1].astype(int), 100 * banded.h / banded.n
    assert (rate <= bound).where(banded.band.str[0] == "≤", rate >= bound).all()
    assert not ((shown.h <= 7) | (shown.h == shown.n)).any()


def test_the_exposure_names_what_is_exported():
    exposures = yaml.safe_load((PROJECT / "models" / "export_exposures.yml").read_bytes())
    (export,) = (e for e in exposures["exposures"] if e["name"] == "bi_export")
    exported = [*policy.PUBLIC, *policy.PROTECTED]
    assert set(export["depends_on"]) == {f"ref('{name.partition('.')[2]}')" for name in exported}

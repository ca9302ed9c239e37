"""Tries to get small counts back from the exported files."""

from collections import defaultdict

import duckdb
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from warehouse.cli.main import main

GROUP = ["cohort_year", "institution", "college", "major", "degree_level"]


def read(folder):
    return {
        f"{path.parent.name}.{path.stem}": pd.read_parquet(path)
        for path in folder.glob("*/*.parquet")
    }


@pytest.fixture(scope="module")
def exported(planted):
    return read(planted / "exports" / "parquet")


@pytest.fixture(scope="module")
def exported_demo(demo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("parquet")
    assert main(["export", str(demo.folder), "--to", str(folder)]) == 0
    return read(folder)


def differs_between_cohorts(rows):
    year = "cohort_year" if "cohort_year" in rows else "year"
    cohorts = [rows[rows[year] == y].drop(columns=year) for y in range(2015, 2020)]
    return len({tuple(sorted(cohort.to_csv(index=False).splitlines())) for cohort in cohorts}) > 1


def test_cohorts_that_differ_only_in_small_counts_export_the_same(planted, exported):
    """So no arithmetic on any column, or on which rows exist, can tell 0 from 1, 2, 3 or 4."""
    compared = set()
    with duckdb.connect(planted / "warehouse.duckdb", read_only=True) as database:
        for name, rows in exported.items():
            if {"year", "cohort_year"} & set(rows) and not name.startswith("ml."):
                assert not differs_between_cohorts(rows), name
                if len(rows) and differs_between_cohorts(database.sql(f"from {name}").df()):
                    compared.add(name.removeprefix("marts."))
    assert compared >= {
        *("placement_rates", "placement_parts", "destination_rates", "outcome_breakdown"),
        *("salaries", "flows", "flow_sources", "retention", "institution_retention"),
        *("region_panel", "mobility_types"),
    }


def test_no_student_rare_label_or_lone_salary_is_in_any_file(exported):
    for name, rows in exported.items():
        text = rows.to_csv(index=False)
        assert not any(word in text for word in ("SECRET", "秘密", ",5123")), name
    left_out = exported["meta.exported_tables"].query("not is_exported")
    assert {"custom.mine", "extra.survey", "meta.corrections"} <= set(left_out.table_name)
    assert left_out.reason.notna().all() and not set(left_out.table_name) & set(exported)


def test_hidden_values_say_why(exported):
    small = (
        "cohort_year == 2016 and institution == 'all' and college == '理学院' and major == 'all'"
    )
    (rates,) = exported["marts.placement_rates"].query(small).itertuples()
    assert (rates.graduates, rates.placed) == (15, 15) and np.isnan(rates.placement_rate)
    assert "placement_rate: based on fewer than 23" in rates.withheld
    (pay,) = exported["marts.salaries"].query(small).itertuples()
    assert np.isnan([pay.known, pay.mean, pay.median]).all()
    assert "mean: based on 7 or fewer" in pay.withheld


def test_the_mean_of_a_yes_or_no_variable_does_not_give_its_count(planted, exported):
    one = "subset = '机械工程' and variable = 'is_unemployed'"
    with duckdb.connect(planted / "warehouse.duckdb", read_only=True) as database:
        (count,) = database.sql(
            f"select mean * n_obs from stats.descriptives where {one}"
        ).fetchone()
    assert count == pytest.approx(1)
    row = exported["stats.descriptives"].query(one.replace("=", "=="))
    assert len(row) == 1 and row[["mean", "std_dev", "min", "max"]].isna().all(axis=None)


def test_figures_stay_near_the_truth(demo, exported_demo):
    both = exported_demo["marts.placement_rates"].merge(
        demo.sql("from marts.placement_rates"), on=GROUP, suffixes=("", "_true"), how="right"
    )
    assert (both.graduates.isna() == (both.graduates_true <= 7)).all()
    assert (both.graduates.dropna() % 5 == 0).all()
    assert (both.graduates - both.graduates_true).abs().max() == 2
    error = (both.placement_rate - both.placement_rate_true).abs()
    assert error.notna().sum() > 500 and not (error > 4 / (both.graduates - 2)).any()
    hidden = both[both.graduates.notna() & both.placement_rate.isna()]
    assert hidden.withheld.str.contains("placement_rate: ").all()


def test_maps_of_indicators_keep_their_figures_and_maps_of_people_only_labels(exported_demo):
    maps = exported_demo["stats.spatial_local"].query("analysis == 'spatial' and status == 'ok'")
    is_indicator = maps.variable.isin(exported_demo["marts.region_indicators"].indicator)
    figures = ["observed", "standardised_value", "spatial_lag", "value", "z", "p_value"]
    assert is_indicator.any() and maps[is_indicator].observed.notna().all()
    assert "inflow" in set(maps.variable) and maps[~is_indicator][figures].isna().all(axis=None)
    assert maps.cluster.notna().all()


def counts_by_cell(rates):
    cells = {(*row[:5], row.destination): row.graduates for row in rates.itertuples(index=False)}
    return cells | {(*row[:5], "all"): row.all_graduates for row in rates.itertuples(index=False)}


def sums(cells):
    """One row for each total and its parts, with -1 for the total; and which are over groups."""
    place, parts = {cell: i for i, cell in enumerate(cells)}, defaultdict(list)
    for cell in cells:
        for axis in range(1, 6):
            if cell[axis] != "all":
                parts[axis, place[(*cell[:axis], "all", *cell[axis + 1 :])]].append(place[cell])
    terms = [
        (row, column, sign)
        for row, ((_, total), members) in enumerate(parts.items())
        for column, sign in [(total, -1), *((member, 1) for member in members)]
    ]
    rows, columns, signs = zip(*terms, strict=True)
    return sparse.coo_array((signs, (rows, columns))), np.array([axis < 5 for axis, _ in parts])


def narrow(equations, unlisted, low, high):
    """Tightens each cell's bounds by every sum that it is in, until none moves.

    `unlisted` is how many people each sum may have in parts that the attacker cannot see.
    """
    row, column, is_part = equations.row, equations.col, equations.data > 0
    while True:
        least = np.where(is_part, low[column], -high[column])
        most = np.where(is_part, high[column], -low[column])
        at_most = least - np.bincount(row, least)[row]
        at_least = most - (np.bincount(row, most) + unlisted)[row]
        width = (high - low).sum()
        np.maximum.at(low, column, np.where(is_part, at_least, -at_most))
        np.minimum.at(high, column, np.where(is_part, at_most, -at_least))
        if (high - low).sum() == width:
            return low, high


def test_totals_minus_parts(demo, exported_demo):
    whole = demo.sql(
        "from marts.destination_rates qualify min(known_share) over (partition by cohort_year) = 1"
    )
    truth = counts_by_cell(whole)
    counts, (equations, is_over_groups) = np.array(list(truth.values()), float), sums(truth)
    is_small = (counts >= 1) & (counts <= 6)
    assert not (equations @ counts).any()

    def pinned(shown, unlisted):
        low = np.where(np.isnan(shown), 0, np.maximum(shown - 2, 0))
        low, high = narrow(equations, unlisted, low, np.where(np.isnan(shown), 7, shown + 2))
        assert (low <= counts).all() and (counts <= high).all()
        return int((is_small & (low == high)).sum())

    cells = counts_by_cell(exported_demo["marts.destination_rates"])
    ours, plain = np.array([cells.get(c, np.nan) for c in truth], float), np.round(counts / 5) * 5
    # The export never says that it lists every group, so one of up to 7 may be missing.
    from_files = [pinned(shown, 7 * is_over_groups) for shown in (ours, plain)]
    told_the_groups = [pinned(shown, 0) for shown in (ours, plain)]
    print(f"Of {is_small.sum()}, ours and plain rounding give {from_files=}, {told_the_groups=}")
    assert from_files[0] == 0 < from_files[1]
    assert told_the_groups[0] * 20 < told_the_groups[1]

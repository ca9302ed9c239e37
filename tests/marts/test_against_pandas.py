"""The marts of a seeded random workspace, each recomputed from its files in pandas."""

import numpy as np
import pandas as pd
import pytest
from pyproj import Geod
from scipy.stats import binomtest

PROVINCE = {"广州市": "440000", "深圳市": "440000", "武汉市": "420000", "北京市": "110000"}
PROVINCE |= {"长沙市": "430000", "其他": "other", "境外": "abroad"}
CAMPUS = {"甲大学": "广州市", "O'Brien 学院": "武汉市", "丙大学": "北京市"}
CLASS = {"就业": "employed", "自由职业": "self_employed", "升学": "further_study"}
CLASS |= {"待就业": "unemployed"}
GROUPS = ["institution", "college", "major"]
MOVERS = """year,study_region,work_region,graduates
2019,广州,深圳,30
2019,广州,长沙,60
2019,长沙,广州,50
2018,广州,广州,10
2018,广州,深圳,30
2018,长沙,广州,50
"""
ODD_NAME = 'it\'s "odd" {{ 1 }}'


def make_students(size=3_000):
    random = np.random.default_rng(7)

    def pick(*values):
        return random.choice(np.array(values, object), size)

    students = pd.DataFrame(
        {
            "student_id": [f"{i:06}" for i in range(size)],
            "cohort_year": pick(2020, 2021),
            "institution": pick(*CAMPUS),
            "college": pick("文学院", "工学院", None),
            "major": pick("A", "B"),
            "destination": pick(*CLASS, "就业", "就业", None),
            "work_region": pick(*PROVINCE, None),
            "industry": pick("教育", "制造业", None),
            "salary": pick(0, None, *range(3_000, 9_000, 250)),
            ODD_NAME: pick("x", "y"),
        }
    )
    terms = students[["student_id"]].merge(pd.DataFrame({"term": [1, 2, 3, 4]}), how="cross")
    terms["gpa"] = random.uniform(1, 4, len(terms)).round(2)
    students["study_region"] = students["institution"].map(CAMPUS)
    return students, terms.sample(frac=0.7, random_state=1)


STUDENTS, TERMS = make_students()
FACTS = STUDENTS.assign(
    destination=STUDENTS["destination"].map(CLASS),
    study=STUDENTS["study_region"].map(PROVINCE),
    work=STUDENTS["work_region"].map(PROVINCE),
    college=STUDENTS["college"].fillna("unknown"),
)
WORKING = FACTS[FACTS["destination"].isin(["employed", "self_employed"])]


@pytest.fixture(scope="module")
def marts(built_once):
    def write(folder):
        (folder / "data").mkdir(parents=True)
        STUDENTS.to_csv(folder / "data/students.csv", index=False)
        TERMS.to_csv(folder / "data/terms.csv", index=False)
        (folder / "data/flows.csv").write_text(MOVERS, "utf-8")
        indicators = {"region": ["广东", "湖北"], "year": 2020, ODD_NAME: [1.5, None], "b": [2, 3]}
        pd.DataFrame(indicators).to_csv(folder / "data/indicators.csv", index=False)
        (folder / "study.yml").write_text("destinations: false\nanalyses: {spatial: false}")

    return built_once("random_marts", write)


def members(students, row):
    chosen = students["cohort_year"] == row.cohort_year
    for part in GROUPS:
        chosen &= (students[part] == getattr(row, part)) | (getattr(row, part) == "all")
    return students[chosen]


def test_retention(marts):
    rows = marts.sql("from marts.retention where level = 'province' and graduates > 0")
    rows = rows[rows["year"] > 2019]
    assert len(rows) == 6
    for row in rows.itertuples():
        year = WORKING[WORKING["cohort_year"] == row.year]
        own = year[year["study"] == row.region_id]
        stayed, known = (own["work"] == row.region_id).sum(), own["work"].count()
        assert (row.stayed, row.graduates, row.unknown) == (stayed, known, len(own) - known)
        assert row.retention_rate == pytest.approx(stayed / known)
        assert row.after_migration == (year["work"] == row.region_id).sum()
        assert row.net_inflow == row.after_migration - known


def test_a_city_keeps_fewer_than_its_province(marts):
    own = WORKING.query("institution == '甲大学' and cohort_year == 2020")["work_region"].dropna()
    assert marts.rows(
        "select retention_rate from marts.retention where region_id = '440100' and year = 2020"
    ) == [(pytest.approx((own == "广州市").mean()),)]
    assert marts.rows(
        "select retention_rate from marts.institution_retention "
        "where institution = '甲大学' and year = 2020"
    ) == [(pytest.approx(own.isin(["广州市", "深圳市"]).mean()),)]


def test_moves_between_cities_do_not_pass_for_a_count_of_stayers(marts):
    assert marts.rows(
        "select year, region_id, stayed, outflow, retention_rate from marts.retention "
        "where level = 'province' and year <= 2019 order by all"
    ) == [
        (2018, "430000", 0, 50, 0),
        (2018, "440000", 40, 0, 1),
        (2019, "430000", None, 50, None),
        (2019, "440000", None, 60, None),
    ]


def test_a_place_of_work_without_a_destination_is_noted(marts):
    left_out = (FACTS["destination"].isna() & FACTS["work_region"].notna()).sum()
    assert f"do not count as working ({left_out} in all)" in marts.output


def test_every_working_graduate_is_in_the_flows_once_per_level(marts):
    totals = marts.rows(
        "select level, sum(graduates) from marts.flows where year > 2019 group by all order by all"
    )
    assert totals == [("prefecture", len(WORKING)), ("province", len(WORKING))]


def test_distances_are_great_circles(marts):
    rows = marts.sql(
        "select a.longitude as x1, a.latitude as y1, b.longitude as x2, b.latitude as y2, "
        "f.distance_km from marts.flows f "
        "join marts.regions a on (a.level, a.region_id) = (f.level, f.study_region_id) "
        "join marts.regions b on (b.level, b.region_id) = (f.level, f.work_region_id)"
    )
    metres = Geod(a=6_371_008.8, f=0).inv(rows["x1"], rows["y1"], rows["x2"], rows["y2"])[2]
    assert max(metres) > 1e6
    np.testing.assert_allclose(rows["distance_km"], np.array(metres) / 1000, atol=1e-6)


def test_placement_rates_for_every_group_and_total(marts):
    rows = marts.sql("from marts.placement_rates")
    assert len(rows) == 2 * 4 * 4 * 3
    assert set(rows["degree_level"]) == {"all"}
    for row in rows.itertuples():
        destinations = members(FACTS, row)["destination"]
        placed = (destinations.dropna() != "unemployed").sum()
        interval = binomtest(placed, len(destinations)).proportion_ci(method="wilson")
        assert (row.placement_rate, row.conf_low, row.conf_high, row.known_share) == pytest.approx(
            (placed / len(destinations), *interval, destinations.notna().mean())
        )


def test_destination_rates_and_parts_add_up_to_placement(marts):
    key = "cohort_year, institution, college, major, degree_level"
    gaps = marts.rows(
        f"""
        with sums as (
            select {key}, 0 as way, sum(rate) as rate from marts.destination_rates
            where destination != 'unemployed' group by all
            union all
            select {key}, scheme, sum(rate) from marts.placement_parts group by all
        )
        select count(*), max(abs(rate - placement_rate))
        from sums join marts.placement_rates using ({key})
        """
    )
    assert gaps == [(3 * 96, pytest.approx(0, abs=1e-12))]


def test_a_broad_label_is_not_guessed_into_a_part(marts):
    parts = marts.rows(
        "select scheme, part, sum(graduates) from marts.placement_parts "
        "where 'all' = all(select unnest([institution, college, major])) group by all"
    )
    employed = (FACTS["destination"] == "employed").sum()
    assert {(2021, "unspecified", employed), (2024, "单位就业", employed)} <= set(parts)


def test_breakdown_counts_only_those_who_work(marts):
    rows = marts.sql("from marts.outcome_breakdown where dimension = 'industry'")
    assert len(rows) == 2 * 96
    for row in rows.itertuples():
        answers = members(WORKING, row)["industry"]
        assert row.share == pytest.approx((answers.dropna() == row.value).mean())
        assert row.known_share == pytest.approx(answers.notna().mean())


def test_salaries(marts):
    rows = marts.sql("from marts.salaries")
    assert len(rows) == 96
    for row in rows.itertuples():
        pay = members(WORKING, row)["salary"].astype(float).loc[lambda salary: salary > 0]
        assert (row.mean, row.sd, row.lower_quartile, row.median) == pytest.approx(
            (pay.mean(), pay.std(), pay.quantile(0.25), pay.median())
        )


def test_gpa_trajectories(marts):
    rows = marts.sql("from marts.student_features order by student_id limit 200")
    for row in rows.itertuples():
        own = TERMS[TERMS["student_id"] == row.student_id].sort_values("term")
        gpa = own["gpa"].to_numpy()
        assert row.terms_completed == max(own["term"], default=0)
        if len(own) < 2:
            assert np.isnan([row.gpa_slope, row.gpa_last_change]).all()
            continue
        assert (row.gpa_first, row.gpa_last, row.gpa_last_change, row.gpa_slope) == pytest.approx(
            (gpa[0], gpa[-1], gpa[-1] - gpa[-2], np.polyfit(own["term"], gpa, 1)[0]), abs=1e-7
        )


def test_outcomes_stay_out_of_the_features(marts):
    columns = set(marts.sql("from marts.student_features limit 0"))
    assert not columns & {"salary", "industry", "work_region_id", "destination_detail"}


def test_users_headers_stay_text(marts):
    assert marts.sql("from marts.student_features order by student_id")[ODD_NAME].tolist() == list(
        STUDENTS[ODD_NAME]
    )
    panel = marts.sql("from marts.region_panel where region_id = '440000' and year = 2020")
    assert (panel[ODD_NAME][0], panel["b"][0]) == (1.5, 2)

import pandas as pd
import pytest

WORKSPACES = ["china", "us_states", "us_graduates", "canada", "portugal", "midfield"]
NOT_IN_THE_PAPER = "('150000', '540000', '630000', '640000', '650000')"
# Rows of the mobility paper's Table 1 that the bureau's panel reproduces.
MATCHING = [
    "gdp",
    "gdp_per_capita",
    "va_tertiary/va_secondary",
    "urbanisation_rate",
    "rd_fte",
    "science_expenditure*100",
    "universities",
    "primary_schools",
    "health_beds",
    "waste_treatment_capacity",
    "broadband_users*10",
    "performing_arts_groups",
    "pension_insured",
]


def flows_of(shared, name):
    flows = pd.read_csv(shared / "workspaces" / name / "data/flows.csv")
    return flows.assign(stayed=flows["graduates"] * (flows["study_region"] == flows["work_region"]))


@pytest.mark.parametrize("name", WORKSPACES)
def test_builds_with_whatever_inputs_it_has(shared_build, name):
    built = shared_build(name)
    assert built.rows("select is_synthetic from meta.build") == [(False,)]
    assert not built.rows("from meta.analyses where status != 'ok' and reason is null")
    skipped = built.sql("from meta.analyses where method = 'mart' and status = 'skipped'")
    assert len(skipped)
    for table in skipped["analysis"]:
        assert built.rows(f"select count(*) from {table}") == [(0,)]


@pytest.mark.parametrize("name", ["us_states", "us_graduates"])
def test_retention_equals_a_calculation_from_the_file(shared, shared_build, name):
    flows = flows_of(shared, name)
    sums = flows.groupby(["study_region", "year"])[["stayed", "graduates"]].sum()
    ours = shared_build(name).sql(
        "from marts.retention join marts.regions using (level, region_id) where graduates > 0"
    )
    ours = ours.set_index(["name", "year"])
    assert ours["retention_rate"].to_dict() == pytest.approx(
        (sums["stayed"] / sums["graduates"]).to_dict()
    )
    if name == "us_graduates":
        assert ours["inflow"].isna().all()
    else:
        arrivals = flows.groupby(["work_region", "year"])["graduates"].sum()
        assert ours["after_migration"].to_dict() == arrivals.to_dict()


def test_institution_retention_equals_a_calculation_from_the_file(shared, shared_build):
    sums = flows_of(shared, "us_graduates").groupby(["institution", "year"]).sum(numeric_only=True)
    ours = shared_build("us_graduates").sql("from marts.institution_retention")
    assert ours.set_index(["institution", "year"])["retention_rate"].to_dict() == pytest.approx(
        (sums["stayed"] / sums["graduates"]).to_dict()
    )


@pytest.mark.parametrize("expression", MATCHING)
def test_sql_reproduces_the_mobility_papers_table_1(shared, shared_build, expression):
    table = pd.read_csv(shared / "workspaces/china/mobility_paper_table1.csv")
    paper = table.set_index("our_expression").loc[expression]
    ((n, *ours),) = shared_build("china").rows(
        f"select count(x), avg(x), stddev(x), min(x), max(x) from (select {expression} as x "
        "from marts.region_panel where level = 'province' and year between 2014 and 2019 "
        f"and region_id not in {NOT_IN_THE_PAPER})"
    )
    measures = ["mean", "sd", "min", "max"]
    assert n == 156
    assert ours == pytest.approx([paper[f"paper_{m}"] for m in measures], rel=5e-3)
    assert ours == pytest.approx([paper[f"our_{m}"] for m in measures], abs=1e-3)


def test_flows_between_provinces_say_nothing_about_prefectures(shared_build):
    assert shared_build("china").rows("select distinct level from marts.retention") == [
        ("province",)
    ]

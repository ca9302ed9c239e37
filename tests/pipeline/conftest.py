import shutil

import pytest

FLOWS = """year,study_region,work_region,graduates
2020,广东,广东,{stayed}
2020,广东,湖南,20
"""
MODELS = {
    "rates.sql": "select region_id, retention_rate, 0 / 0 as nan from {{ ref('retention') }};",
    "报表/without_ref.sql": "select count(*) as n from marts.flows, extra.notes",
    "staging/first.SQL": "select ';' as mark; -- as in any dbt project\n",
    "marts/second.sql": "select * from {{ ref('first') }}",
    ".ipynb_checkpoints/rates-checkpoint.sql": "select 1 as old",
    "doomed.sql": "select count(*) as n from {{ ref('destination_predictions') }}",
}
LEARNER_STUDY = """
destinations: {effort: quick, as_of_terms: 6, baselines: logistic}
retention: false
cohorts: false
analyses:
  spatial: {variables: [high_tech_share], where: year > 2023}
  pay: {method: describe, variables: [avg_wage], by: region_group}
  turning_point:
    method: threshold_regression
    y: ln(rd_fte)
    switching: [high_tech_share]
    threshold: urbanisation_rate
    max_thresholds: 1
"""


def write_flows(folder, stayed):
    (folder / "data/flows.csv").write_text(FLOWS.format(stayed=stayed), "utf-8")


@pytest.fixture(scope="session")
def small(built_once):
    """A built workspace, in a folder whose name is awkward for shells, SQL and code pages."""

    def write(folder):
        (folder / "data/extra").mkdir(parents=True)
        (folder / "data/extra/notes.csv").write_text("id,note\n1,=1+1\n", "utf-8")
        write_flows(folder, 80)
        (folder / "data/indicators.csv").write_text("region,year,gdp(亿元)\n广东,2020,5\n", "utf-8")
        (folder / "study.yml").write_text(
            "analyses: {summary: {method: describe, variables: [graduates, gdp]}}"
        )
        for name, text in MODELS.items():
            (folder / "models" / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / "models" / name).write_text(text, "utf-8-sig")

    return built_once("就业 data's", write)


@pytest.fixture
def workspace(small, tmp_path):
    """A copy of `small` to change."""
    return shutil.copytree(small.folder, tmp_path / "就业 [copy] #2")


@pytest.fixture(scope="session")
def learner(built_once, gradmart):
    """A built workspace that has bootstraps, trials and a stored model."""

    def write(folder):
        gradmart("init", folder, "--demo", "--students", 1_500, check=True)
        (folder / "study.yml").write_text(LEARNER_STUDY)

    return built_once("learner", write)


@pytest.fixture
def set_stayers():
    return write_flows

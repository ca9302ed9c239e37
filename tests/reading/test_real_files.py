"""The statistics bureau's files as downloaded, real workspaces, and the seeds' sources."""

import csv
from collections import Counter

import pytest

from warehouse.reading.inputs import read_inputs
from warehouse.reading.seeds import seed
from warehouse.study import load_study


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def bureau(shared, read):
    def bureau(*names, folder="indicators", inputs="{}"):
        return read({f"{folder}/{n}": (shared / "inputs" / n).read_bytes() for n in names}, inputs)

    return bureau


@pytest.mark.parametrize(
    ("name", "values", "example"),
    [
        ("gbk_gdp_20y.csv", 31 * 19, ("650000", 2006, "gdp", 2984.5, "亿元")),
        ("gdp_5y.xls", 31 * 5, ("110000", 2019, "gdp", 35371.28, "亿元")),
        ("newsite_gdp.csv", 31 * 14, ("120000", 2024, "newsite_gdp", 17931.3, None)),
        (
            "gbk_private_employment_20y.csv",
            31 * 14,
            ("110000", 2019, "private_employment", 1187.5, "万人"),
        ),
        (
            "edited_disposable_income.xls",
            31 * 19,
            ("630000", 2005, "edited_disposable_income", 4587, None),
        ),
        (
            "zhejiang_yearbook_17-20_enrolment_2023.xlsx",
            11 * 4,
            ("331100", 2023, "小学", 15.52, "万人"),
        ),
    ],
)
def test_bureau_files(bureau, name, values, example):
    rows = bureau(name).rows("indicators", "region_id year indicator value unit")
    assert len(rows) == values
    assert example in rows


def test_a_file_of_one_province_asks_which(bureau):
    name = "newsite_one_province_fiscal.csv"
    (problem,) = bureau(name).problems.splitlines()
    line = problem.partition("Add to study.yml: inputs: ")[2].replace("NAME", "北京")
    rows = bureau(name, inputs=line).rows("indicators", "region_id year indicator value unit")
    assert ("110000", 2024, "fiscal_expenditure", 8396.49, "亿元") in rows


def test_a_revised_series_disagrees_with_the_old_one(bureau):
    problems = bureau("gbk_gdp_20y.csv", "gdp_5y.xls").problems
    assert "gdp_5y.xls, row 5" in problems
    assert "gbk_gdp_20y.csv, row 5" in problems


def test_the_census_matrix_gives_the_china_workspaces_flows(bureau, shared):
    def between_provinces(table):
        flows = Counter()
        for row in table.to_pylist():
            if row["year"] == 2020 and row["work_region_id"].isdigit():
                flows[row["study_region_id"], row["work_region_id"]] += row["graduates"]
        return flows

    census = between_provinces(
        bureau("census2020_table7-7_wide.csv", folder="flows").table("flows")
    )
    workspace = shared / "workspaces" / "china"
    china = read_inputs(workspace / "data", load_study(workspace / "study.yml").inputs)
    assert len(census) == 31 * 31
    assert census["120000", "110000"] == 6809
    assert census == between_provinces(china.tables["flows"])


@pytest.mark.parametrize(
    ("name", "table", "rows"),
    [
        ("canada", "students", 16_138),
        ("portugal", "students", 4_424),
        ("midfield", "terms", 623_583),
        ("us_states", "regions", 51),
        ("us_graduates", "students", 0),
    ],
)
def test_real_workspaces(shared, name, table, rows):
    workspace = shared / "workspaces" / name
    inputs = read_inputs(workspace / "data", load_study(workspace / "study.yml").inputs)
    assert not inputs.problems
    assert len(inputs.tables[table]) == rows
    assert "identifier" not in inputs.tables["student_columns"]["role"].to_pylist()


def test_region_seeds(shared):
    def facts(rows, columns):
        return {tuple(row[column] for column in columns.split()) for row in rows}

    provinces, prefectures = (
        rows_of(shared / "geography" / f"{n}.csv") for n in ("provinces", "prefectures")
    )
    assert facts(seed("cn_provinces"), "region_id name short_name region_group") == facts(
        provinces, "province_code name_zh short_zh nbs_region"
    )
    assert facts(seed("cn_prefectures"), "region_id name parent_id") == facts(
        prefectures, "city_code name_zh province_code"
    )


def test_universities_stand_in_their_cities(shared, read):
    listed = rows_of(shared / "geography" / "universities.csv")
    text = "院校名称,生源地\n" + "".join(f"{r['university_zh']},{r['city_zh']}\n" for r in listed)
    places = read({"students.csv": text}).rows(
        "students", "institution study_region_id home_region_id"
    )
    assert len(places) == 147
    assert [name for name, ours, theirs in places if ours != theirs] == []


def test_destination_codes(shared, read):
    listed = rows_of(shared / "geography" / "destination_codes.csv")
    parts = {row["name"]: row["part_2021"] or "未就业" for row in seed("destination_codes")}
    for column in ("code", "name_zh"):
        text = "学号,毕业去向\n" + "".join(f"{i},{row[column]}\n" for i, row in enumerate(listed))
        found = read({"students.csv": text}).rows("students", "destination destination_listed_as")
        assert [(kind != "unemployed", parts[name]) for kind, name in found] == [
            (row["counts_as_placed"] == "true", row["group_2021"].replace("自主", ""))
            for row in listed
        ]


def test_seeds_refer_to_regions_that_exist():
    known = {row["region_id"] for name in ("cn_provinces", "cn_prefectures") for row in seed(name)}
    for name in ("cn_areas", "cn_region_aliases", "cn_universities"):
        assert {row["region_id"] for row in seed(name)} <= known
    assert {row["prefecture_id"] for row in seed("cn_counties")} <= known

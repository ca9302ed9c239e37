"""Small files typed by hand from the table of inputs."""

import pytest


@pytest.mark.parametrize(
    ("name", "region_id"),
    [
        ("Shenzhen", "440300"),
        ("Xi'an", "610100"),
        ("Xianyang", "610400"),
        ("Harbin", "230100"),
        ("Changzhi", "140400"),
        ("Beijing City", "110000"),
        ("Jilin", "220000"),
        ("Jilin City", "220200"),
        ("Hainan", "460000"),
        ("Anhui Suzhou", "341300"),
    ],
)
def test_cities_in_english(read, name, region_id):
    result = read({"students.csv": f"student_id,work_region\n1,{name}\n"})
    assert result.column("students", "work_region_id") == [region_id]


def test_english_namesakes_are_not_guessed(read):
    result = read({"students.csv": "student_id,work_region\n1,Suzhou\n"})
    assert "could be 宿州市 (341300) or 苏州市 (320500)" in result.problems
    result = read({"indicators.csv": "region,year,x\nChangchun,2020,1\nJilin,2020,2\n"})
    assert "could be 吉林省 (220000) or 吉林市 (220200)" in result.problems


def test_a_value_that_is_also_a_header_stays_data(read):
    text = "student_id,institution,degree_level\na,University,college\nb,University,bachelor\n"
    assert read({"students.csv": text}).column("students", "student_id") == ["a", "b"]


def test_questions_with_colons_are_a_header(read):
    result = read({"extra/survey.csv": "Q1: age,Q2: pay,Q3: rating\n21,5,1\n22,6,2\n"})
    assert result.column("survey", "Q1: age") == [21, 22]


def test_an_indicator_may_be_called_value(read):
    result = read({"indicators.csv": "region,year,value\nBeijing,2020,1.5\n"})
    assert result.rows("indicators", "indicator value") == [("value", 1.5)]


@pytest.mark.parametrize(
    ("name", "year"),
    [("students_2023", 2023), ("毕业生2023", 2023), ("2023-graduates", 2023), ("2020级", None)],
)
def test_the_cohort_in_a_file_name(read, name, year):
    result = read({f"students/{name}.csv": "student_id,major\n1,Law\n"})
    assert result.column("students", "cohort_year") == [year]


def test_a_suggested_destination_is_spelt_as_words(read):
    result = read({"students.csv": "student_id,destination\n1,employed\n2,seeking wrk\n"})
    assert "Did you mean seeking work?" in result.problems

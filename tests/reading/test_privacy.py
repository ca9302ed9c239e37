"""Identifiers and corrections. The people and their numbers are made up."""

import pytest

from warehouse.fingerprint import id_hash

NAMES = ["张三", "李四", "王五"]
PHONES = ["13800138000", "139-0013-9000", "+86 13700137000"]
ID_NUMBERS = [
    "11010519491231002X",
    "440524198001010014",
    "110105200001010012",
]
SECRETS = [*NAMES, "13800138000", "0013-9000", "13700137000", *ID_NUMBERS, "体育西路"]


def leaks(result):
    return [secret for secret in SECRETS if secret in result.everything()]


def table(**columns):
    return (
        "\n".join(",".join(row) for row in [columns, *zip(*columns.values(), strict=True)]) + "\n"
    )


@pytest.mark.parametrize("file", ["students.csv", "extra/survey.csv"])
@pytest.mark.parametrize("headers", ["姓名 手机号 身份证号 家庭地址", "a b c d"])
def test_identifiers_are_withheld_by_header_or_by_content(read, file, headers):
    homes = [f"广州市天河区体育西路{number}号" for number in range(3)]
    columns = dict(zip(headers.split(), (NAMES, PHONES, ID_NUMBERS, homes), strict=True))
    result = read({file: table(学号="123", **columns)})
    assert not result.problems
    assert not leaks(result)


def test_identifiers_inside_free_text_are_masked(read):
    notes = ["电话13800138000", "李四已签约 tel13700137000", ID_NUMBERS[0] + "已核"]
    employers = ["张三工作室", "某公司", "某公司"]
    result = read({"students.csv": table(学号="123", 姓名=NAMES, 备注=notes, 单位名称=employers)})
    assert result.column("students", "备注") == ["电话***", "***已签约 tel***", "***已核"]
    assert not leaks(result)


@pytest.mark.parametrize(
    "files",
    [
        {"students.csv": "1,张三,男,文学院\n2,李四,女,理学院\n"},
        {"students.csv": "学号 姓名 学院\n1 张三 文学院\n2 李四 理学院\n"},
        {"students.csv": "学号,就业地,月薪\n1,张三,139-0013-9000\n"},
        {"students.csv": table(学号=ID_NUMBERS, 学院="文理工")},
        {"students.csv": table(学号=NAMES, 学院="文理工")},
        {
            "students.csv": "学号,学院\n1,文\n",
            "corrections.csv": "学号,操作,列\n张三,set,学院\n",
        },
    ],
)
def test_a_refusal_names_nobody(read, files):
    result = read(files)
    assert result.problems
    assert not [
        secret for secret in SECRETS if secret in result.problems + str(result.inputs.origins)
    ]


def test_whoever_made_the_table_is_not_published(read):
    result = read(
        {
            "students.csv": "2024届名单 制表人:张三\n学号,学院\n1,文\n",
            "indicators.csv": "省,年,移动电话用户,联系电话\n河北,2020,13500000000,13800138000\n",
        }
    )
    assert result.rows("indicators", "indicator value") == [("移动电话用户", 13.5e9)]
    assert not leaks(result)


def test_ids_that_look_like_phone_numbers_stay_whole(read):
    ids = ["15020110001", "15020110002"]
    result = read(
        {"students.csv": table(学号=ids, 学院="文理"), "extra/s.csv": table(学号=ids, x="12")}
    )
    assert result.column("students", "student_id") == result.column("s", "学号") == ids


def test_an_identifier_is_published_if_asked_for(read):
    files = {
        "students.csv": table(学号="123", 姓名=NAMES, 性别="男女男", 升学院校="ABC", 英语="123")
    }
    result = read(files, "{students: {publish: 姓名}}")
    assert result.column("students", "姓名") == NAMES
    assert result.column("student_columns", "role") == [
        "key",
        "identifier",
        "protected",
        "outcome",
        "feature",
    ]


def test_add_and_set(read):
    result = read(
        {
            "students.csv": "学号,姓名,毕业去向,第一学期绩点\n001,张三,待就业,3\n002,李四,升学,2\n",
            "corrections.csv": (
                "student_id,action,column,value\n1,set,destination,创业\n1,set,姓名,王五\n"
                "2,set,第一学期绩点,2.5\n3,add,毕业去向,就业\n3,set,就业地,广州市天河区体育西路1号\n"
            ),
        }
    )
    assert result.rows("students", "student_id destination work_region_id") == [
        ("001", "self_employed", None),
        ("002", "further_study", None),
        ("003", "employed", "440100"),
    ]
    assert result.column("terms", "gpa") == [3, 2.5]
    assert result.rows("corrections", "old_value new_value")[:2] == [
        ("待就业", "创业"),
        (None, None),
    ]
    assert not leaks(result)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("9,set,学院,理", '"9" is not a student'),
        ("1,add,,", "is already a student"),
        ("1,set,就业地,火星", 'data/corrections.csv, row 2, column 就业地: "火星"'),
        ("1,erase,学院,", "removes the whole student"),
        ("1,remove,,", "is not an action"),
    ],
)
def test_mistakes_in_corrections(read, row, message):
    files = {"students.csv": "学号,学院\n1,文\n", "corrections.csv": f"学号,操作,列,值\n{row}\n"}
    assert message in read(files).problems


def test_an_erased_student_is_in_no_table(read):
    result = read(
        {
            "students.csv": "sid,学院\n02020777,独有学院\n02020001,文\n",
            "terms.csv": "学号,学期,绩点\n2020777,1,1.23\n2020001,1,3\n",
            "extra/a.csv": "sid,x\n2020777.0,4.56\n2020001.0,1\n",
            "extra/b.csv": "who,x\n02020777,7.89\n02020001,1\n",
            "corrections.csv": (
                "学号,操作,列,值\n2020777,set,学院,另一学院\n02020777,erase,,\n5,erase,,\n"
            ),
        },
        "{students: {columns: {student_id: sid}}}",
    )
    assert result.column("erased_students", "id_hash") == [id_hash("00000005"), id_hash("02020777")]
    assert result.column("corrections", "is_applied") == [False, True, False]
    for trace in ("2020777", "独有学院", "另一学院", "1.23", "4.56", "7.89"):
        assert trace not in result.everything()


def test_setting_one_cohort_keeps_the_year_of_the_file(read):
    fixes = "student_id,action,column,value\n2,set,届别,2025\n"
    result = read({"students/2024届.csv": "学号,专业\n1,法学\n2,法学\n", "corrections.csv": fixes})
    assert result.column("students", "cohort_year") == [2024, 2025]


def test_a_corrected_salary_is_in_the_unit_that_it_names(read):
    files, header = {"students.csv": "学号,月薪(千元)\n1,8\n"}, "student_id,action,column,value\n"
    result = read(files | {"corrections.csv": header + "1,set,salary,9500\n"})
    assert "Write salary(千元)" in result.problems
    result = read(
        files | {"corrections.csv": header + "1,set,salary(千元),9\n2,add,月薪(千元),7\n"}
    )
    assert result.column("students", "salary") == [9000, 7000]


def test_an_erasure_that_finds_nobody_is_noted(read):
    fixes = "student_id,action\ns1,erase\nS2,erase\n"
    result = read({"students.csv": "学号,专业\ns1,法学\ns2,法学\n", "corrections.csv": fixes})
    assert result.inputs.origins[0].notes == ["no file has the student to erase in row 3"]


@pytest.mark.parametrize("address", ["广州市中山大道55号", "上海市300弄5号", "阳光小区3栋"])
def test_an_address_with_no_word_for_road_is_withheld(read, address):
    assert address not in read({"students.csv": f"学号,现居住地\n1,{address}\n"}).everything()

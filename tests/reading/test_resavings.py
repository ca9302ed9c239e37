"""One table, saved in many seeded forms, must read back the same."""

import csv
import gzip
import io
import random
from datetime import date

import pytest

PLACES = {
    "440100": ["广州", "广州市", "广东省广州市", 440100, "广东省广州市天河区"],
    "110000": ["北京", "北京市", 110100, "Beijing", "北 京"],
    "610000": ["陕西", "陕西省", 610000, "Shaanxi"],
}
WHOLE = {code: [*spellings[:2], int(code)] for code, spellings in PLACES.items()}
DESTINATIONS = {"employed": [10, "签就业协议形式就业", "Employed"], "unemployed": ["拟创业", 70]}
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


def students(rng):
    for index in range(rng.randint(1, 30)):
        place, kind = rng.choice(list(PLACES)), rng.choice(list(DESTINATIONS))
        day, salary = (
            date(2024, 6, rng.randint(13, 30)),
            rng.choice([None, rng.randint(900, 30_000) + 0.5]),
        )
        student = f"0{2020000 + index}"
        yield (
            (student, 2024, kind, place, day, salary),
            [
                rng.choice([student, int(student)]) if index else student,
                rng.choice([2024, "2024届", "2024年"]),
                rng.choice(DESTINATIONS[kind]),
                rng.choice(PLACES[place]),
                day,
                salary,
            ],
        )


def flows(rng):
    for study in PLACES:
        for work in PLACES:
            count = rng.randint(0, 999) if study != work else rng.randint(10**6, 10**7)
            yield (
                (2020, study, work, count),
                [2020, rng.choice(PLACES[study]), rng.choice(PLACES[work]), count],
            )


def indicators(rng):
    for year in range(2018, 2021):
        for place in ("110000", "610000"):
            value = rng.randint(-50_000, 50_000) + 0.25
            yield (place, year, value), [rng.choice(WHOLE[place]), f"{year}年", value]


TABLES = {
    "students": (
        students,
        "student_id cohort_year destination work_region_id status_date salary",
        [
            "学号|xh|Student ID",
            "届别|毕业年份",
            "毕业去向|destination",
            "就业地|单位所在地",
            "签约日期",
            "月薪|月薪(元)",
        ],
    ),
    "flows": (
        flows,
        "year study_region_id work_region_id graduates",
        ["年份|Year", "院校所在地|study_region", "就业地|work region", "人数|毕业生数(人)"],
    ),
    "indicators": (
        indicators,
        "region_id year value",
        ["地区|省份|region", "年份|year", "GDP(亿元)|gdp"],
    ),
}


def as_text(rng):
    """A writer of cells with one person's habits."""
    marks = str.maketrans(",.", rng.choice([",.", ".,"]))
    grouping, missing = rng.choice(["", ","]), rng.choice(["", "NA", "-", "NULL", "#N/A", "无"])
    day = rng.choice(["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d/%m/%Y", "%m/%d/%Y", "%Y.%m.%d"])
    is_wide, padding = rng.random() < 0.2, rng.choice(["", "", " ", "\t", "\u3000"])

    def text(cell):
        if isinstance(cell, float) or (isinstance(cell, int) and cell > 2_100_000):
            cell = format(cell, grouping).translate(marks)
        cell = (
            missing if cell is None else cell.strftime(day) if isinstance(cell, date) else str(cell)
        )
        return (cell.translate(FULL_WIDTH) if is_wide else cell) + padding

    return text


def dressed(rng, header, rows):
    order = rng.sample(range(len(header)), len(header))
    header, *rows = ([row[i] for i in order] for row in (header, *rows))
    for extra in ([], header, [None] * len(header)):
        if rng.random() < 0.3:
            rows.insert(rng.randint(1, len(rows)), [cell or "" for cell in extra])
    above = [
        row for row in (["毕业生情况统计表"], [], ["填报单位:就业指导中心"]) if rng.random() < 0.4
    ]
    below = [
        row
        for row in (["合计"], [], ["注:数据截至六月底。"], ["制表人:某某"])
        if rng.random() < 0.4
    ]
    return [*above, header, *rows, *below]


def saved(rng, rows, workbook):
    if rng.random() < 0.25:
        return "xlsx", workbook(Sheet1=rows)
    file, text = io.StringIO(), as_text(rng)
    width = max(map(len, rows)) if rng.random() < 0.5 else 0
    csv.writer(
        file,
        delimiter=rng.choice(",;\t"),
        lineterminator=rng.choice(["\n", "\r\n"]),
        quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ).writerows([*map(text, row), *[""] * (width - len(row))] for row in rows)
    content = file.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "gbk", "utf-16"]))
    return ("csv.gz", gzip.compress(content)) if rng.random() < 0.2 else ("csv", content)


@pytest.mark.parametrize("name", TABLES)
def test_any_form_reads_back_the_same(read, workbook, rounds, name):
    make, columns, spellings = TABLES[name]
    for seed in range(rounds):
        rng = random.Random(seed)
        expected, rows = map(list, zip(*make(rng), strict=True))
        cut, files = rng.choice([0, len(rows) // 2]), {}
        for number, part in enumerate(filter(None, (rows[:cut], rows[cut:]))):
            header = [rng.choice(choices.split("|")) for choices in spellings]
            ending, content = saved(rng, dressed(rng, header, part), workbook)
            files[f"{name}/part{number}.{ending}"] = content
        result = read(files)
        assert not result.problems, seed
        assert sorted(result.rows(name, columns)) == sorted(expected), seed

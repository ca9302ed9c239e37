"""Damaged inputs give a clear error or tables that load, and never a traceback or a hang.

Set GRADMART_FUZZ_ROUNDS for a longer run.
"""

import csv
import gzip
import io
import json
import random
import re
import zipfile

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from warehouse.errors import UserError
from warehouse.study import parse_study
from warehouse.workspace import PROJECT

SAMPLES = {
    "students": (
        "2024届名单\n学号,姓名,学院,学历,就学地,毕业去向,就业地,签约日期,月薪,英语,第一学期绩点\n"
        "001,张三,文学院,31,广州,10,省内,2024-05-20,8000,520,3.1\n"
        "002,李四,理学院,硕士,广东,待就业,,,,480,2.5\n003,王五,理学院,31,广东,升学,,,,,\n合计,3\n"
    ),
    "terms/a": "学号,学期,绩点,学分\n001,2,3.2,20\n002,2,2.9,21\n003,1,3,20\n",
    "terms/b": "学号,学期,课程代码,学分,绩点\n001,3,A,2,3\n001,3,B,4,3.5\n",
    "flows/a": "年份,院校,就学地,就业地,人数\n2020,甲,广东,省内,50\n2020,中山大学,,省外,5\n",
    "flows/2019": "就业地,合计,北京,天津\n北京,6,5,1\n天津,9,2,7\n",
    "indicators/a": "指标:地区生产总值(亿元)\n地区,2020年,2021年\n河北,1.5,2\n北京,3,4\n注:略。\n",
    "indicators/b": "地区,年份,层级,指标,单位,数值\n河北,2020,省,x,%,5%\n广州,2020,市,y,人,7\n",
    "neighbours": "region,neighbour\n海南,广西\n",
    "corrections": "学号,操作,列,值\n001,set,月薪,9000\n004,add,学院,文学院\n003,erase,,\n",
    "extra/survey": "学号,day,x,word\n001,2024-01-02,1,a\n003,2024-01-03,2.5,b\n",
}
REGIONS = "region_id,name,level,parent_id,latitude\n1,North,state,,40\n11,Town,city,1,41\n"
ODD = [
    "",
    " ",
    "NA",
    "-1",
    "0",
    "1e999",
    "9" * 30,
    "1,234",
    "1.234",
    "5%",
    "²",
    "٣",
    "十",
    '"',
    "\n",
]
ODD += [
    "合计",
    "注:",
    "all",
    "other",
    "省内",
    "2024",
    "2024-13-45",
    "2021-2022-1",
    "\0",
    "😀",
    "{x}",
]
ODD += [
    "a" * 3000,
    "1" * 5000,
    "学年",
    "成绩",
    "gpa_0",
    "gpa_99",
    "(%)",
    "(万人)",
    "=1",
    "erase",
    "add",
]
WORDS = sorted({cell for text in (*SAMPLES.values(), REGIONS) for cell in re.split("[,\n]", text)})


def edited(rng, text):
    rows = [line.split(",") for line in text.splitlines()]
    for _ in range(rng.randint(1, 4)):
        row = rng.choice(rows)
        at, word, kind = rng.randrange(len(row)), rng.choice(rng.choice([ODD, WORDS])), rng.random()
        if kind < 0.5:
            row[at] = word
        elif kind < 0.6:
            rows.insert(rng.randrange(len(rows) + 1), list(row))
        elif kind < 0.7:
            rows = (
                rows[: rng.randint(1, len(rows))]
                if rng.random() < 0.5
                else [r for r in rows if r is not row] or rows
            )
        elif kind < 0.8:
            rows = [r[:at] + r[at + 1 :] or r for r in rows]
        elif kind < 0.9:
            rows = [r + r[at : at + 1] for r in rows]
        else:
            rows = [r if r is row else [*r[:at], word, *r[at + 1 :]] for r in rows]
    return rows


def damaged(rng, content):
    content = bytearray(content)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(content) + 1)
        length = rng.choice([1, 1, 1, 8, len(content)])
        content[at : at + length] = rng.choice(
            [b"", rng.randbytes(1), rng.randbytes(min(length, 8))]
        )
    return bytes(content)


def damaged_inside(rng, content):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w") as new:
        victim = rng.choice([name for name in old.namelist() if name.startswith("xl/")])
        for name in old.namelist():
            new.writestr(name, damaged(rng, old.read(name)) if name == victim else old.read(name))
    return file.getvalue()


def saved(rng, rows, workbook):
    ending = rng.choice(["csv"] * 5 + ["csv.gz", "xlsx", "xls", "parquet"])
    if ending == "xlsx":
        content = workbook(Sheet1=[[cell.replace("\0", "") for cell in row] for row in rows])
        content = damaged_inside(rng, content) if rng.random() < 0.4 else content
    elif ending == "xls":
        content = (
            f"<table>{''.join('<tr><td>' + '<td>'.join(row) for row in rows)}</table>".encode()
        )
    elif ending == "parquet":
        columns, file = (
            list(zip(*[r for r in rows if len(r) == len(rows[len(rows) // 2])], strict=True)),
            io.BytesIO(),
        )
        pq.write_table(
            pa.table([pa.array(c[1:], "string") for c in columns], [c[0] for c in columns]), file
        )
        content = file.getvalue()
    else:
        text = io.StringIO()
        csv.writer(text, delimiter=rng.choice(",;\t")).writerows(rows)
        content = text.getvalue().encode(rng.choice(["utf-8", "gb18030", "utf-16"]))
        content = gzip.compress(content, mtime=0) if ending == "csv.gz" else content
    return ending, damaged(rng, content) if rng.random() < 0.2 else content


def assert_loads_or_explains(result):
    for problem in result.inputs.problems:
        assert str(problem).startswith(("data/", "study.yml"))
    if result.problems:
        return
    with duckdb.connect() as database:
        for table in (result.inputs.tables | result.inputs.extra).values():
            database.register("arriving", table)
            database.execute("create or replace table t as from arriving")
            assert not re.search(r"\b(nan|inf)[,\]]", str(table.to_pydict()))
    for name, key in [("students", "student_id"), ("terms", "student_id term")]:
        keys = result.rows(name, key)
        assert len(set(keys)) == len(keys)
        assert all(None not in row for row in keys)
    assert all(None not in row for row in result.rows("flows", "year study_region_id graduates"))


def test_the_samples_are_sound(read):
    result = read({f"{name}.csv": text for name, text in SAMPLES.items()})
    assert result.column("students", "student_id") == ["001", "002", "004"]


@pytest.mark.parametrize("name", [*SAMPLES, "regions"])
def test_damaged_tables(read, workbook, rounds, name):
    is_personal = name.startswith(("students", "terms", "corrections"))
    others = ["students", "terms/a", "corrections"] if is_personal else []
    for seed in range(rounds // 2):
        print("seed", seed)
        rng = random.Random(f"{name} {seed}")
        ending, content = saved(rng, edited(rng, SAMPLES.get(name, REGIONS)), workbook)
        files = {f"{other}.csv": SAMPLES[other] for other in others if other != name}
        assert_loads_or_explains(read(files | {f"{name}.{ending}": content}))


def test_damaged_shapes(read, rounds):
    square = {"type": "Polygon", "coordinates": [[[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]]}
    feature = {"type": "Feature", "properties": {"region_id": "1", "name": "A"}, "geometry": square}
    for seed in range(rounds // 4):
        rng = random.Random(seed)
        odd = rng.choice([None, {}, [], "x", 1, {"type": "Point", "coordinates": []}])
        features = [feature | {rng.choice([*feature, "id"]): odd}] * rng.randint(0, 2)
        content = json.dumps({"type": "FeatureCollection", "features": features}).encode()
        assert_loads_or_explains(
            read({"regions.geojson": rng.choice([content, damaged(rng, content)])})
        )


def test_damaged_xls(read, shared, rounds):
    content = (shared / "inputs" / "gdp_5y.xls").read_bytes()
    for seed in range(rounds):
        print("seed", seed)
        assert_loads_or_explains(read({"indicators.xls": damaged(random.Random(seed), content)}))


YAML = [
    "[",
    "]",
    "{",
    "}",
    ":",
    ": ",
    "- ",
    "&a ",
    "*a",
    "<<: ",
    "? ",
    "~",
    "\t",
    "'",
    '"',
    "|",
    "：",
    "\n",
]
YAML += [
    f"!!{tag} " for tag in ("int", "float", "bool", "timestamp", "binary", "set", "map", "omap")
]
YAML += [
    "[]",
    "{}",
    "[[a]]",
    "{a: b}",
    "-1",
    "1e999",
    "nan",
    "9" * 5000,
    "false",
    '"\\ud800"',
    '"\\0"',
]


def test_damaged_study(rounds):
    template = (PROJECT / "warehouse/cli/templates/study.yml").read_text("utf-8")
    studies = [re.sub("(?m)^# ", "", template.partition("\n\n")[2])]
    studies += [(PROJECT / "warehouse/demo/study.yml").read_text("utf-8")]
    studies += [
        "inputs: {flows: {encoding: gbk, year: 2020, files: {a: {sheets: [b], header_row: 2}}}}"
    ]
    for seed in range(rounds * 5):
        print("seed", seed)
        rng = random.Random(seed)
        words = re.split(r"([\w.]+)", re.sub(r"(?m)#.*", "", rng.choice(studies)))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(words))
            words[at] = rng.choice(rng.choice([YAML, words])) + rng.choice(["", words[at]])
        content = "".join(words).encode()
        try:
            parse_study(damaged(rng, content) if rng.random() < 0.2 else content)
        except UserError as error:
            assert str(error).startswith("study.yml")


@pytest.mark.parametrize("section", ["analyses", "inputs"])
def test_aliases_that_multiply_or_loop_are_refused(section):
    levels = "".join(f"  a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))
    for text in (f"{section}:\n  a0: &a0 x\n{levels}", f"{section}: &a {{x: *a}}"):
        with pytest.raises(UserError, match=r"study\.yml"):
            parse_study(text)

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from decimal import Decimal

import psycopg
import pytest

from warehouse.cli.main import main

VERSIONS = """
select (select min(v) from custom.a), (select max(v) from custom.a), (select max(v) from custom.b),
    (select count(*) from custom.a), (select count(*) from custom.b)
"""


def tables(version, rows=3):
    select = f"select {version} as v, range as n from range({rows})"
    return f"create table custom.a as {select}; create table custom.b as {select}"


@pytest.fixture
def sql(postgresql):
    with psycopg.connect(postgresql, autocommit=True) as connection:

        def sql(query):
            cursor = connection.execute(query)
            return cursor.fetchall() if cursor.description else None

        yield sql


@pytest.fixture
def export(postgresql):
    return lambda folder: main(["export", str(folder), "--to", postgresql, "--students"])


def start_export(folder, url):
    command = [sys.executable, "-m", "warehouse", "export", folder, "--to", url, "--students"]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL)


def test_the_demo_arrives_protected_typed_and_described(demo, postgresql, sql):
    for options in (["--students"], []):
        assert main(["export", str(demo.folder), "--to", postgresql, *options]) == 0
    assert sql("select to_regclass('marts.student_features')") == [(None,)]
    assert sql("select max(graduates % 5), min(graduates) from marts.flows") == [(0, 10)]
    assert sql("select count(*) from marts.regions") == demo.rows(
        "select count(*) from marts.regions"
    )
    assert sql(
        "select format_type(atttypid, null), col_description(attrelid, attnum) from pg_attribute "
        "where attrelid = 'marts.placement_rates'::regclass and attname = 'graduates'"
    ) == [("bigint", "All graduates of the group.")]
    assert "synthetic" in sql("select obj_description('marts.flows'::regclass)")[0][0]


def test_odd_names_types_and_text(publish, export, sql):
    long = "规模以上工业企业研究与试验发展人员全时当量"
    folder = publish(
        f"""
        create table custom."a""; --" as select
            sum(2) as total, -1.50::decimal(9, 2) as price, date '2020-02-29' as day,
            {{'k': [1]}} as s,
            'it''s\\' || chr(0) as "$1 ?", 200::utinyint as tiny, 1 as {long}甲, 2 as {long}乙,
            interval 1 day as wait, time '12:00' as noon, timestamptz '2020-01-01 00:00:00Z' as at;
        comment on table custom."a""; --" is 'it''s \\ $1'
        """
    )
    assert export(folder) == export(folder) == 0
    (row,) = sql('select * from custom."a""; --"')
    assert row[:5] == (2, Decimal("-1.5"), date(2020, 2, 29), '{"k":[1]}', "it's\\\ufffd")
    assert row[5:9] == (200, 1, 2, "1 day") and row[9].hour == 12
    assert row[10].timestamp() == 1577836800


def test_grants_views_and_other_tables_stay(publish, export, sql, capsys):
    export(
        publish(
            tables(1) + "; create table custom.c as select 1; create table custom.d as select 1"
        )
    )
    sql("grant select on custom.a to pg_monitor; create view mine as select v, n from custom.a")
    sql("create view of_b as select * from custom.b; alter table custom.d rename to kept")

    assert export(publish("create table custom.a as select 2 as v, 'new' as added")) == 0
    assert "custom.a.n, custom.b" in capsys.readouterr().out
    assert sql("select has_table_privilege('pg_monitor', 'custom.a', 'select')") == [(True,)]
    assert sql("select * from mine") == [(2, None)]
    assert sql("select added from custom.a") == [("new",)]
    assert sql("select * from of_b") == []
    assert sql("select to_regclass('custom.c'), * from custom.kept") == [(None, 1)]


def test_what_cannot_be_replaced_changes_nothing(publish, export, sql, capsys):
    export(publish(tables(1)))
    sql("create view mine as select v from custom.b; create table custom.c as select 7")
    assert export(publish(tables("'text'"))) == 1
    assert "custom.b.v changes from integer to text" in capsys.readouterr().err
    assert export(publish(tables(2) + "; create table custom.c as select 1")) == 1
    assert "custom.c is not ours" in capsys.readouterr().err
    assert sql(VERSIONS) == [(1, 1, 1, 3, 3)] and sql("select * from custom.c") == [(7,)]


def test_a_polling_reader_sees_the_old_data_or_the_new(publish, export, sql, postgresql):
    export(publish(tables(1, 50_000)))
    with psycopg.connect(postgresql) as slow_reader, ThreadPoolExecutor() as pool:
        slow_reader.execute("set transaction isolation level repeatable read")
        slow_reader.execute("select count(*) from custom.a")
        running = pool.submit(export, publish(tables(2, 60_000)))
        seen, during = set(), 0
        while not running.done():
            seen.update(sql(VERSIONS))
            during += sql("select count(*) from pg_locks where locktype = 'advisory'")[0][0]
        assert running.result() == 0 and during
        old, new = (1, 1, 1, 50_000, 50_000), (2, 2, 2, 60_000, 60_000)
        assert seen | set(sql(VERSIONS)) == {old, new}
        assert slow_reader.execute(VERSIONS).fetchone() == old


def test_a_killed_export_leaves_the_old_data(publish, export, sql, postgresql):
    export(publish(tables(1)))
    folder = publish(tables(2))
    with psycopg.connect(postgresql) as blocker:
        blocker.execute("lock custom.b in share mode")  # so it stops with `a` already replaced
        process, deadline = start_export(folder, postgresql), time.monotonic() + 120
        try:
            while not sql("select 1 from pg_locks where not granted"):
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.05)
        finally:
            process.kill()
            process.wait()
    assert sql(VERSIONS) == [(1, 1, 1, 3, 3)]
    assert export(folder) == 0 and sql(VERSIONS) == [(2, 2, 2, 3, 3)]


def test_passwords_are_never_printed(publish, postgresql, monkeypatch, capfd):
    folder, right = str(publish()), os.environ["PGPASSWORD"]
    monkeypatch.setenv("PGPASSWORD", "hunter2")
    for url, code in [
        (postgresql, 1),
        (postgresql.replace("@", ":hunter2@"), 1),
        (postgresql.replace("@", ":hunter2%zz@"), 1),
        (f"{postgresql}?password=hunter2%zz", 1),
        (postgresql.replace("@", f":{right}@"), 0),
    ]:
        assert main(["export", folder, "--to", url]) == code
        printed = "".join(capfd.readouterr())
        assert "127.0.0.1" in printed and "hunter2" not in printed and right not in printed

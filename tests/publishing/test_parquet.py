import os
import shutil
from pathlib import Path

import duckdb
import pyarrow.parquet as pq
import pytest

from warehouse.cli.main import main

TWO = "create table marts.regions as select {0} as n; create table custom.mine as select {0} as n"


def export(folder, target, *options):
    return main(["export", str(folder), "--to", str(target), *options])


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_types_descriptions_and_the_synthetic_label_carry_over(demo, tmp_path):
    assert export(demo.folder, tmp_path, "--students") == 0
    for name in ("marts.student_outcomes", "marts.regions", "marts.placement_rates"):
        path = tmp_path / f"{name.replace('.', '/')}.parquet"
        with duckdb.connect(demo.folder / "warehouse.duckdb", read_only=True) as database:
            published, exported = database.sql(f"from {name}"), database.read_parquet(str(path))
            assert exported.types == published.types
            assert exported.fetchall() == published.fetchall()
    schema = pq.read_schema(path)
    assert schema.metadata[b"description"].startswith(b"Built from synthetic data.")
    assert schema.field("graduates").metadata[b"description"] == b"All graduates of the group."


def test_only_our_files_are_replaced_or_removed(publish, tmp_path):
    target = tmp_path / "导出 1"
    export(publish(TWO.format(1)), target, "--students")
    if os.name == "posix":
        assert (target / "custom" / "mine.parquet").stat().st_mode & 0o077 == 0
    shutil.copy(target / "marts" / "regions.parquet", target / "marts" / "my copy.parquet")
    (target / "marts" / "broken.parquet").write_text("not Parquet")
    (target / "notes.txt").write_text("mine")
    before = contents(target)

    assert export(publish(TWO.format(2)), target) == 0
    after = contents(target)
    assert before.keys() - after.keys() == {"custom/mine.parquet"}
    assert {name for name in after if after[name] != before[name]} == {
        "marts/regions.parquet",
        "meta/exported_tables.parquet",
    }


def test_a_file_in_the_way_stops_the_export(publish, tmp_path, capsys):
    target = tmp_path / "out"
    (target / "marts").mkdir(parents=True)
    duckdb.sql("select 7").write_parquet(str(target / "marts" / "regions.parquet"))
    before = contents(target)
    assert export(publish(TWO.format(1)), target) == 1
    assert "is not ours" in capsys.readouterr().err and contents(target) == before


@pytest.mark.parametrize("failing", ["build.parquet", "exported_tables.parquet"])
def test_a_file_that_cannot_be_replaced_undoes_the_rest(publish, tmp_path, monkeypatch, failing):
    target = tmp_path / "out"
    export(publish(TWO.format(1)), target, "--students")
    before, replace = contents(target), Path.replace

    def held_open(source, path):
        if path.name == failing:
            raise PermissionError("held open")
        return replace(source, path)

    monkeypatch.setattr(Path, "replace", held_open)
    folder = publish("create table marts.regions as select 2; create table custom.new as select 2")
    assert export(folder, target, "--students") == 1
    assert contents(target) == before


def test_odd_names_and_types(publish, tmp_path):
    folder = publish(
        'create table custom."../a" as select sum(2) as total, interval 1 day as wait, [1] as list'
    )
    assert export(folder, tmp_path / "out", "--students") == 0
    rows = pq.read_table(tmp_path / "out" / "custom" / "%2E%2E%2Fa.parquet").to_pylist()
    assert rows == [{"total": 2, "wait": "1 day", "list": [1]}]


def test_the_inputs_are_no_target(publish, capsys):
    folder = publish()
    assert export(folder, folder / "data" / "extra") == 1
    assert "outside" in capsys.readouterr().err and not (folder / "data").exists()

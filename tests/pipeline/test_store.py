import json
import shutil

import duckdb
import pytest

from warehouse.errors import UserError
from warehouse.store import FORMAT, Store
from warehouse.workspace import Workspace


def publish(workspace, build_id):
    with duckdb.connect(workspace.published) as database:
        database.execute("create schema if not exists meta")
        database.execute("create or replace table meta.build as select ? as build_id", [build_id])


def stage(workspace, **files):
    store = Store(workspace, staged=True)
    store.begin()
    for name, content in files.items():
        store.write(name, content) if content else store.delete(name)
    return store


def contents(workspace):
    store = Store(workspace)
    return {name: store.read(name) for name in store.names()}


@pytest.fixture
def stored(tmp_path):
    workspace = Workspace(tmp_path)
    with stage(workspace, model=b"first", history=b"secret").committing("1"):
        publish(workspace, "1")
    return workspace


def test_a_build_that_does_not_publish_changes_nothing(stored):
    assert stage(stored, model=b"second", history=None).names() == ["model"]
    assert contents(stored) == {"model": b"first", "history": b"secret"}
    assert stage(stored).read("model") == b"first"


@pytest.mark.parametrize(("is_published", "model"), [(False, b"first"), (True, b"second")])
def test_after_a_cut_the_store_agrees_with_the_published_file(stored, is_published, model):
    with pytest.raises(KeyboardInterrupt), stage(stored, model=b"second").committing("2"):
        if is_published:
            publish(stored, "2")
        raise KeyboardInterrupt
    shutil.rmtree(stored.state)
    assert contents(stored)["model"] == model
    assert stage(stored).read("model") == model
    assert sorted(path.name for path in stored.store.iterdir()) == ["manifest.json", "objects"]


def test_what_is_deleted_leaves_no_copy(stored):
    with stage(stored, history=None).committing("2"):
        publish(stored, "2")
    assert not any(
        b"secret" in path.read_bytes() for path in stored.root.rglob("*") if path.is_file()
    )


def test_damage_is_mended_from_the_spare_copy(stored):
    files = [path for path in stored.store.rglob("*") if path.is_file()]
    for path in files:
        path.write_bytes(b"{")
    assert sorted(Store(stored, staged=True).begin()) == sorted(files)
    shutil.rmtree(stored.state)
    assert contents(stored) == {"model": b"first", "history": b"secret"}


def test_damage_with_no_spare_copy_is_refused(stored):
    shutil.rmtree(stored.state)
    next((stored.store / "objects").iterdir()).write_bytes(b"?")
    with pytest.raises(UserError, match="damaged or missing"):
        stage(stored)


def test_a_store_that_was_moved_away_stays_away(stored):
    shutil.rmtree(stored.store)
    assert stage(stored).names() == []


def test_a_newer_format_is_refused_and_left_alone(stored):
    newer = json.dumps({"format": FORMAT + 1, "anything": "else"})
    (stored.store / "manifest.json").write_text(newer)
    with pytest.raises(UserError, match="Upgrade Gradmart"):
        stage(stored)
    assert (stored.store / "manifest.json").read_text() == newer

"""Exports to a folder, as `SCHEMA/TABLE.parquet`. Files that we did not write are never touched."""

import re
import shutil
from contextlib import ExitStack, suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock, Timeout

from warehouse.errors import UserError
from warehouse.publishing.batches import batches
from warehouse.publishing.database import keep_private
from warehouse.publishing.release import ExportedTable, Release

_OWNER = b"gradmart_file"  # holds the file's own path, so that a user's copy is not ours


def write_parquet(release: Release, folder: Path) -> list[str]:
    tables = {_file_name(table): table for table in release.tables()}
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / ".gradmart.lock", timeout=0):
            _replace_files(release, tables, folder)
    except Timeout:
        raise UserError("Another export is writing there. Wait for it.") from None
    return [f"Exported {len(tables)} tables to {folder}."]


def _replace_files(release: Release, tables: dict[str, ExportedTable], folder: Path) -> None:
    ours = {name for path in folder.glob("*/*.parquet") if (name := _own_name(path, folder))}
    for name in tables.keys() - ours:
        if (folder / name).exists() or (folder / name).is_symlink():
            raise UserError(f"{folder / name} is not ours. Move it, or choose another folder.")

    drafts = folder / ".gradmart-drafts"
    shutil.rmtree(drafts, ignore_errors=True)
    drafts.mkdir()
    try:
        new = {name: drafts / f"{number}.new" for number, name in enumerate(tables)}
        for name, draft in new.items():
            draft.touch()
            if release.students:
                keep_private(draft, folder / name)
            elif name in ours:
                shutil.copymode(folder / name, draft)
            _write(release, tables[name], draft, name)
        _swap(folder, drafts, new, ours)
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def _swap(folder: Path, drafts: Path, new: dict[str, Path], ours: set[str]) -> None:
    """Only renames, and all are undone if one fails, as on Windows while a file is open."""
    old = {name: drafts / f"{number}.old" for number, name in enumerate(sorted(ours))}
    for name, backup in old.items():
        try:
            backup.hardlink_to(folder / name)
        except OSError:  # a file system without links
            shutil.copy2(folder / name, backup)
    with ExitStack() as undo:
        for name in [*sorted(ours - new.keys()), *new]:
            path = folder / name
            if name in new:
                path.parent.mkdir(exist_ok=True)
                new[name].replace(path)
            else:
                path.unlink()
            if name in old:
                undo.callback(old[name].replace, path)
            else:
                undo.callback(path.unlink)
        undo.pop_all()


def _write(release: Release, table: ExportedTable, path: Path, name: str) -> None:
    reader = batches(release.database, table)
    fields = [
        field.with_metadata({"description": column.description})
        for field, column in zip(reader.schema, table.columns, strict=True)
    ]
    schema = pa.schema(fields, {"description": table.description, _OWNER: name})
    with path.open("wb") as file, pq.ParquetWriter(file, schema) as writer:
        for batch in reader:
            writer.write_batch(batch)


def _file_name(table: ExportedTable) -> str:
    def escape(part: str) -> str:
        return re.sub(r'[\x00-\x1f<>:"/\\|?*%.]', lambda found: f"%{ord(found[0]):02X}", part)

    return f"{escape(table.schema)}/{escape(table.name)}.parquet"


def _own_name(path: Path, folder: Path) -> str | None:
    name = path.relative_to(folder).as_posix()
    with suppress(OSError, pa.ArrowException), path.open("rb") as file:
        if (
            not path.is_symlink()
            and (pq.read_schema(file).metadata or {}).get(_OWNER) == name.encode()
        ):
            return name
    return None

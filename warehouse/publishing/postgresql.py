"""Exports to PostgreSQL in one transaction.

Rows are deleted and copied into tables that stay, which keeps grants, indexes and views. Unlike a
truncate or a rename, that blocks no reader and shows no empty table to an older snapshot.
"""

from contextlib import suppress

import pyarrow as pa
from adbc_driver_postgresql import dbapi

from warehouse.errors import UserError
from warehouse.publishing.batches import batches
from warehouse.publishing.postgresql_types import column_type, column_value, short_name
from warehouse.publishing.release import ExportedTable, Release
from warehouse.sql import identifier, literal

_MAX_COLUMNS = 1_000  # a row of numbers must fit in a page of 8 kB
_LOCK = 0x67726164
_HAS_DEPENDANTS = "2BP01"
_STALE = "No longer exported, and kept empty because something depends on it."

_RELATIONS = """
select n.nspname::text, c.relname::text, coalesce(obj_description(c.oid, 'pg_class'), ''),
    array(select attname::text from pg_attribute
        where attrelid = c.oid and attnum > 0 and not attisdropped order by attnum),
    array(select format_type(atttypid, atttypmod) from pg_attribute
        where attrelid = c.oid and attnum > 0 and not attisdropped order by attnum)
from pg_class as c join pg_namespace as n on n.oid = c.relnamespace
where n.nspname !~ '^pg_'
"""

Name = tuple[str, str]


def write_postgresql(release: Release, url: str, label: str) -> list[str]:
    tables = {(short_name(t.schema), short_name(t.name)): t for t in release.tables(_MAX_COLUMNS)}
    if "connect_timeout=" not in url:
        url += f"{'&' if '?' in url else '?'}connect_timeout=20"
    try:
        with dbapi.connect(url, autocommit=True) as connection, connection.cursor() as cursor:
            cursor.execute("set client_encoding = 'UTF8'")
            cursor.execute("set standard_conforming_strings = on")
            cursor.execute("set lock_timeout = '2min'")
            cursor.execute("begin isolation level read committed")
            notes = _replace_tables(cursor, release, tables)
            cursor.execute("commit")
            # Frees the deleted rows. If it cannot, the export is no less complete.
            with suppress(dbapi.Error):
                cursor.execute(
                    f"vacuum (truncate false) {', '.join(identifier(*n) for n in tables)}"
                )
    except dbapi.Error as error:
        message = " ".join(str(error).partition("Query was:")[0].split())
        if "password" in message:
            message += " Give the password in the environment variable PGPASSWORD."
        raise UserError(message) from None
    return [f"Exported {len(tables)} tables to {label}.", *notes]


def _replace_tables(
    cursor: dbapi.Cursor, release: Release, tables: dict[Name, ExportedTable]
) -> list[str]:
    _rows(cursor, f"select pg_advisory_xact_lock({_LOCK})::text")
    schemas = {name for (name,) in _rows(cursor, "select nspname::text from pg_namespace")}
    ours = {}
    for schema, table, comment, columns, types in _rows(cursor, _RELATIONS):
        if comment.endswith(_signature((schema, table))):
            ours[schema, table] = dict(zip(columns, types, strict=True))
        elif (schema, table) in tables:
            raise UserError(f"{schema}.{table} is not ours. Rename it, or choose another database.")

    # `if not exists` would need the right to create schemas, even where they all exist.
    for schema in sorted({schema for schema, _ in tables} - schemas):
        cursor.execute(f"create schema {identifier(schema)}")
    kept = []
    for name, table in tables.items():
        if name in ours:
            cursor.execute(f"delete from {identifier(*name)}")
            kept += _match_columns(cursor, name, table, ours[name])
        else:
            columns = ", ".join(
                f"{identifier(short_name(c.name))} {column_type(c)}" for c in table.columns
            )
            cursor.execute(f"create table {identifier(*name)} ({columns})")
        _fill(cursor, release, name, table)
    for name in sorted(ours.keys() - tables.keys()):
        if not _drop(cursor, f"drop table {identifier(*name)}"):
            cursor.execute(f"delete from {identifier(*name)}")
            _describe(cursor, name, _STALE)
            kept.append(".".join(name))
    return [f"Left empty, since views depend on them: {', '.join(kept)}."] if kept else []


def _match_columns(
    cursor: dbapi.Cursor, name: Name, table: ExportedTable, present: dict[str, str]
) -> list[str]:
    """Returns the columns that are no longer exported, and that a view keeps us from dropping."""
    wanted = {short_name(column.name): column_type(column) for column in table.columns}
    alter, kept = f"alter table {identifier(*name)}", []
    for column, kind in present.items():
        if wanted.get(column) == kind or _drop(cursor, f"{alter} drop {identifier(column)}"):
            continue
        kept.append(".".join([*name, column]))
        if column in wanted:
            raise UserError(
                f"{kept[-1]} changes from {kind} to {wanted[column]}, but a view depends on it. "
                "Drop the view, export, and create it again."
            )
        cursor.execute(f"comment on column {identifier(*name, column)} is {literal(_STALE)}")
    for column, kind in wanted.items():
        if present.get(column) != kind:
            cursor.execute(f"{alter} add {identifier(column)} {kind}")
    return kept


def _fill(cursor: dbapi.Cursor, release: Release, name: Name, table: ExportedTable) -> None:
    reader = batches(release.database, table, column_value)
    names = [short_name(column.name) for column in table.columns]
    schema = pa.schema(map(pa.Field.with_name, reader.schema, names))
    renamed = pa.RecordBatchReader.from_batches(schema, (b.rename_columns(names) for b in reader))
    cursor.adbc_ingest(name[1], renamed, mode="append", db_schema_name=name[0])
    _describe(cursor, name, table.description)
    for short, column in zip(names, table.columns, strict=True):
        text = (
            column.description if short == column.name else f"{column.name}. {column.description}"
        )
        cursor.execute(f"comment on column {identifier(*name, short)} is {literal(text)}")
    cursor.execute(f"analyze {identifier(*name)}")


def _drop(cursor: dbapi.Cursor, statement: str) -> bool:
    """False if something depends on it."""
    cursor.execute("savepoint dropping")
    try:
        cursor.execute(statement)
    except dbapi.Error as error:
        if error.sqlstate != _HAS_DEPENDANTS:
            raise
        cursor.execute("rollback to savepoint dropping")
        return False
    return True


def _describe(cursor: dbapi.Cursor, name: Name, description: str) -> None:
    text = f"{description} {_signature(name)}".strip()
    cursor.execute(f"comment on table {identifier(*name)} is {literal(text)}")


def _signature(name: Name) -> str:
    """It holds the name, so that a table which the user has renamed is no longer ours."""
    return f"[Gradmart replaces {'.'.join(name)} on each export.]"


def _rows(cursor: dbapi.Cursor, query: str) -> list[tuple]:
    return cursor.execute(query).fetchall()

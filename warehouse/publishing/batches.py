"""Streams an exported table as Arrow, in types that its target has."""

from collections.abc import Callable

import pyarrow as pa
from duckdb import DuckDBPyConnection

from warehouse.publishing.release import Column, ExportedTable
from warehouse.sql import identifier

_BATCH_ROWS = 122_880
_AS_TEXT = ("enum", "uuid", "interval", "bit", "bignum", "union", "time with time zone", "uhugeint")


def portable(column: Column) -> str:
    """The column's SQL, without the types that only DuckDB has."""
    name = identifier(column.name)
    if column.type.id in ("hugeint", "ubigint"):  # as every sum of integers is
        return f"{name}::decimal(38, 0)"
    return f"{name}::varchar" if column.type.id in _AS_TEXT else name


def batches(
    database: DuckDBPyConnection, table: ExportedTable, convert: Callable[[Column], str] = portable
) -> pa.RecordBatchReader:
    values = ", ".join(f"{convert(c)} as {identifier(c.name)}" for c in table.columns)
    return database.sql(f"select {values} from ({table.query})").to_arrow_reader(_BATCH_ROWS)

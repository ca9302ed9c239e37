"""What an export holds: the published tables, protected unless students may leave."""

from dataclasses import dataclass

import pyarrow as pa
from duckdb import DuckDBPyConnection
from duckdb.sqltypes import DuckDBPyType

from warehouse.publishing import policy
from warehouse.sql import identifier, literal

_PROTECTED_NOTE = (
    " Protected for export: counts are rounded to 5, rates come from the rounded counts, estimates"
    " are rounded, and rows about 7 or fewer people are left out, so parts need not add up."
)
_WITHHELD = "Which values of this row are hidden, and why. Null if none is."


@dataclass(frozen=True)
class Column:
    name: str
    type: DuckDBPyType
    description: str


@dataclass(frozen=True)
class ExportedTable:
    schema: str
    name: str
    description: str
    columns: list[Column]
    query: str


class Release:
    """`database` is the published file. Only temporary objects are added to it."""

    def __init__(self, database: DuckDBPyConnection, *, students: bool) -> None:
        self.database = database
        self.students = students
        self._published = _published_tables(database)
        if not students:
            database.execute(policy.RULES.read_text("utf-8"))

    def table(self, name: str) -> ExportedTable:
        published = self._published[name]
        if self.students or name in policy.PUBLIC:
            return published
        return self._protect(published, self.rules_query(name))

    def rules_query(self, name: str) -> str:
        """A protected table's SQL, with the views that it reads in place."""
        query = policy.PROTECTED[name].read_text("utf-8")
        for view, path in policy.SELECTIONS.items():
            if view in query:
                definition = path.read_text("utf-8")
                self.database.execute(f"create temp view if not exists {view} as {definition}")
        return query

    def tables(self, max_columns: int | None = None) -> list[ExportedTable]:
        """All that may leave, and last `meta.exported_tables`, which says what may not."""
        reasons = {}
        for name, table in self._published.items():
            reasons[name] = None if self.students else policy.why_private(name)
            if reasons[name]:
                reasons[name] = f"exported only with --students, because {reasons[name]}"
            elif max_columns and len(table.columns) > max_columns:
                reasons[name] = f"it has more than {max_columns:,} columns"
        tables = [self.table(name) for name, reason in reasons.items() if not reason]
        return [*tables, self._contents(reasons)]

    def _protect(self, table: ExportedTable, query: str) -> ExportedTable:
        """Unpacks what the rules give into plain values, `NAME_band` and one `withheld`."""
        relation = self.database.sql(query)
        kinds = dict(zip(relation.columns, relation.types, strict=True))
        columns, values, reasons = [], [], []
        for column in table.columns:
            if column.name not in kinds:
                continue
            name, kind = identifier(column.name), kinds[column.name]
            fields = dict(kind.children) if kind.id == "struct" else {}
            columns.append(column)
            values.append(f"{name}{'.value' * ('reason' in fields)}::{column.type} as {name}")
            if "reason" in fields:
                reasons.append(f"{literal(column.name + ': ')} || {name}.reason")
            if "band" in fields:
                text = f"Such as `≥95%`, where `{column.name}` is hidden for being near 0 or 100%."
                columns.append(_text_column(f"{column.name}_band", text))
                values.append(f"{name}.band as {identifier(columns[-1].name)}")
        if reasons:
            columns.append(_text_column("withheld", _WITHHELD))
            values.append(f"nullif(concat_ws('; ', {', '.join(reasons)}), '') as withheld")
        # Sorted, since the stored order could rank the exact counts.
        query = f"select * from (select {', '.join(values)} from ({query})) order by all"
        description = table.description + _PROTECTED_NOTE
        return ExportedTable(table.schema, table.name, description, columns, query)

    def _contents(self, reasons: dict[str, str | None]) -> ExportedTable:
        is_protected = [
            not (self.students or reason) and name in policy.PROTECTED
            for name, reason in reasons.items()
        ]
        rows = {
            "table_name": list(reasons),
            "is_exported": [not reason for reason in reasons.values()],
            "is_protected": is_protected,
            "reason": pa.array(reasons.values(), pa.string()),
        }
        self.database.register("exported_tables", pa.table(rows))
        columns = [
            _text_column("table_name", "A table of the published file."),
            Column("is_exported", DuckDBPyType("boolean"), "Whether this export holds it."),
            Column("is_protected", DuckDBPyType("boolean"), "Whether its figures are rounded."),
            _text_column("reason", "Why it is not exported."),
        ]
        description = "What this export holds and leaves out."
        return ExportedTable(
            "meta", "exported_tables", description, columns, "from temp.main.exported_tables"
        )


def _text_column(name: str, description: str) -> Column:
    return Column(name, DuckDBPyType("varchar"), description)


def _published_tables(database: DuckDBPyConnection) -> dict[str, ExportedTable]:
    tables = {}
    for schema, name, description, comments in database.sql(
        """
        select t.schema_name, t.table_name, t.comment, list(c.comment order by c.column_index)
        from duckdb_tables() as t join duckdb_columns() as c using (database_oid, table_oid)
        where t.database_name = current_database()
        group by all order by all
        """
    ).fetchall():
        query = f"select * from {identifier(schema, name)}"
        relation = database.sql(query)
        parts = zip(relation.columns, relation.types, comments, strict=True)
        columns = [Column(column, kind, comment or "") for column, kind, comment in parts]
        tables[f"{schema}.{name}"] = ExportedTable(schema, name, description or "", columns, query)
    return tables

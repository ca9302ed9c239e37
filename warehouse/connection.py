"""Read-only access to a workspace's published file."""

from pathlib import Path
from typing import TYPE_CHECKING

from warehouse.errors import UserError
from warehouse.workspace import Workspace, command_line

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection
    from ibis.backends.duckdb import Backend

_OFFLINE: dict = {"autoinstall_known_extensions": False}


def open_published(folder: str | Path) -> "DuckDBPyConnection":
    """A read-only DuckDB connection to what was last published."""
    import duckdb

    published = Workspace.at(folder).published
    if not published.is_file():
        command = command_line("build", folder)
        raise UserError(f"Nothing is published in {folder} yet. Run: {command}")
    try:
        return duckdb.connect(published, read_only=True, config=_OFFLINE)
    except duckdb.OperationalError as error:
        raise UserError(
            f"{published} cannot be opened. If another program has it open, connect that program "
            f"read-only; if it is damaged, build again. ({error})"
        ) from None


def published_build_id(published: Path) -> str | None:
    import duckdb

    try:
        with duckdb.connect(published, read_only=True, config=_OFFLINE) as database:
            return str(database.sql("select build_id from meta.build").fetchall()[0][0])
    except duckdb.Error:  # absent, damaged, or held by a writer
        return None


def connect(folder: str | Path) -> "Backend":
    """A read-only Ibis connection: `connect(DIR).table("retention", database="marts")`."""
    import ibis

    return ibis.duckdb.from_connection(open_published(folder))

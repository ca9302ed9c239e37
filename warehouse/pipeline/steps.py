"""What every function called by a dbt Python model needs: a cursor, progress and plain errors."""

import functools
from collections.abc import Callable
from typing import Concatenate, ParamSpec

import pyarrow as pa
from dbt.adapters.events.logging import AdapterLogger
from duckdb import DuckDBPyConnection

from warehouse.errors import UserError

P = ParamSpec("P")
Step = Callable[Concatenate[DuckDBPyConnection, P], pa.Table]

LOGGER_NAME = "Gradmart"
_mistakes: list[str] = []


def progress(message: str) -> None:
    """Python's `logging` does not reach dbt's console; an adapter logger does."""
    AdapterLogger(LOGGER_NAME).info(message)


def build_step(step: Step[P]) -> Step[P]:
    """Runs `step` outside dbt's transaction, and keeps a user's mistake for `stop_on_mistake`.

    dbt-duckdb prints a traceback for anything a model raises, so the post-hook raises instead.
    """

    @functools.wraps(step)
    def run(session: DuckDBPyConnection, /, *args: P.args, **kwargs: P.kwargs) -> pa.Table:
        try:
            with session.cursor() as cursor:
                return step(cursor, *args, **kwargs)
        except UserError as error:
            _mistakes.append(str(error))
            return pa.table({"failed": [True]})

    return run


def take_mistake() -> str:
    return _mistakes.pop() if _mistakes else ""

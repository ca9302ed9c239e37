"""What every function called by a dbt Python model needs: a cursor, progress and plain errors."""

import functools
from collections.abc import Callable
from typing import Concatenate, ParamSpec

import pyarrow as pa
from dbt.adapters.events.logging import AdapterLogger
from duckdb import DuckDBPyConnection
from joblib import parallel_config

from warehouse.errors import UserError

P = ParamSpec("P")
Step = Callable[Concatenate[DuckDBPyConnection, P], pa.Table]

LOGGER_NAME = "Gradmart"
mistakes: list[
    str
] = []  # all of this process, for the command line to print without dbt's wrapping
_unraised: list[str] = []


def progress(message: str) -> None:
    """Python's `logging` does not reach dbt's console; an adapter logger does."""
    AdapterLogger(LOGGER_NAME).info("{}", message)


def build_step(step: Step[P]) -> Step[P]:
    """Runs `step` outside dbt's transaction, and keeps a user's mistake for `macros/table.sql`."""

    @functools.wraps(step)
    def run(session: DuckDBPyConnection, /, *args: P.args, **kwargs: P.kwargs) -> pa.Table:
        try:
            with session.cursor() as cursor, parallel_config(n_jobs=-1):
                return step(cursor, *args, **kwargs)
        except (UserError, OSError) as error:
            keep_mistake(error)
            return pa.table({"failed": [True]})

    return run


def keep_mistake(error: UserError | OSError) -> str:
    mistakes.append(str(error))
    _unraised.append(str(error))
    return str(error)


def take_mistake() -> str:
    return _unraised.pop() if _unraised else ""

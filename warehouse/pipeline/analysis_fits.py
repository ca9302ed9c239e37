"""One fit for each analysis and subset: its frame, its key in the cache, and how it is run."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import pandas as pd
from duckdb import DuckDBPyConnection

from warehouse.analyses.frames import in_fixed_order, select_sample
from warehouse.analyses.method import Tables
from warehouse.analyses.registry import plugin_fault
from warehouse.errors import Unsupported, UserError
from warehouse.fingerprint import fingerprint
from warehouse.study import Analysis

NO_FIT = "_unsupported"


@contextmanager
def blamed_on(name: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(f"study.yml, analyses.{name}: {error}") from None


@dataclass(frozen=True)
class Fit:
    name: str
    subset: str
    analysis: Analysis
    frame: pd.DataFrame
    lookups: dict[str, pd.DataFrame]
    notes: list[str]
    key: str

    def run(self) -> tuple[Tables, float]:
        """The tables, and the seconds that they took."""
        started = time.perf_counter()
        with blamed_on(self.name):
            try:
                tables = self.analysis.method.fit(self.frame, self.analysis.options, **self.lookups)
                tables = {name: pd.DataFrame(rows) for name, rows in tables.items()}
            except Unsupported as reason:
                tables = {NO_FIT: pd.DataFrame({"reason": [str(reason)]})}
            except (UserError, OSError, MemoryError):
                raise
            except Exception as error:
                raise plugin_fault(self.analysis.method_name, error) from error
        return tables, time.perf_counter() - started


def plan_fits(session: DuckDBPyConnection, name: str, analysis: Analysis, code: str) -> list[Fit]:
    """`code` is a hash of all code, since a method also calls estimators and libraries."""
    options = analysis.options
    with blamed_on(name):
        sample = select_sample(session, options)
    lookups = {key: _lookup(session, query) for key, query in options.lookups().items()}
    shared_key = fingerprint(analysis.method_name, options, code, *lookups.values())
    return [
        Fit(
            name,
            subset,
            analysis,
            frame,
            lookups,
            notes=sample.notes if subset == "all" else [],
            key=fingerprint(shared_key, frame),
        )
        for subset, frame in sample.subsets.items()
    ]


def _lookup(session: DuckDBPyConnection, query: str) -> pd.DataFrame:
    # Through Arrow, which gives shapes as bytes; `df` gives bytearrays, which cannot be hashed.
    return in_fixed_order(session.sql(query).to_arrow_table().to_pandas())

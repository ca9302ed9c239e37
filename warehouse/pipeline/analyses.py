"""Runs the analyses of `study.yml` in order, each on the marts and on earlier results."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection

from warehouse.analyses.frames import in_fixed_order, select_sample
from warehouse.analyses.method import Tables
from warehouse.errors import Unsupported, UserError
from warehouse.fingerprint import code_version, fingerprint
from warehouse.pipeline.build import current_build
from warehouse.pipeline.fit_cache import FitCache
from warehouse.pipeline.results import Results, Status, status_table
from warehouse.pipeline.steps import build_step, progress
from warehouse.sql import identifier
from warehouse.study import Analysis, load_study
from warehouse.workspace import Workspace

_NO_FIT = "_unsupported"


@build_step
def run_analyses(session: DuckDBPyConnection) -> pa.Table:
    """Fills the `stats` tables, and returns each analysis's status."""
    workspace = Workspace.current()
    cache = FitCache(workspace.state / "fits" / "analyses")
    results = Results(session, "run_analyses")
    statuses = []
    for name, analysis in load_study(workspace.study).analyses.items():
        if analysis is None:
            statuses.append(Status(name, name, "skipped", "turned off in study.yml"))
            continue
        try:
            statuses += _run(session, name, analysis, results, cache)
        except UserError as error:
            raise UserError(f"study.yml, analyses.{name}: {error}") from None
    if current_build().has_all_rows:
        cache.prune()
    return status_table(statuses)


@contextmanager
def _study_catalog(session: DuckDBPyConnection, results: Results) -> Iterator[None]:
    """Shows only this build's tables: otherwise `stats.x` would be last night's."""
    (home,) = session.sql("select current_database()").fetchall()[0]
    readable = session.sql(
        "select table_schema, table_name from information_schema.tables "
        "where table_catalog = current_database() "
        "and table_schema in ('marts', 'extra', 'reference', 'staging')"
    ).fetchall()
    views = {identifier(*parts): identifier(*parts) for parts in readable}
    views |= {f"{c.schema}.{name}": results.relation(name) for name, c in results.contracts.items()}
    session.execute("attach ':memory:' as study")
    try:
        for name, table in views.items():
            session.execute(f"create schema if not exists study.{name.partition('.')[0]}")
            session.execute(f"create view study.{name} as from {identifier(home)}.{table}")
        session.execute("use study")
        yield
    finally:
        session.execute(f"use {identifier(home)}; detach study")


def _run(
    session: DuckDBPyConnection,
    name: str,
    analysis: Analysis,
    results: Results,
    cache: FitCache,
) -> list[Status]:
    method, options = analysis.method, analysis.options
    with _study_catalog(session, results):
        sample = select_sample(session, options)
        lookups = {
            key: in_fixed_order(session.sql(query).df()) for key, query in options.lookups().items()
        }
    versions = code_version(method.fit.__module__), code_version(method.options.__module__)
    shared_key = fingerprint(analysis.method_name, options, versions, *lookups.values())

    def fit(subset: str, frame: pd.DataFrame) -> Tables:
        progress(f"Fitting {name}" + (f" for {subset}" if subset != "all" else ""))
        try:
            return method.fit(frame, options, **lookups)
        except Unsupported as reason:
            return {_NO_FIT: pd.DataFrame({"reason": [str(reason)]})}

    statuses = []
    for subset, frame in sample.subsets.items():
        if frame.empty:
            reason = f"{options.source} has no rows to analyse"
            statuses.append(Status(name, analysis.method_name, "skipped", reason, subset))
            continue
        started = time.perf_counter()
        tables, reused = cache.get_or_fit(
            fingerprint(shared_key, frame),
            lambda: fit(subset, frame),  # noqa: B023 (called at once)
        )
        status, notes = "ok", sample.notes if subset == "all" else []
        if _NO_FIT in tables:
            status, notes = "unsupported", [tables[_NO_FIT]["reason"][0], *notes]
        else:
            for table, rows in tables.items():
                results.add(table, _with_own_ids(rows, name, subset), analysis=name, subset=subset)
        seconds = time.perf_counter() - started
        note = "; ".join(notes) or None
        statuses.append(Status(name, analysis.method_name, status, note, subset, seconds, reused))
    return statuses


def _with_own_ids(rows: pd.DataFrame, name: str, subset: str) -> pd.DataFrame:
    """Two analyses or subsets can be the same fit, and `model_id` is a key."""
    if "model_id" not in rows:
        return rows
    ids = {given: fingerprint(given, name, subset)[:16] for given in rows["model_id"].dropna()}
    return rows.assign(model_id=rows["model_id"].map(ids))

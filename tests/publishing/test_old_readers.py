import json
import os
import subprocess
import sys

import pytest

from warehouse.workspace import PROJECT

OLD_DUCKDB = PROJECT / ".venv" / "duckdb-1.1"

READ = """
import json, sys, duckdb
database = duckdb.connect(sys.argv[1], read_only=True)
names = database.sql("select schema_name, table_name from duckdb_tables()").fetchall()
rows = {}
for schema, table in names:
    query = f'select count(*), max(hash(columns(*))) from "{schema}"."{table}"'
    rows[f"{schema}.{table}"] = database.sql(query).fetchone()[0]
database.sql("from duckdb_functions()").fetchall()
print(json.dumps([duckdb.__version__, rows]))
"""


def test_duckdb_1_1_reads_every_table(demo):
    if not OLD_DUCKDB.is_dir():
        assert not os.environ.get("GRADMART_REQUIRE_TOOLS"), "DuckDB 1.1 is not installed"
        pytest.skip("DuckDB 1.1 is not installed; run `make old-duckdb`")
    command = [sys.executable, "-c", READ, demo.folder / "warehouse.duckdb"]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(OLD_DUCKDB)})
    version, rows = json.loads(output)
    assert version.startswith("1.1.") and rows["marts.student_features"] == 20_000
    assert len(rows) == len(demo.rows("from duckdb_tables()"))

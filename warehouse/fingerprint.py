"""Hashes of data, options and code, which decide whether a fit can be reused."""

import hashlib
import json
import sys
from functools import cache
from pathlib import Path

import pandas as pd
from pydantic import BaseModel


def fingerprint(*parts: object) -> str:
    """A hash of frames (row order counts), settings and JSON-like values."""
    digest = hashlib.sha256()
    for part in parts:
        if isinstance(part, pd.DataFrame):
            digest.update(pd.util.hash_pandas_object(part, index=False).to_numpy().tobytes())
            part = [(name, str(dtype)) for name, dtype in part.dtypes.items()]
        elif isinstance(part, BaseModel):
            part = part.model_dump(mode="json")
        digest.update(json.dumps(part, default=str).encode())
    return digest.hexdigest()[:32]


def id_hash(student_id: str) -> str:
    """As SQL's `sha256`. It finds an erased student's traces without leaving their id behind."""
    return hashlib.sha256(student_id.encode()).hexdigest()


@cache
def code_version(module_name: str) -> str:
    """A hash of the source of an imported module's package, or of the module if it has none."""
    module = sys.modules[module_name]
    file = Path(module.__file__ or "")
    files = sorted(file.parent.rglob("*")) if module.__package__ else [file]
    digest = hashlib.sha256()
    for source in files:
        if source.suffix in (".py", ".csv", ".sql"):
            digest.update(source.read_bytes())
    return digest.hexdigest()

"""The dbt seeds, which the reader needs before dbt has loaded them."""

import csv
from functools import cache

from warehouse.workspace import PROJECT


@cache
def seed(name: str) -> list[dict[str, str]]:
    with (PROJECT / "seeds" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))

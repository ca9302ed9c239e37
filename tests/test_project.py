"""Rules of the codebase that no linter knows."""

import ast
import re

import pytest
import yaml

from warehouse.workspace import PROJECT

# A subpackage may import those of lower layers, and the methods may import each other.
LAYERS = {"cli": 3, "app": 3, "__main__": 3, "pipeline": 2, "publishing": 1}
SOURCES = sorted((PROJECT / "warehouse").rglob("*.py"))
PUBLISHED = [
    path for name in ("marts", "stats", "ml") for path in (PROJECT / "models" / name).glob("*.sql")
]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_imports_point_one_way():
    wrong = []
    for path in SOURCES:
        own = LAYERS.get(path.relative_to(PROJECT).with_suffix("").parts[1], 0)
        for module in imports(path):
            package, subpackage, *_ = [*module.split("."), ""]
            layer = LAYERS.get(subpackage, 0) if package == "warehouse" else 0
            # study.yml gathers every layer's options.
            if (2 if package == "dbt" else layer) > own and not module.endswith(".options"):
                wrong.append(f"{path.relative_to(PROJECT)} imports {module}")
    assert wrong == []


def test_analyses_run_after_every_mart():
    listed = re.findall(r"'(\w+)'", (PROJECT / "models/intermediate/int_all_marts.sql").read_text())
    assert {path.stem for path in (PROJECT / "models/marts").glob("*.sql")} <= set(listed)


@pytest.mark.parametrize("path", PUBLISHED, ids=lambda path: path.stem)
def test_each_published_table_has_a_description_and_a_tested_key(path):
    (model,) = yaml.load(path.with_suffix(".yml").read_bytes(), yaml.CSafeLoader)["models"]
    assert model["description"]
    assert any("unique_key" in test for test in model["data_tests"])

"""Writes `tables.md` from the dbt descriptions. `make docs` runs it."""

import re
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[1]
SCHEMAS = ("marts", "stats", "ml", "meta")
HEADING = """# Table reference

Every table of `warehouse.duckdb`, with its key in bold. A key part that does not apply is `all`.
The file also has your `extra` tables, your `custom` models and the `reference` tables at the end.

`make docs` writes this page from the dbt descriptions, which are also the tables' SQL comments.
"""


def _load(path: Path) -> dict:
    return yaml.load(path.read_bytes(), yaml.CSafeLoader)


def _shared_descriptions() -> dict[str, str]:
    text = "".join(path.read_text("utf-8") for path in (ROOT / "models").rglob("*.md"))
    return dict(re.findall(r"{% docs (\w+) %}(.*?){% enddocs %}", text, re.DOTALL))


def _text(described: dict, shared: dict[str, str]) -> str:
    text = re.sub(r"{{ doc\(.(\w+).\) }}", lambda m: shared[m[1]], described["description"])
    return " ".join(text.split()).replace("|", r"\|")


def _section(schema: str, model: dict, shared: dict[str, str]) -> list[str]:
    tests = [test for test in model.get("data_tests", []) if "unique_key" in test]
    key = tests[0]["unique_key"]["arguments"]["columns"] if tests else []
    lines = [f"### {schema}.{model['name']}", "", _text(model, shared), ""]
    lines += ["| Column | Type | Meaning |", "|---|---|---|"]
    for column in model["columns"]:
        name = f"**`{column['name']}`**" if column["name"] in key else f"`{column['name']}`"
        lines.append(f"| {name} | {column['data_type']} | {_text(column, shared)} |")
    return [*lines, ""]


def reference() -> str:
    shared, lines = _shared_descriptions(), [HEADING]
    for schema in SCHEMAS:
        files = sorted((ROOT / "models" / schema).glob("*.yml"))
        models = [model for path in files for model in _load(path).get("models", [])]
        links = ", ".join(f"[{m['name']}](#{schema}{m['name']})" for m in models)
        lines += [f"## {schema}", "", links, ""]
        lines += [line for model in models for line in _section(schema, model, shared)]
    lines += ["## reference", "", "| Table | Holds |", "|---|---|"]
    seeds = [seed for path in sorted(ROOT.glob("seeds/*.yml")) for seed in _load(path)["seeds"]]
    lines += [f"| `{seed['name']}` | {_text(seed, shared)} |" for seed in seeds]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    (ROOT / "docs" / "tables.md").write_text(reference(), "utf-8")

import jinja2
import pytest

from warehouse.workspace import PROJECT


@pytest.mark.parametrize("path", sorted((PROJECT / "analyses").glob("*.sql")), ids=lambda p: p.stem)
def test_each_example_answers_its_question_on_the_demo(demo, path):
    tables = dict(demo.rows("select table_name, schema_name from duckdb_tables()"))
    query = jinja2.Template(path.read_text("utf-8")).render(ref=lambda t: f"{tables[t]}.{t}")
    answer = demo.sql(query)
    assert len(answer)
    assert answer.notna().any().all()

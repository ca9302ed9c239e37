"""The commands, queries and options in the docs work. `test_wheel.py` runs the tutorial."""

import re
import runpy
import shlex
import shutil
import subprocess
import sys

import pytest

from warehouse.cli.main import main, parser
from warehouse.study import parse_study
from warehouse.workspace import PROJECT

PAGES = sorted([*PROJECT.glob("README*.md"), *PROJECT.glob("docs/*.md")])
WITH_OWN_TESTS = ("plugins.md", "tutorial.md")


def blocks(*languages):
    return [
        pytest.param(text, id=f"{page.name}-{number}")
        for page in PAGES
        if page.name not in WITH_OWN_TESTS
        for number, (language, text) in enumerate(
            re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
        )
        if language in languages
    ]


@pytest.fixture
def beside_demo(demo, tmp_path, monkeypatch):
    shutil.copytree(demo.folder, tmp_path / "demo", ignore=shutil.ignore_patterns(".state"))
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("query", blocks("sql"))
def test_queries_give_rows_on_the_demo(demo, query):
    assert demo.rows(query)


@pytest.mark.parametrize("text", blocks("yaml"))
def test_options_are_valid(text):
    assert parse_study(text).model_fields_set


@pytest.mark.parametrize("script", blocks("python"))
def test_scripts_run_beside_the_demo(beside_demo, script, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(PROJECT))
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("text", blocks("console", "sh", "bash"))
def test_commands_run_on_the_demo(beside_demo, text):
    for command, *arguments in filter(
        None, (shlex.split(line, True) for line in text.splitlines())
    ):
        arguments = ["demo" if argument == "DIR" else argument for argument in arguments]
        if command == "make":
            assert f"\n{arguments[0]}:" in (PROJECT / "Makefile").read_text()
        elif command.endswith("gradmart"):
            options = parser().parse_args(arguments)
            # The others start dbt or need a server, and have their own tests.
            if options.command in ("check", "sql", "export") and "://" not in arguments[-1]:
                assert options.folder != "demo" or main(arguments) == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / (path or page.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_table_reference_is_current():
    written = runpy.run_path(str(PROJECT / "docs/write_tables.py"))["reference"]()
    assert (PROJECT / "docs/tables.md").read_text("utf-8") == written, "run `make docs`"

import os
import subprocess
import sys
import zipfile

from warehouse.workspace import PROJECT


def test_a_wheel_builds_a_workspace_and_writes_nothing_into_itself(tmp_path):
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(command, cwd=PROJECT, check=True, capture_output=True)
    site = tmp_path / "site packages"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    installed = {path: path.stat().st_mtime_ns for path in site.rglob("*")}

    def python(*arguments):
        done = subprocess.run(
            [sys.executable, "-B", *arguments],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(site)},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    assert "site packages" in python("-c", "import warehouse.workspace as w; print(w.PROJECT)")
    python("-m", "warehouse", "init", "毕业生 数据")
    for template in (tmp_path / "毕业生 数据/templates").iterdir():
        template.rename(tmp_path / "毕业生 数据/data" / template.name)
    python("-m", "warehouse", "build", "毕业生 数据")
    query = "select retention_rate from marts.institution_retention where year = 2023"
    assert python("-m", "warehouse", "sql", "毕业生 数据", query, "--format", "csv").split() == [
        "retention_rate",
        "0.8",
    ]
    assert {path: path.stat().st_mtime_ns for path in site.rglob("*")} == installed

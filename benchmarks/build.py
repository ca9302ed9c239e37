"""Times the commands on generated workspaces: `python -m benchmarks.build [STUDENTS ...]`."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

QUERY = "select cohort_year, avg(gpa_mean) from marts.student_features group by all"


def run(label: str, *arguments: object) -> float:
    started = time.perf_counter()
    command = [sys.executable, "-m", "warehouse", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        sys.exit(f"{label} failed")
    gigabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9
    cpu = usage.ru_utime + usage.ru_stime
    print(f"  {label:<28}{seconds:8.2f} s{cpu:9.1f} CPU s{gigabytes:7.2f} GB", flush=True)
    return seconds


def measure(folder: Path, students: int) -> None:
    print(f"{students:,} synthetic students")
    run("--help", "--help")
    run("init --demo", "init", folder, "--demo", "--students", students)
    run("cold build", "build", folder)
    run("sql", "sql", folder, QUERY)
    night = run("build with nothing new", "build", folder)
    if students <= 100_000:  # at scale these repeat most of the cold build
        run("check", "check", folder)
        (folder / "data/extra/notes.csv").write_text("note\nnew\n")
        run("build with one new file", "build", folder)
    empty = run("build --empty", "build", folder, "--empty")
    print(f"  nothing new over --empty: {night / empty:.2f}")


def main() -> None:
    for students in map(int, sys.argv[1:] or ["20000"]):
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder), students)


if __name__ == "__main__":
    main()

"""A throwaway PostgreSQL on loopback, for the export's tests and benchmark."""

import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PASSWORD = "only-for-this-server"


def find_programs() -> Path | None:
    on_path = shutil.which("pg_ctl")
    found = (
        [Path(on_path).resolve()] if on_path else Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")
    )
    return max((path.parent for path in found), default=None)


@contextmanager
def running_server() -> Iterator[str]:
    """Gives the URL, without a database."""
    programs = find_programs()
    assert programs, "PostgreSQL is not installed"
    # PostgreSQL does not run as root.
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:

        def run(program: str, *arguments: str) -> None:
            command = [str(programs / program), "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        Path(folder, "password").write_text(PASSWORD)
        if user:
            for path in (folder, Path(folder, "password")):
                shutil.chown(path, user)
        run(
            "initdb",
            "-Ugradmart",
            "-Ascram-sha-256",
            "--pwfile=password",
            "-EUTF8",
            "-N",
            "--no-locale",
        )
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        with Path(folder, "data", "postgresql.conf").open("a") as settings:
            settings.write(
                f"listen_addresses='127.0.0.1'\nport={port}\nunix_socket_directories=''\n"
            )
        run("pg_ctl", "-l", "log", "-w", "start")
        try:
            yield f"postgresql://gradmart@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "-m", "immediate", "-w", "stop")

"""One build at a time in a workspace. The lock lasts as long as the process, however that ends."""

from functools import cache

from filelock import BaseFileLock, FileLock, Timeout

from warehouse.errors import UserError
from warehouse.workspace import Workspace


@cache
def lock_workspace(workspace: Workspace) -> BaseFileLock:
    workspace.state.mkdir(mode=0o700, exist_ok=True)
    if workspace.state.stat().st_mode & 0o007:  # a copy or a backup may have opened it to all
        workspace.state.chmod(0o700)
    lock = FileLock(workspace.state / "build.lock", thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise UserError(f"Another build is running in {workspace.root}. Wait for it.") from None
    return lock

"""`store/`: fitted models and history, changed only by a build that publishes.

Files are kept under the hash of their content, and `manifest.json` gives them names. A build
stages its changes in `.state/`; publishing swaps the manifest.
"""

import hashlib
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from warehouse.errors import UserError
from warehouse.workspace import Workspace

FORMAT = 1


class Store:
    """Named files. By default as last published; with `staged`, as the running build sees them."""

    def __init__(self, workspace: Workspace, *, staged: bool = False) -> None:
        self._folder = workspace.store
        self._objects = workspace.store / "objects"
        self._manifest = workspace.store / "manifest.json"
        self._next_manifest = workspace.store / "manifest.next.json"
        self._staging = workspace.state / "staged_store"
        self._staged_manifest = self._staging / "manifest.json"
        self._staged = staged

    def names(self) -> list[str]:
        return sorted(self._files())

    def digest(self) -> str:
        """A hash of every name and of the content that is really there."""
        return _hash(
            b"".join(
                name.encode() + _hash(self.read(name) or b"").encode() for name in self.names()
            )
        )

    def read(self, name: str) -> bytes | None:
        digest = self._files().get(name)
        if digest is None:
            return None
        for path in (self._staging / digest, self._objects / digest):
            if path.is_file() and _hash(content := path.read_bytes()) == digest:
                return content
        raise self._damaged(self._objects / digest)

    def write(self, name: str, content: bytes) -> None:
        digest = _hash(content)
        self._stage(self._files() | {name: digest})
        (self._staging / digest).write_bytes(content)

    def delete(self, name: str) -> None:
        self._stage({other: digest for other, digest in self._files().items() if other != name})

    def begin(self, published_build_id: str | None) -> None:
        """Drops staged changes, and finishes or undoes a publication that was cut off."""
        if self._next_manifest.is_file():
            if self._load(self._next_manifest)["build_id"] == published_build_id:
                self._next_manifest.replace(self._manifest)
            else:
                self._next_manifest.unlink()
        shutil.rmtree(self._staging, ignore_errors=True)
        self._files()  # refuses a newer format before any work is done

    @contextmanager
    def committing(self, build_id: str) -> Iterator[None]:
        """Makes the staged changes last if the body, which publishes, succeeds."""
        files = self._files()
        self._folder.mkdir(mode=0o700, exist_ok=True)
        self._objects.mkdir(exist_ok=True)
        for digest in set(files.values()):
            if (self._staging / digest).is_file():
                _write_whole(self._objects / digest, (self._staging / digest).read_bytes())
        _write_whole(self._next_manifest, _manifest(files, build_id))
        yield
        self._next_manifest.replace(self._manifest)
        kept = set(files.values())
        for path in self._objects.iterdir():
            if path.name not in kept:
                path.unlink()
        shutil.rmtree(self._staging, ignore_errors=True)

    def _files(self) -> dict[str, str]:
        if self._staged and self._staged_manifest.is_file():
            return self._load(self._staged_manifest)["files"]
        return self._load(self._manifest)["files"] if self._manifest.is_file() else {}

    def _stage(self, files: dict[str, str]) -> None:
        assert self._staged, "only a build changes the store"
        self._staging.mkdir(parents=True, exist_ok=True)
        _write_whole(self._staged_manifest, _manifest(files, None))

    def _load(self, path: Path) -> dict:
        try:
            manifest = json.loads(path.read_bytes())
            version = int(manifest["format"])
        except (ValueError, KeyError, TypeError):
            raise self._damaged(path) from None
        if version > FORMAT:
            raise UserError(
                f"{self._folder} has format {version}, and this Gradmart reads up to {FORMAT}. "
                "Upgrade Gradmart."
            )
        return manifest

    def _damaged(self, path: Path) -> UserError:
        return UserError(
            f"{path} is damaged or missing. Restore {self._folder} from a backup, or move it "
            "away to start again without its models and history."
        )


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _manifest(files: dict[str, str], build_id: str | None) -> bytes:
    manifest = {"format": FORMAT, "build_id": build_id, "files": files}
    return json.dumps(manifest, indent=1, sort_keys=True).encode()


def _write_whole(path: Path, content: bytes) -> None:
    partial = path.with_suffix(".tmp")
    partial.write_bytes(content)
    partial.replace(path)

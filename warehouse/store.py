"""`store/`: fitted models and history, changed only by a build that publishes.

Files are kept under the hash of their content, and `manifest.json` gives them names. A build
stages its changes in `.state/`, where they stay afterwards as a spare copy to mend damage from.
"""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from warehouse.connection import published_build_id
from warehouse.errors import UserError
from warehouse.workspace import Workspace

FORMAT = 1


class _Damaged(UserError):
    def __init__(self, path: Path, folder: Path) -> None:
        super().__init__(
            f"{path} is damaged or missing. Restore {folder} from a backup, or move it away to "
            "start again without its models and history."
        )


class Store:
    """Named files. By default as last published; with `staged`, as the running build sees them."""

    def __init__(self, workspace: Workspace, *, staged: bool = False) -> None:
        self._published = workspace.published
        self._folder = workspace.store
        self._objects = workspace.store / "objects"
        self._manifest = workspace.store / "manifest.json"
        self._next_manifest = workspace.store / "manifest.next.json"
        self._spares = workspace.state / "store" / "objects"
        self._spare_manifest = workspace.state / "store" / "manifest.json"
        self._staged_manifest = workspace.state / "store" / "manifest.staged.json"
        self._staged = staged

    def names(self) -> list[str]:
        return sorted(self._files())

    def digest(self) -> str:
        return _hash(_manifest(self._files(), None))

    def read(self, name: str) -> bytes | None:
        digest = self._files().get(name)
        return None if digest is None else self._content(digest)

    def write(self, name: str, content: bytes) -> None:
        digest = _hash(content)
        _write_whole(self._spares / digest, content)
        self._stage(self._files() | {name: digest})

    def delete(self, name: str) -> None:
        self._stage({other: digest for other, digest in self._files().items() if other != name})

    def begin(self) -> list[Path]:
        """Drops staged changes, settles a publication that was cut off, and mends damage.

        Returns the files that it mended.
        """
        self._staged_manifest.unlink(missing_ok=True)
        if self._is_next_published():
            self._next_manifest.replace(self._manifest)
        self._next_manifest.unlink(missing_ok=True)
        mended = self._mend_manifest()
        for digest in set(self._files().values()):
            if not _is_intact(self._objects / digest):
                _write_whole(self._objects / digest, self._content(digest))
                mended.append(self._objects / digest)
        return mended

    @contextmanager
    def committing(self, build_id: str) -> Iterator[None]:
        """Makes the staged changes last if the body, which publishes, succeeds."""
        files = self._files()
        kept = set(files.values())
        self._folder.mkdir(mode=0o700, exist_ok=True)
        for path in [
            folder / digest for digest in kept for folder in (self._objects, self._spares)
        ]:
            if not _is_intact(path):
                _write_whole(path, self._content(path.name))
        _write_whole(self._next_manifest, _manifest(files, build_id))
        _write_whole(self._spare_manifest, _manifest(files, build_id))
        yield
        self._next_manifest.replace(self._manifest)
        self._staged_manifest.unlink(missing_ok=True)
        for path in [*self._objects.glob("*"), *self._spares.glob("*")]:
            if path.name not in kept:
                path.unlink()

    def _files(self) -> dict[str, str]:
        if self._staged and self._staged_manifest.is_file():
            return self._load(self._staged_manifest)["files"]
        if self._is_next_published():
            return self._load(self._next_manifest)["files"]
        return self._load(self._manifest)["files"] if self._manifest.is_file() else {}

    def _is_next_published(self) -> bool:
        """True between the two renames of a publication, which is where a kill can leave it."""
        return self._next_manifest.is_file() and self._is_published(self._next_manifest)

    def _is_published(self, manifest: Path) -> bool:
        return self._load(manifest)["build_id"] == published_build_id(self._published)

    def _content(self, digest: str) -> bytes:
        for path in (self._objects / digest, self._spares / digest):
            if path.is_file() and _hash(content := path.read_bytes()) == digest:
                return content
        raise _Damaged(self._objects / digest, self._folder)

    def _mend_manifest(self) -> list[Path]:
        try:
            self._files()
            return []
        except _Damaged:
            if not (self._spare_manifest.is_file() and self._is_published(self._spare_manifest)):
                raise
        _write_whole(self._manifest, self._spare_manifest.read_bytes())
        return [self._manifest]

    def _stage(self, files: dict[str, str]) -> None:
        assert self._staged, "only a build changes the store"
        _write_whole(self._staged_manifest, _manifest(files, None))

    def _load(self, path: Path) -> dict:
        try:
            manifest = json.loads(path.read_bytes())
            if (version := int(manifest["format"])) <= FORMAT:
                return {"build_id": manifest["build_id"], "files": dict(manifest["files"])}
        except (ValueError, KeyError, TypeError):
            raise _Damaged(path, self._folder) from None
        raise UserError(
            f"{self._folder} has format {version}, and this Gradmart reads up to {FORMAT}. "
            "Upgrade Gradmart."
        )


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _is_intact(path: Path) -> bool:
    return path.is_file() and _hash(path.read_bytes()) == path.name


def _manifest(files: dict[str, str], build_id: str | None) -> bytes:
    manifest = {"format": FORMAT, "build_id": build_id, "files": files}
    return json.dumps(manifest, indent=1, sort_keys=True).encode()


def _write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".tmp")
    with partial.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)

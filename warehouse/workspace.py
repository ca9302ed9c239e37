"""Where things are, in a workspace and in the dbt project."""

import os
from dataclasses import dataclass
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the dbt project inside the package; a checkout has it beside the package.
PROJECT = _PACKAGE / "dbt_files" if (_PACKAGE / "dbt_files").is_dir() else _PACKAGE.parent


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def at(cls, folder: str | Path) -> "Workspace":
        return cls(Path(folder).resolve())

    @classmethod
    def current(cls) -> "Workspace":
        """The workspace of the running `dbt build`; `profiles.yml` has the same default."""
        return cls.at(os.environ.get("GRADMART_HOME", "demo"))

    @property
    def data(self) -> Path:
        return self.root / "data"

    @property
    def study(self) -> Path:
        return self.root / "study.yml"

    @property
    def models(self) -> Path:
        return self.root / "models"

    @property
    def published(self) -> Path:
        return self.root / "warehouse.duckdb"

    @property
    def store(self) -> Path:
        return self.root / "store"

    @property
    def state(self) -> Path:
        return self.root / ".state"

    @property
    def synthetic_marker(self) -> Path:
        """Kept with the data, so that the label follows a copy of it."""
        return self.data / "SYNTHETIC.md"

"""`gradmart export`."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from warehouse.errors import UserError
from warehouse.publishing.export import export
from warehouse.publishing.options import Export
from warehouse.workspace import Workspace


def run(folder: str, **given: Any) -> None:
    try:
        options = Export.model_validate(given)
    except ValidationError as error:
        reason = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise UserError(f"Cannot export: {reason}") from None
    print(export(Workspace.at(folder), options, relative_to=Path.cwd()))

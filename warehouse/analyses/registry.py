"""Finds plugins by entry point. Ours register the same way as anyone else's."""

from functools import cache
from importlib.metadata import EntryPoint, EntryPoints, entry_points
from typing import Any

from warehouse.analyses.method import Method
from warehouse.errors import UserError, did_you_mean


@cache
def _installed(group: str) -> EntryPoints:
    return entry_points(group=f"gradmart.{group}")


def find_plugin(group: str, name: str) -> EntryPoint:
    """The entry `name` in `gradmart.<group>`, without importing it."""
    installed = _installed(group)
    if name not in installed.names:
        hint = did_you_mean(name, installed.names)
        choices = f" Choose from: {', '.join(sorted(installed.names))}."
        raise UserError(f'"{name}" is not among the installed {group}.{hint or choices}')
    return installed[name]


def load_plugin(group: str, name: str) -> Any:
    return find_plugin(group, name).load()


def load_method(name: str) -> Method:
    return load_plugin("methods", name)

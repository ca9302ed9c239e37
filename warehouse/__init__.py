"""Gradmart's library. Notebook users start with `warehouse.connect(DIR)`."""

from warehouse.connection import connect

__all__ = ["connect"]

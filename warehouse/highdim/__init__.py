"""Estimators for tables with about as many variables as rows, or more."""

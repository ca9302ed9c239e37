"""Glue between dbt and the library: loading, running fits and publishing."""

"""Econometric methods. Each plugin module holds options, and imports its estimator on use."""

"""Linear panel models: transforms, least squares and diagnostics."""

"""Panel unit-root and cointegration tests."""

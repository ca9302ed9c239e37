"""Forecasts of retention rates and of cohorts' destinations, backtested from rolling origins."""

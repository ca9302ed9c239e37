"""Puts results where people read them: the published file and the exports."""

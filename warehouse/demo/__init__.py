"""Seeded synthetic data, with planted effects that the tests recover."""

"""The ordered logit and its tests."""

"""Destination predictions: features, validation, training and explanations."""

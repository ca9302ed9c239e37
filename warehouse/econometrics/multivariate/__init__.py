"""Summary statistics, correlations, principal components and common factors."""

"""A course on how to measure a classifier."""

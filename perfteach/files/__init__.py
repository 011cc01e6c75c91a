"""Read a file of predictions as people really save it."""

"""Grade a class: read what was handed in, mark it, and write the results."""

"""Read a file of predictions as people really save it. Start reading at predictions.py."""

from perfteach.files.predictions import Predictions, read_predictions

__all__ = ["Predictions", "read_predictions"]

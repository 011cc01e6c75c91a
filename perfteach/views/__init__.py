"""A value in, HTML or a figure out. Nothing here keeps state, and matplotlib loads on first use."""

from perfteach.views import curves, distributions, formulas, heatmaps, reports, summary, tables

__all__ = ["curves", "distributions", "formulas", "heatmaps", "reports", "summary", "tables"]

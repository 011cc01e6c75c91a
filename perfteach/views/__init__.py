"""A value in, HTML or a figure out. Nothing here keeps state, and only plots loads matplotlib."""

from perfteach.views import formulas, reports, tables

__all__ = ["formulas", "reports", "tables"]

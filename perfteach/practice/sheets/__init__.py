"""The questions of the course, one module a sheet. docs/sheets.md says what may be changed."""

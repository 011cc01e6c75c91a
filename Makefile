PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab test lint bench lessons sheets

lab: .venv/course-installed  ## Open your own copy of the course
	$(BIN)/perfteach start my-course

test: .venv/tests-installed  ## Unit, property, notebook and browser tests
	$(BIN)/pytest --nbval

lint: .venv/tests-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

bench: .venv/tests-installed  ## Each figure beside its peer; GROUP=measures runs one group
	$(BIN)/python -m tests.benchmarks $(GROUP)

lessons: .venv/tests-installed  ## Refresh the lessons' saved outputs
	$(BIN)/python tools/refresh_lessons.py

sheets: .venv/tests-installed  ## Make the students' sheets from exercises/solutions
	$(BIN)/python tools/make_sheets.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("perfteach needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/course-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable .
	touch $@

.venv/tests-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[test]'
	touch $@
